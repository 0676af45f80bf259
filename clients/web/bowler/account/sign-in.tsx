// The screens that put an account on this device: by creating one, or by opening an account's link.

import { ChartLine, LogIn, UserPlus } from "lucide-preact";
import type { PinfallClient } from "../../../client/index.ts";
import { ADDRESSES, readAddress, replaceScreen } from "../../shared/addresses.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import { ActionList } from "../../shared/controls/menu.tsx";
import { CreationForm } from "../../shared/creation-form.tsx";
import { DeadLink } from "../../shared/dead-link.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { Notice, Screen } from "../../shared/screen.tsx";
import { clientWith } from "../../shared/whole-client.ts";
import { signIn, signUp } from "./account.ts";
import { AccountLinkButton } from "./settings.tsx";

export function SignedOut() {
  const device = useDevice();
  const create = (creator: PinfallClient, fields: FormData, { keyed }: Submission) =>
    signUp(device, creator, textIn(fields, "name"), keyed(textIn(fields, "name")));
  return (
    <Screen title="Keep my games">
      <div class="notice">
        <ChartLine />
        <h1>Keep my games</h1>
        <p>
          Your evenings, your average and your record against friends, on every device. No email, no password.
        </p>
      </div>
      <section class="card">
        <CreationForm action="Keep my games" icon={UserPlus} onCreate={create}>
          <Field label="Your name" name="name" autocapitalize="words" required />
        </CreationForm>
      </section>
      <ActionList actions={[{ text: "I have an account", icon: LogIn, dialog: () => <LinkForm /> }]} />
    </Screen>
  );
}

/**
 * Takes a pasted link. Scanning is not always enough: a page that is installed on a phone's home screen has its
 * own storage, and a scanned QR code opens in the browser instead.
 */
export function LinkForm() {
  const open = (fields: FormData) => {
    const { collection, id } = readAddress(textIn(fields, "link").replace(/^[^#]*/, ""));
    if (collection !== "account" || !id) throw new Error("That is not an account's link. Copy all of it.");
    replaceScreen(ADDRESSES.signIn(id));
  };
  return (
    <Form action="Open" icon={LogIn} onSubmit={open}>
      <p class="quiet">Paste the link that you saved. A device that is signed in has it under Add a device.</p>
      <Field label="Account's link" name="link" autocapitalize="none" spellcheck={false} required />
    </Form>
  );
}

/**
 * Asks before signing in with the token from a link. Anybody can send a link to their own account, so nothing
 * changes on the device until the user has seen whose account it is.
 */
export function OfferedAccount({ token, onClose }: { token: string; onClose: () => void }) {
  const device = useDevice();
  const read = useQuery({ key: ["offered-account", token], read: () => clientWith(undefined, token).me.get() });
  const present = useStore().account.get();
  const offered = read.answer;
  if (read.failure && !isUnanswered(read.failure)) return <DeadLink of="account" onClose={onClose} />;
  if (!offered) return <Notice title="Opening the account…" action={read.failure && <Pending on={read} />} />;
  const other = present?.bowlerId === offered.bowlerId ? undefined : present;
  return (
    <Screen title="Sign in">
      <div class="notice">
        <LogIn />
        <h1>
          Sign in as <bdi>{offered.name}</bdi>?
        </h1>
        <p>
          Only if this link is your own. Games that you start here will be that account's, and whoever has its
          link can see and delete them. Games that are here already stay out of it unless you add them.
        </p>
      </div>
      {other && (
        <section class="card">
          <p class="banner">
            This device will be signed out of another account, <bdi>{other.name}</bdi>. Without its link or
            another device, nobody can open that again.
          </p>
          <AccountLinkButton text="Save its link first" />
        </section>
      )}
      <Form
        action={other ? "Switch accounts" : "Sign in"}
        onSubmit={() => signIn(device, { ...offered, token }).then(onClose)}
      />
      <Button onPress={onClose}>Not now</Button>
    </Screen>
  );
}
