// The ways in to an account: make one, or open the link of one that exists.

import type { PinfallClient } from "../../../client/index.ts";
import { ADDRESSES, readAddress } from "../../shared/addresses.ts";
import { failureInWords, isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import { Notice, Screen } from "../../shared/controls/screen.tsx";
import { CreationForm } from "../../shared/creation-form.tsx";
import { clientWith, useDevice } from "../../shared/device.ts";
import { usePolled } from "../../shared/old-polling.ts";
import { AccountLink } from "./settings.tsx";
import { signIn, signUp } from "./signing.ts";

const RETRY_MS = 3000;

export function Entrance({ onDone }: { onDone: () => void }) {
  const device = useDevice();
  const create = (creator: PinfallClient, fields: FormData, { keyed }: Submission) =>
    signUp(device, creator, textIn(fields, "name"), keyed(textIn(fields, "name"))).then(onDone);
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

/** A page on a phone's home screen has storage of its own, which a scanned code does not reach. */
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

/** Anybody can send a link, so it changes nothing until the user has seen whose account it is. */
export function OfferedAccount({ token, onDone }: { token: string; onDone: () => void }) {
  const device = useDevice();
  const { answer: offered, failure } = usePolled(() => clientWith(undefined, token).me.get(), undefined, {
    retryMs: RETRY_MS,
  });
  const present = device.store.account.get();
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
        onSubmit={() => signIn(device, { ...offered, token }).then(onDone)}
      />
      <Button onPress={onDone}>Not now</Button>
    </Screen>
  );
}
