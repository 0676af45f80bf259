// The one table from addresses to screens. shared/addresses.ts builds the links to them.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { HomeScreen } from "./bowler/home.tsx";
import { NewGameScreen } from "./bowler/new-game.tsx";
import { ScoringScreen } from "./bowler/scorer/scoring-screen.tsx";
import { ADDRESSES, type Address, readAddress, showAddress } from "./shared/addresses.ts";
import { useDevice } from "./shared/device.ts";
import { screenOnDemand } from "./shared/on-demand.tsx";
import { DESK, NotFound, type Place, PlaceContext, TABS } from "./shared/screen.tsx";
import type { DeviceStore } from "./shared/store.ts";

const AccountScreen = screenOnDemand(
  async () => (await import("./bowler/account/account-screen.tsx")).AccountScreen,
);
const NameScreen = screenOnDemand(async () => (await import("./bowler/account/name-screen.tsx")).NameScreen);
const JoinScreen = screenOnDemand(async () => (await import("./bowler/account/name-screen.tsx")).JoinScreen);
const BowlerScreen = screenOnDemand(async () => (await import("./bowler/bowler-screen.tsx")).BowlerScreen);
const ImportScreen = screenOnDemand(
  async () => (await import("./bowler/import/import-screen.tsx")).ImportScreen,
);
const PastScoresScreen = screenOnDemand(
  async () => (await import("./bowler/past-scores.offline.tsx")).PastScoresScreen,
);
const PastSavedScreen = screenOnDemand(
  async () => (await import("./bowler/past-saved.offline.tsx")).PastSavedScreen,
);
const LeaguesScreen = screenOnDemand(async () => (await import("./bowler/leagues.offline.tsx")).LeaguesScreen);
const MemberScreen = screenOnDemand(async () => (await import("./bowler/member-screen.tsx")).MemberScreen);
const DeskScreen = screenOnDemand(async () => (await import("./desk/desk-screen.tsx")).DeskScreen);
const PublicLeagueScreen = screenOnDemand(
  async () => (await import("./league/public-pages/league-screen.tsx")).PublicLeagueScreen,
);
const SecretaryScreen = screenOnDemand(
  async () => (await import("./league/secretary/secretary-screen.tsx")).SecretaryScreen,
);
const WatchingScreen = screenOnDemand(
  async () => (await import("./screens/watching-screen.tsx")).WatchingScreen,
);
const BoardScreen = screenOnDemand(async () => (await import("./screens/board-screen.tsx")).BoardScreen);
const LaneScreen = screenOnDemand(async () => (await import("./screens/lane-screen.tsx")).LaneScreen);
const OverheadScreen = screenOnDemand(async () => (await import("./screens/overhead.tsx")).OverheadScreen);

const { play, games, leagues } = TABS;
const UNDER_PLAY: Place = { tab: play, back: play };
const NO_TABS: Place = { back: play };

/**
 * A key is a pattern for the parts of an address. ":id" matches any part that is not empty, a trailing "/" matches only
 * a missing part, and parts beyond the pattern are left to the screen. The first match wins.
 */
