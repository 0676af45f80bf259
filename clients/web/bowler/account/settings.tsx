// The account's settings: its link, its name and its privacy, and how to download it, sign out of it or delete it.

import { useState } from "preact/hooks";
import type { Account } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { useCache, useQuery } from "../../shared/cache.tsx";
import { Failure, hasStatus, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Confirmation, DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import { accountToken, type Device, useDevice, useStore } from "../../shared/device.ts";
import { SharedLinks } from "../../shared/links.tsx";
import { type AccountId, accountQuery, deleteAccount, replaceAccountToken, signOut } from "./account.ts";

const LINK_NOTE =
  "Scan it with your other device. Whoever has this link is you, so keep a copy somewhere private: it is the only way back in.";
const REPLACE_WARNING =
  "The old link stops working at once, and every other device is signed out. This one gets a new link.";
const SIGN_OUT_WARNING =
  "The account and its games are kept, but leave this device. Without its link or another device, nobody can open it again.";

/** `latest` is the account as the server last gave it. Without that there is no version to make an edit from. */
export function Settings({ account, latest }: { account: AccountId; latest?: Account }) {
  const device = useDevice();
  const { busy, failure, run } = useAttempt();
  return (
    <>
      <div class="menu">
        {latest && (
          <DialogButton text="Rename">{(close) => <RenameForm account={latest} onDone={close} />}</DialogButton>
        )}
        <Button off={busy} onPress={() => run(() => downloadGames(device))}>
          Download
        </Button>
        <Failure of={failure} />
      </div>
      {latest ? <Privacy account={latest} /> : <p class="quiet">Your name and privacy need a connection.</p>}
      <div class="menu">
        <DialogButton text="Replace link" kind="button danger">
          {() => <LinkReplacement />}
        </DialogButton>
        <SignOut account={account} />
      </div>
      <div class="menu last-resort">
        <DialogButton text="Delete account" kind="button danger">
          {() => (
            <Form action="Yes, delete my account" onSubmit={() => deleteAccount(device, account)}>
              <DeletionWarning />
            </Form>
          )}
        </DialogButton>
      </div>
    </>
  );
}

function RenameForm({ account, onDone }: { account: Account; onDone: () => void }) {
  const device = useDevice();
  const cache = useCache();
  const [opened] = useState(account);
  const [version, setVersion] = useState(opened.version);
  const rename = async (fields: FormData, { keyed }: Submission) => {
    const name = textIn(fields, "name");
    const isStale = await wasStale(device.client.me.put({ name }, { ...keyed({ name, version }), version }));
    const now = await cache.read(accountQuery(device, account));
    if (!isStale || now.name === name) return onDone();
    setVersion(now.version);
    throw new Error(
      `Another device has changed this account, and its name is ${now.name}. Save again to use yours.`,
    );
  };
  return (
    <Form action="Save name" onSubmit={rename}>
      <Field label="Your name" name="name" defaultValue={opened.name} autocapitalize="words" required />
      <p class="quiet">Games that you have started already keep the name that they have.</p>
    </Form>
  );
}

function Privacy({ account }: { account: Account }) {
  const device = useDevice();
  const cache = useCache();
  const { busy, failure, run } = useAttempt();
  const isPrivate = Boolean(account.private);
  const toggle = async () => {
    await wasStale(device.client.me.change({ private: !isPrivate }, { version: account.version }));
    const now = await cache.read(accountQuery(device, account));
    if (Boolean(now.private) === isPrivate)
      throw new Error("Another device has changed this account. Try again.");
  };
  return (
    <div class="setting">
      <Field
        label="Private"
        type="checkbox"
        role="switch"
        checked={busy ? !isPrivate : isPrivate}
        onClick={(event) => (busy ? event.preventDefault() : run(toggle))}
      />
      {isPrivate ? (
        <p class="quiet">Your public page is closed. A game's own link still shows that game.</p>
      ) : (
        <p class="quiet">
          Anyone with the link to <a href={ADDRESSES.bowler(account.bowlerId)}>your public page</a> sees your
          scores and statistics, but not your tags.
        </p>
      )}
      <Failure of={failure} />
    </div>
  );
}

// Resolves to true if the server refused the edit because the account had changed since it was read.
async function wasStale(edit: Promise<unknown>): Promise<boolean> {
  try {
    await edit;
    return false;
  } catch (failure) {
    if (hasStatus(failure, 412)) return true;
    throw failure;
  }
}

async function downloadGames({ client }: Device): Promise<void> {
  const file = new Blob([await client.me.export()], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "pinfall-games.json";
  link.click();
}

function LinkReplacement() {
  const device = useDevice();
  const [isReplaced, setIsReplaced] = useState(false);
  return isReplaced ? (
    <>
      <p class="banner" role="status">
        This is your new link. Keep it in place of the old one.
      </p>
      <CurrentLink />
    </>
  ) : (
    <Form
      action="Yes, replace link"
      onSubmit={() => replaceAccountToken(device).then(() => setIsReplaced(true))}
    >
      <p>{REPLACE_WARNING}</p>
    </Form>
  );
}

export function SignOut({ account }: { account: AccountId }) {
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
        <li>Your statistics, results and tags go, and every device is signed out.</li>
        <li>The games that you started go, unless a friend's account plays in them.</li>
        <li>
          In those, and in games that you joined or added, your scores stay under a name such as “Player 2”.
        </li>
        <li>Games of yours that stay lose their notes, and their scoring links and codes stop working.</li>
        <li>An alley or a league that gave you a name keeps that name, and its own record.</li>
      </ul>
    </>
  );
}
