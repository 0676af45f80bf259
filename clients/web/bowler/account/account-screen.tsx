// The account's screen: my statistics, my games, and the account itself.

import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import { refusesToken } from "../../../client/errors.ts";
import { PinfallError } from "../../../client/index.ts";
import { Screen } from "../../shared/controls/screen.tsx";
import { useDevice } from "../../shared/device.ts";
import { usePolled } from "../../shared/old-polling.ts";
import { EarlierSeries } from "./earlier-series.tsx";
import { Entrance, LinkForm, OfferedAccount } from "./entrance.tsx";
import { MyGames } from "./my-games.tsx";
import { MyStatistics } from "./my-statistics.tsx";
import { AccountLink, type AccountProps, readAccount, Settings, SignOut } from "./settings.tsx";

export function AccountScreen() {
  const { store } = useDevice();
  const [token, setToken] = useState(store.offeredAccount.get());
  useLayoutEffect(() => store.offeredAccount.set(undefined), [store]);
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0);
  const account = store.account.get();
  if (token) return <OfferedAccount token={token} onDone={() => setToken(undefined)} />;
  if (!account) return <Entrance onDone={redraw} />;
  return <SignedIn key={account.bowlerId} account={account} onChange={redraw} />;
}

function SignedIn({ account, onChange }: AccountProps) {
  const device = useDevice();
  const { failure } = usePolled(() => readAccount(device).then(onChange));
  const [claims, noteClaim] = useReducer<number, void>((count) => count + 1, 0);
  if (failure instanceof PinfallError && refusesToken(failure))
    return <ShutOut account={account} onChange={onChange} />;
  return (
    <Screen title="My games" tools={<AccountLink text="Add a device" />}>
      <div class="welcome account">
        <h1>
          <bdi>{account.name}</bdi>
        </h1>
        {!device.outlastsTab && (
          <p class="banner">
            This browser saves nothing. Copy the link under Add a device before you close the tab.
          </p>
        )}
      </div>
      <EarlierSeries account={account} onClaimed={noteClaim} />
      <MyStatistics key={`statistics ${claims}`} account={account} />
      <MyGames key={`games ${claims}`} account={account} />
      <Settings account={account} onChange={onChange} />
    </Screen>
  );
}

function ShutOut({ account, onChange }: AccountProps) {
  return (
    <Screen title="Signed out">
      <div class="welcome account">
        <h1>This device was signed out</h1>
        <p class="quiet">
          The link of <bdi>{account.name}</bdi> was replaced, or the account was deleted. Open its new link, or
          sign out to go on without it.
        </p>
      </div>
      <div class="card">
        <LinkForm />
      </div>
      <SignOut account={account} onChange={onChange} />
    </Screen>
  );
}
