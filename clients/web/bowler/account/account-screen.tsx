// The account's screen: My games if the device has an account, and otherwise the ways to get one.

import { KeyRound, Settings } from "lucide-preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { refusesToken } from "../../../client/errors.ts";
import { PinfallError } from "../../../client/index.ts";
import { useQuery } from "../../shared/cache.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { ActionList } from "../../shared/controls/menu.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { SaveLink } from "../../shared/save-link.tsx";
import { Screen } from "../../shared/screen.tsx";
import type { SavedAccount } from "../../shared/store.ts";
import { MyGames } from "../my-games/my-games.tsx";
import { accountQuery, savedHistory } from "./account.ts";
import { ClaimsForm } from "./claims.tsx";
import { AccountLinkButton, AccountSettings, accountLink, forgettingAccount } from "./settings.tsx";
import { LinkForm, OfferedAccount, SignedOut } from "./sign-in.tsx";

export function AccountScreen() {
  const store = useStore();
  // Take the token from an account's link out of the store, so that it is offered only on this visit.
  const [offeredToken, setOfferedToken] = useState(store.offeredAccount.get());
  useLayoutEffect(() => store.offeredAccount.set(undefined), [store]);
  const account = store.account.get();
  if (offeredToken) return <OfferedAccount token={offeredToken} onClose={() => setOfferedToken(undefined)} />;
  return account ? <SignedIn key={account.bowlerId} account={account} /> : <SignedOut />;
}

function SignedIn({ account }: { account: SavedAccount }) {
  const device = useDevice();
  const { answer, failure } = useQuery(accountQuery(device, account), { refreshOn: [account.token] });
  if (failure instanceof PinfallError && refusesToken(failure)) return <TokenRefused account={account} />;
  const tools = (
    <>
      <AccountLinkButton text="Add a device" />
      <DialogButton text="Settings" icon={Settings}>
        {(close) => <AccountSettings account={account} latest={answer} onReplaced={close} />}
      </DialogButton>
    </>
  );
  return (
    <Screen title="My games" tools={tools}>
      <div class="welcome">
        <h1>
          <bdi>{account.name}</bdi>
        </h1>
      </div>
      <SaveLink owner={device.store.account} linkWith={accountLink} opens="your games" />
      {!device.outlastsTab && (
        <p class="banner">
          This browser saves nothing. Once you close the tab, you need your link to get back in.
        </p>
      )}
      <ClaimsForm account={account} />
      <MyGames account={account} />
    </Screen>
  );
}

function TokenRefused({ account }: { account: SavedAccount }) {
  const device = useDevice();
  useEffect(() => savedHistory(device.store).set(undefined), [device]);
  return (
    <Screen title="Signed out">
      <div class="notice">
        <KeyRound />
        <h1>This device was signed out</h1>
        <p>
          The link of <bdi>{account.name}</bdi> was replaced, or the account was deleted. Open its new link, or
          forget the account to go on without it.
        </p>
      </div>
      <div class="card">
        <LinkForm />
      </div>
      <ActionList actions={[forgettingAccount(device, account)]} />
    </Screen>
  );
}