const ROUTES: Readonly<Record<string, readonly [Place, (address: Address) => ComponentChildren]>> = {
  "": [{ tab: play }, () => <HomeScreen />],
  new: [UNDER_PLAY, () => <NewGameScreen />],
  "games/:id/": [UNDER_PLAY, ({ id }) => <WatchingScreen id={id} follow />],
  "games/:id/review": [UNDER_PLAY, ({ id }) => <WatchingScreen id={id} follow={false} />],
  "games/:id/score": [NO_TABS, ({ id, detail }) => <ScoringScreen id={id} offered={detail} follow />],
  "games/:id/correct": [NO_TABS, ({ id, detail }) => <ScoringScreen id={id} number={Number(detail)} />],
  "games/:id/name": [UNDER_PLAY, ({ id }) => <NameScreen id={id} />],
  "games/:id/overhead": [NO_TABS, ({ id }) => <OverheadScreen id={id} />],
  "join/:id": [UNDER_PLAY, ({ id }) => <JoinScreen code={id} />],
  "lanes/:id": [NO_TABS, ({ id }) => <LaneScreen id={id} />],
  "boards/:id": [NO_TABS, ({ id }) => <BoardScreen id={id} />],
  account: [{ tab: games }, () => <AccountScreen />],
  "bowlers/:id": [{ tab: games, back: games }, ({ id }) => <BowlerScreen id={id} />],
  "past/:id": [UNDER_PLAY, ({ id }) => <PastSavedScreen id={id} />],
  past: [UNDER_PLAY, () => <PastScoresScreen />],
  "import/account": [{ tab: games, back: games }, () => <ImportScreen into="account" />],
  "import/desk": [{ back: DESK }, () => <ImportScreen into="desk" />],
  desk: [NO_TABS, (address) => <DeskScreen address={address} />],
  "leagues/": [{ tab: leagues }, () => <LeaguesScreen />],
  "leagues/:id": [{ tab: leagues, back: leagues }, (address) => <PublicLeagueScreen address={address} />],
  member: [{ tab: leagues, back: leagues }, (address) => <MemberScreen address={address} />],
  secretary: [{ back: leagues }, (address) => <SecretaryScreen address={address} />],
};

export function App() {
  const { store } = useDevice();
  const [visit, setVisit] = useState(() => ({ number: 0, address: takeAddress(store) }));
  useLayoutEffect(() => {
    const follow = ({ newURL }: HashChangeEvent) => {
      // This event comes a moment after the address has changed. If a game arrived in that moment, the old screen has
      // written the game's address over the new one, and the tap on a link would do nothing.
      showAddress(newURL);
      const address = takeAddress(store);
      setVisit((last) => ({ number: last.number + (isAnotherTab(last.address, address) ? 0 : 1), address }));
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [store]);
  const { number, address } = visit;
  const { collection, id, view } = address;
  // A new key mounts the screen afresh. A league's tabs keep one key, so that its heading stays while a tab loads. So
  // do the desk's, which share one read of the alley and one socket.
  const shared = collection === "desk" ? !view && collection : collection === "leagues" && id;
  return <ScreenAt key={shared || number} address={address} />;
}

// The secretary's tabs share one screen, which must not go blank between them. A link with a token starts afresh.
function isAnotherTab(from: Address, to: Address): boolean {
  const isSameLeague = from.collection === to.collection && from.id === to.id;
  return isSameLeague && to.collection === "secretary" && to.view !== "link";
}

function ScreenAt({ address }: { address: Address }) {
  const parts = [address.collection, address.id, address.view];
  const matches = (pattern: string) =>
    pattern.split("/").every((wanted, at) => (wanted === ":id" ? parts[at] : wanted === parts[at]));
  const [place = UNDER_PLAY, screen] = Object.entries(ROUTES).find(([pattern]) => matches(pattern))?.[1] ?? [];
  return (
    <PlaceContext.Provider value={place}>
      {screen?.(address) ?? <NotFound title="No such page">Check that the whole link was copied.</NotFound>}
    </PlaceContext.Provider>
  );
}

// Reads the address, and takes any token out of the address bar at once, so that nobody shares it by accident.
function takeAddress(store: DeviceStore): Address {
  const address = readAddress(location.hash);
  if (address.view === "score" && address.detail) showAddress(ADDRESSES.score(address.id));
  if (address.collection === "account" && address.id) {
    showAddress(ADDRESSES.account);
    store.offeredAccount.set(address.id);
  }
  if (address.collection === "desk" && address.view) showAddress(ADDRESSES.desk);
  if (address.collection === "secretary" && address.view === "link") {
    showAddress(ADDRESSES.runLeague(address.id));
    store.offeredLeague(address.id).set(address.detail);
  }
  return address;
}
