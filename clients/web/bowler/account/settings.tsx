// What can be done to an account: bring it to another device, rename it, replace its link, leave it and delete it.

import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Confirmation, DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import { accountToken, clientWith, type Device, useDevice } from "../../shared/device.ts";
import { SharedLinks } from "../../shared/links.tsx";
import { usePolled } from "../../shared/old-polling.ts";
import { replaceToken } from "../../shared/saved-request.ts";
import type { SavedAccount } from "../../shared/store.ts";
import { deleteAccount, signOut } from "./signing.ts";

const LINK_NOTE =
  "Scan it with your other device. Whoever has this link is you, so keep a copy somewhere private: it is the only way back in.";
const REPLACING =
  "The old link stops working at once, and every other device is signed out. This one gets a new link.";
const LEAVING =
  "The account and its games are kept, but leave this device. Without its link or another device, nobody can open it again.";

export interface AccountProps {
  readonly account: SavedAccount;
  /** Called when what the device has saved of the account has changed. */
  readonly onChange: () => void;
}

export function Settings({ account, onChange }: AccountProps) {
  const device = useDevice();
  const rename = async (fields: FormData, { keyed }: Submission) => {
    const asked = { name: textIn(fields, "name") };
    await device.client.me.put(asked, keyed(asked));
    await readAccount(device).then(onChange);
  };
  return (
    <section class="card">
      <h2>Account</h2>
      <div class="actions">
        <DialogButton text="Rename">
          {(close) => (
            <Form action="Save name" onSubmit={(fields, submission) => rename(fields, submission).then(close)}>
              <Field
                label="Your name"
                name="name"
                defaultValue={account.name}
                autocapitalize="words"
                required
              />
              <p class="quiet">Games that you have started already keep the name that they have.</p>
            </Form>
          )}
        </DialogButton>
        <Confirmation
          text="Replace link"
          warning={REPLACING}
          onConfirm={() =>
            replaceToken(device.store.account, (next) =>
              clientWith(undefined, device.store.account.get()?.token).me.replaceToken(next),
            ).then(onChange)
          }
        />
        <SignOut account={account} onChange={onChange} />
        <DialogButton text="Delete account" kind="button danger">
          {() => (
            <Form
              action="Yes, delete my account"
              onSubmit={() => deleteAccount(device, account).then(onChange)}
            >
              <WhatGoes />
            </Form>
          )}
        </DialogButton>
      </div>
    </section>
  );
}

export function SignOut({ account, onChange }: AccountProps) {
  const device = useDevice();
  const unsent = device.store
    .games()
    .filter((saved) => saved.account === account.bowlerId && device.outboxes.waitingIn(saved.id) > 0);
  const staying = ` What is not sent yet stays here: ${counted(unsent.length, "game")}.`;
  const warning = LEAVING + (unsent.length > 0 ? staying : "");
  return <Confirmation text="Sign out" warning={warning} onConfirm={() => signOut(device).then(onChange)} />;
}

export function AccountLink({ text }: { text: string }) {
  return <DialogButton text={text}>{() => <CurrentLink />}</DialogButton>;
}

/** Asks the server for the account, and saves its name, which another device may have changed. */
export async function readAccount({ client, store }: Device): Promise<void> {
  const { bowlerId, name } = await client.me.get();
  const saved = store.account.get();
  if (saved?.bowlerId === bowlerId && saved.name !== name) store.account.set({ ...saved, name });
}

// After an unanswered replacement, only the server knows which link works.
function CurrentLink() {
  const { store } = useDevice();
  const { answer: token, failure } = usePolled(() => accountToken(store));
  if (!token) return <Failure of={failure} />;
  return <SharedLinks links={[{ name: "Account", address: ADDRESSES.signIn(token), note: LINK_NOTE }]} />;
}

function WhatGoes() {
  return (
    <>
      <p>This cannot be undone, so download your games first if you want them.</p>
      <ul class="what-goes">
        <li>Your statistics and results go, and every device is signed out.</li>
        <li>The games that you started go, unless a friend's account plays in them.</li>
        <li>
          In those, and in games that you joined or added, your scores stay under a name such as “Player 2”.
        </li>
        <li>An alley that has you as a regular keeps its own record.</li>
      </ul>
    </>
  );
}
