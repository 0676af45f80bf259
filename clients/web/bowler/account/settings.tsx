// The account's settings: show its link, rename it, replace its link, sign out of it and delete it.

import type { Account } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { useQuery } from "../../shared/cache.tsx";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Confirmation, DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import { accountToken, useDevice, useStore } from "../../shared/device.ts";
import { SharedLinks } from "../../shared/links.tsx";
import { deleteAccount, readAccount, replaceAccountToken, signOut } from "./account.ts";

const LINK_NOTE =
  "Scan it with your other device. Whoever has this link is you, so keep a copy somewhere private: it is the only way back in.";
const REPLACE_WARNING =
  "The old link stops working at once, and every other device is signed out. This one gets a new link.";
const SIGN_OUT_WARNING =
  "The account and its games are kept, but leave this device. Without its link or another device, nobody can open it again.";

export function Settings({ account }: { account: Account }) {
  const device = useDevice();
  const rename = async (fields: FormData, { keyed }: Submission) => {
    const request = { name: textIn(fields, "name") };
    await device.client.me.put(request, keyed(request));
    await readAccount(device);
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
          warning={REPLACE_WARNING}
          onConfirm={() => replaceAccountToken(device)}
        />
        <SignOut account={account} />
        <DialogButton text="Delete account" kind="button danger">
          {() => (
            <Form action="Yes, delete my account" onSubmit={() => deleteAccount(device, account)}>
              <DeletionWarning />
            </Form>
          )}
        </DialogButton>
      </div>
    </section>
  );
}

export function SignOut({ account }: { account: Account }) {
  const device = useDevice();
  const unsent = useStore()
    .games()
    .filter((saved) => saved.account === account.bowlerId && device.outboxes.waitingIn(saved.id) > 0);
  const staying = ` What is not sent yet stays here: ${counted(unsent.length, "game")}.`;
  const warning = SIGN_OUT_WARNING + (unsent.length > 0 ? staying : "");
  return <Confirmation text="Sign out" warning={warning} onConfirm={() => signOut(device)} />;
}

export function AccountLink({ text }: { text: string }) {
  return <DialogButton text={text}>{() => <CurrentLink />}</DialogButton>;
}

// Shows the account's link. The saved token may be out of date: if a request to replace it got no answer,
// `accountToken` has to ask the server whether the old token or the new one works.
function CurrentLink() {
  const store = useStore();
  const { answer: token, failure } = useQuery({
    key: ["account-token", store.account.get()?.token],
    read: () => accountToken(store),
  });
  if (!token) return <Failure of={failure} />;
  return <SharedLinks links={[{ name: "Account", address: ADDRESSES.signIn(token), note: LINK_NOTE }]} />;
}

function DeletionWarning() {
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
