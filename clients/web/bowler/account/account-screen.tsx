// The account's screen: its statistics, its games and its settings.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { seatOf } from "../../../../domain/index.ts";
import { refusesToken } from "../../../client/errors.ts";
import { type Account, type MyGame, Outbox, PinfallError } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { EarlierGames, useCache, usePagedQuery, useQuery } from "../../shared/cache.tsx";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Figures } from "../../shared/controls/figures.tsx";
import { type Device, useDevice, useStore } from "../../shared/device.ts";
import { Screen } from "../../shared/screen.tsx";
import { timeInWords } from "../../shared/words.ts";
import { PeriodChoice, periodOf } from "../statistics.tsx";
import { myGamesKey, myStatisticsKey, readAccount, refreshStatisticsLater } from "./account.ts";
import { ClaimsForm } from "./claims.tsx";
import { AccountLink, Settings, SignOut } from "./settings.tsx";
import { LinkForm, OfferedAccount, SignedOut } from "./sign-in.tsx";

const RETRY_MS = 4000;

export function AccountScreen() {
  const store = useStore();
  // Take the token from an account's link out of the store, so that it is offered only on this visit.
  const [offeredToken, setOfferedToken] = useState(store.offeredAccount.get());
  useLayoutEffect(() => store.offeredAccount.set(undefined), [store]);
  const account = store.account.get();
  if (offeredToken) return <OfferedAccount token={offeredToken} onClose={() => setOfferedToken(undefined)} />;
  return account ? <SignedIn key={account.bowlerId} account={account} /> : <SignedOut />;
}

function SignedIn({ account }: { account: Account }) {
  const device = useDevice();
  const { failure } = useQuery({ key: ["account", account.bowlerId, "name"], read: () => readAccount(device) });
  if (failure instanceof PinfallError && refusesToken(failure)) return <TokenRefused account={account} />;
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
      <ClaimsForm account={account} />
      <MyStatistics account={account} />
      <MyGames account={account} />
      <Settings account={account} />
    </Screen>
  );
}

function TokenRefused({ account }: { account: Account }) {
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
      <SignOut account={account} />
    </Screen>
  );
}

function MyStatistics({ account }: { account: Account }) {
  const { bowlerId } = account;
  const cache = useCache();
  const [span, setSpan] = useState("all");
  const { answer: stats, failure } = useQuery(
    {
      key: [...myStatisticsKey(account), span],
      read: ({ alleys }) => alleys.getStats(bowlerId, periodOf(span)),
    },
    { retryMs: RETRY_MS },
  );
  useEffect(() => refreshStatisticsLater(cache, account), []);
  return (
    <section class="my-statistics">
      <div class="spread">
        <h2>My statistics</h2>
        <PeriodChoice onChoose={setSpan} />
      </div>
      {!stats && <Failure of={failure} />}
      {stats?.games === 0 && <p class="card quiet">No finished game counts here yet.</p>}
      {stats && stats.games > 0 && (
        <>
          <Figures stats={stats} />
          <a class="button" href={ADDRESSES.bowler(bowlerId)}>
            Form and missed leaves
          </a>
        </>
      )}
    </section>
  );
}

// The account's games, newest first. Each can be opened on any of the account's devices.
export function MyGames({ account }: { account: Account }) {
  const device = useDevice();
  const paged = usePagedQuery(myGamesKey(account), ({ me }, cursor) => me.listGames({ limit: 20, cursor }));
  const { busy, failure, run } = useAttempt();
  const rows = paged.items?.map((game) => (
    <li key={game.id}>
      <Button kind="" onPress={() => run(() => openGame(device, account, game))}>
        <span class="scores">
          {game.players.map(({ number, name, total }) => (
            <span key={number} class={number === game.me ? "me" : undefined}>
              <bdi>{name}</bdi> <b>{total}</b>
            </span>
          ))}
        </span>
        <span class="quiet">{gameCaption(game)}</span>
      </Button>
    </li>
  ));
  return (
    <section class="card my-games">
      <h2>My games</h2>
      <div class="actions">
        <a class="button" href={ADDRESSES.past}>
          Add past scores
        </a>
        <a class="button" href={ADDRESSES.importInto("account")}>
          Import a file
        </a>
        <Button off={busy} onPress={() => run(() => downloadGames(device))}>
          Download
        </Button>
      </div>
      <Failure of={failure} />
      {rows?.length === 0 ? (
        <p class="quiet">
          None yet. <a href={ADDRESSES.home}>Start a game</a>, or join a friend's with their code.
        </p>
      ) : (
        <ul class="recent">{rows}</ul>
      )}
      <EarlierGames paged={paged} />
    </section>
  );
}

function gameCaption(game: MyGame): string {
  const inSeries = (game.series.previous || game.series.next) && `Game ${game.series.number}`;
  return [timeInWords(game.playedAt), inSeries, game.status === "playing" && "Playing"]
    .filter(Boolean)
    .join(" · ");
}

// The account may score for everyone in a game that it created, and for its own player in a game that it
// joined. It can only watch any other game, unless this device has saved access to that game already.
async function openGame({ store }: Device, { bowlerId }: Account, game: MyGame): Promise<void> {
  const id = (await Outbox.peek(store.local, game.id))?.id ?? game.id;
  const player = game.players.find(({ number }) => number === game.me);
  const me = player && seatOf(game.series.number, player);
  if (!store.game(id) && (game.made || me))
    store.saveGame({ id, account: bowlerId, me, seat: game.made ? undefined : me });
  const mayScore = store.game(id) !== undefined;
  if (game.series.next) location.hash = mayScore ? ADDRESSES.correct(game.id) : ADDRESSES.review(game.id);
  else location.hash = mayScore ? ADDRESSES.score(game.id) : ADDRESSES.watch(game.id);
}

async function downloadGames({ client }: Device): Promise<void> {
  const { exportGames } = await import("../../../files/games/export.ts");
  const file = new Blob([await exportGames(client, { account: true })], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "pinfall-games.json";
  link.click();
}
