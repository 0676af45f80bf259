// The account's settings: its link, its name and its privacy, and how to download it, sign out of it or delete it.

import { Download, KeyRound, LogOut, Pencil, QrCode, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Account } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Pending, useCache, useQuery } from "../../shared/cache.tsx";
import { Failure, hasStatus, useAttempt } from "../../shared/controls/attempt.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Field, Form, type Submission, textIn } from "../../shared/controls/form.tsx";
import { type Action, ActionList, confirmed } from "../../shared/controls/menu.tsx";
import { accountToken, type Device, useDevice, useStore } from "../../shared/device.ts";
import { download } from "../../shared/download.ts";
import { SharedLinks, type Sharing } from "../../shared/links.tsx";
import { unsentInWords, unsentSeries } from "../my-games/unsent-games.tsx";
import { type AccountId, accountQuery, deleteAccount, replaceAccountToken, signOut } from "./account.ts";

const LINK_NOTE =
  "Open it on another device to sign in there. Whoever has this link is you, so keep it private.";
const REPLACE_WARNING =
  "The old link stops working at once, and every other device is signed out. This one gets a new link.";
const SIGN_OUT_WARNING =
  "The account and its games are kept, but leave this device. Without its link or another device, nobody can open it again.";
const FORGET_WARNING = "The account's games leave this device. Its new link, if it has one, brings them back.";

interface SettingsProps {
  readonly account: AccountId;
  /** The account as the server last gave it. Without that there is no version to make an edit from. */
  readonly latest?: Account;
  readonly onReplaced: () => void;
}

export function AccountSettings({ account, latest, onReplaced }: SettingsProps) {
  const device = useDevice();
  const { busy, failure, run } = useAttempt();
  return (
    <>
      {latest ? <Privacy account={latest} /> : <p class="quiet">Your name and privacy need a connection.</p>}
      <Failure of={failure} />
      <div class="account-actions">
        <ActionList
          actions={[
            latest && {
              text: "Rename",
              icon: Pencil,
              dialog: (close) => <RenameForm account={latest} onDone={close} />,
            },
            {
              text: "Download my games",
              icon: Download,
              onPress: () => busy || run(() => downloadGames(device)),
            },
            confirmed({
              text: "Replace link",
              icon: KeyRound,
              warning: REPLACE_WARNING,
              onConfirm: () => replaceAccountToken(device).then(onReplaced),
            }),
            signingOut(device, account),
            {
              text: "Delete account",
              icon: Trash2,
              danger: true,
              dialog: () => <DeletionForm account={account} />,
            },
          ]}
        />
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
  download("pinfall-games.json", file);
}

function signingOut(device: Device, account: AccountId): Action {
  const unsaved = device.store.account.get()?.linkToSave ? " You have not saved your link yet." : "";
  return leaving(device, account, "Sign out", SIGN_OUT_WARNING + unsaved);
}

/** For an account whose link no longer works on this device. */
export function forgettingAccount(device: Device, account: AccountId): Action {
  return leaving(device, account, "Forget this account", FORGET_WARNING);
}

function leaving(device: Device, account: AccountId, text: string, warning: string): Action {
  const unsent = unsentSeries(device, account);
  return confirmed({
    text,
    icon: LogOut,
    warning:
      unsent.length > 0 ? `${warning} What is not sent yet stays here: ${unsentInWords(unsent)}.` : warning,
    onConfirm: () => signOut(device),
  });
}

export function accountLink(token: string): Sharing {
  return { name: "Account", address: ADDRESSES.signIn(token), note: LINK_NOTE };
}

export function AccountLinkButton({ text }: { text: string }) {
  return (
    <DialogButton text={text} icon={QrCode}>
      {() => <CurrentLink />}
    </DialogButton>
  );
}

// Shows the account's link. The saved token may be out of date: if a request to replace it got no answer,
// `accountToken` has to ask the server whether the old token or the new one works.
function CurrentLink() {
  const store = useStore();
  const read = useQuery({
    key: ["account-token", store.account.get()?.token],
    read: () => accountToken(store),
  });
  return read.answer ? <SharedLinks links={[accountLink(read.answer)]} /> : <Pending on={read} />;
}

function DeletionForm({ account }: { account: AccountId }) {
  const device = useDevice();
  return (
    <Form action="Yes, delete my account" onSubmit={() => deleteAccount(device, account)}>
      <p>This cannot be undone, so download your games first if you want them.</p>
      <ul class="losses">
        <li>Your statistics, results and tags go, and every device is signed out.</li>
        <li>The games that you started go, unless a friend's account plays in them.</li>
        <li>
          In those, and in games that you joined or added, your scores stay under a name such as “Player 2”.
        </li>
        <li>Games of yours that stay lose their notes, and their scoring links and codes stop working.</li>
        <li>An alley or a league that gave you a name keeps that name, and its own record.</li>
      </ul>
    </Form>
  );
}
