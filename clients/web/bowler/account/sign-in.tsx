// The screens that put an account on this device: by creating one, or by opening an account's link.

import type { PinfallClient } from "../../../client/index.ts";
import { ADDRESSES, readAddress } from "../../shared/addresses.ts";
import { useQuery } from "../../shared/cache.tsx";
import { failureInWords, isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import { CreationForm } from "../../shared/creation-form.tsx";
import { clientWith, useDevice, useStore } from "../../shared/device.ts";
import { Notice, Screen } from "../../shared/screen.tsx";
import { signIn, signUp } from "./account.ts";
import { AccountLink } from "./settings.tsx";

const RETRY_MS = 3000;

export function SignedOut() {
  const device = useDevice();
  const create = (creator: PinfallClient, fields: FormData, { keyed }: Submission) =>
    signUp(device, creator, textIn(fields, "name"), keyed(textIn(fields, "name")));
  return (
    <Screen title="Keep my games">
      <div class="welcome">
        <h1>Keep my games</h1>
        <p class="quiet">
          An account keeps your games and your average, on every device that you bring it to. It takes no email
          and no password, and you can add the games that are on this device already.
        </p>
      </div>
      <section class="card">
        <CreationForm action="Keep my games" onCreate={create}>
          <Field label="Your name" name="name" autocapitalize="words" required />
        </CreationForm>
      </section>
      <section class="card">
        <h2>An account you have</h2>
        <p class="quiet">
          On a device that has it, open My games and then Add a device. Scan the code, or paste the link.
        </p>
        <LinkForm />
      </section>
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
    location.hash = ADDRESSES.signIn(id);
  };
  return (
    <Form action="Open" kind="inline second" onSubmit={open}>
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
  const { answer: offered, failure } = useQuery(
    { key: ["offered-account", token], read: () => clientWith(undefined, token).me.get() },
    { retryMs: RETRY_MS },
  );
  const present = useStore().account.get();
  if (failure && !isUnanswered(failure))
    return (
      <Notice title="That link opens no account">
        It was cut short or replaced, or the account was deleted. Nothing on this device has changed.
      </Notice>
    );
  if (!offered) return <Notice title="Opening the account…">{failure && failureInWords(failure)}</Notice>;
  const other = present?.bowlerId === offered.bowlerId ? undefined : present;
  return (
    <Screen title="Sign in">
      <div class="welcome account">
        <h1>
          Sign in as <bdi>{offered.name}</bdi>?
        </h1>
        <p class="quiet">
          Only if this link is your own. Games that you start here from now on will be that account's, and
          whoever has its link can see and delete them. Games that are here already stay out of it unless you
          add them.
        </p>
      </div>
      {other && (
        <section class="card account">
          <p class="banner">
            This device will be signed out of another account, <bdi>{other.name}</bdi>. Without its link or
            another device, nobody can open that again.
          </p>
          <AccountLink text="Save its link first" />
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
