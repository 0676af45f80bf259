// The frame of one league's screens: it opens the league, and shows the view that the address names.

import { useState } from "preact/hooks";
import type { League } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES, type Address } from "../../shared/addresses.ts";
import { Pending } from "../../shared/cache.tsx";
import { hasStatus, isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Notice, Screen } from "../../shared/controls/screen.tsx";
import { useDevice } from "../../shared/device.ts";
import { usePolled } from "../../shared/old-polling.ts";
import { weekToBowl, weekToScore } from "../../shared/weeks.ts";
import { leaveLeague } from "../match/open-game.tsx";
import { openLeague } from "./access.ts";
import { Night } from "./night.tsx";
import { type Office, OfficeContext, useOffice } from "./office.ts";
import { RosterView } from "./roster-view.tsx";
import { ScheduleView } from "./schedule-view.tsx";
import { SettingsView } from "./settings-view.tsx";

const TABS = { scores: "Scores", lanes: "Lanes", roster: "Roster", schedule: "Schedule", settings: "Settings" };
const VIEWS = Object.keys(TABS) as View[];
const STALE_LINK = "That link does not open the league. Its token was replaced, or it was not copied whole.";

type View = keyof typeof TABS;

export function OfficeScreen({ address }: { address: Address }) {
  const device = useDevice();
  const { client } = device;
  const [changed, onLeague] = useState<League>();
  const opened = usePolled(() => openLeague(device, address.id));
  if (hasStatus(opened.failure, 404) && !isUnanswered(opened.failure)) return <NoSuchLeague id={address.id} />;
  if (!opened.answer)
    return (
      <Screen title="League">
        <h1 class="unseen">League</h1>
        <Pending on={opened} />
      </Screen>
    );
  const { ticket, alley, staleLink } = opened.answer;
  const league = changed ?? opened.answer.league;
  if (!ticket) return <ShutOut league={league} staleLink={staleLink} />;
  const reread = async () => {
    const latest = await client.leagues.get(league.id);
    onLeague(latest);
    return latest;
  };
  const office: Office = { client, league, ticket, alley, onLeague, reread, reopen: opened.refresh };
  return (
    <OfficeContext.Provider value={office}>
      <Frame address={address} staleLink={staleLink} />
    </OfficeContext.Provider>
  );
}

function NoSuchLeague({ id }: { id: string }) {
  const device = useDevice();
  const forget = async () => {
    await leaveLeague(device, id);
    location.replace(ADDRESSES.home);
  };
  return (
    <Notice title="No such league">
      It has been deleted, or the link was not copied whole.{" "}
      {device.store.league(id).get() && <Button onPress={forget}>Forget it on this device</Button>}
    </Notice>
  );
}

function ShutOut({ league, staleLink }: { league: League; staleLink: boolean }) {
  return (
    <Notice title={league.name}>
      {staleLink ? STALE_LINK : "This device cannot change the league."} Ask for the secretary's link, which is
      under the league's Settings. Anyone may see <a href={ADDRESSES.league(league.id)}>the standings</a>.
    </Notice>
  );
}

function Frame({ address, staleLink }: { address: Address; staleLink: boolean }) {
  const { league, alley } = useOffice();
  const { id, name, teams, members, schedule } = league;
  // It is chosen once, so that adding a second team does not take the roster away.
  const [view] = useState(() => VIEWS.find((each) => each === address.view) ?? nextStepOf(league));
  const week = schedule.find(({ number }) => number === Number(address.detail))?.number;
  const tools = (
    <>
      <a class="button" href={ADDRESSES.league(id)}>
        Standings
      </a>
      {alley && (
        <a class="button" href={ADDRESSES.desk}>
          Desk
        </a>
      )}
    </>
  );
  const addressOf = (tab: View) => {
    if (week && tab === "scores") return ADDRESSES.enterScores(id, week);
    return week && tab === "lanes" ? ADDRESSES.leagueLanes(id, week) : ADDRESSES.leagueOffice(id, tab);
  };
  return (
    <Screen title={`${TABS[view]} · ${name}`} layout="wide" tools={tools}>
      <div class="office-head">
        <div>
          <h1>{name}</h1>
          <p class="quiet">
            {counted(teams.length, "team")} · {counted(members.length, "bowler")} ·{" "}
            {counted(schedule.length, "week")}
          </p>
        </div>
        <nav class="office-tabs" aria-label="League">
          {VIEWS.map((tab) => (
            <a key={tab} href={addressOf(tab)} aria-current={tab === view ? "page" : undefined}>
              {TABS[tab]}
            </a>
          ))}
        </nav>
      </div>
      {staleLink && <p class="banner">{STALE_LINK} This device keeps the token that it had.</p>}
      {!alley && schedule.length === 0 && view !== "settings" && (
        <p class="banner">
          Keep a copy of the secretary's link, from <a href={addressOf("settings")}>Settings</a>. It is the only
          way back in if this browser forgets the league.
        </p>
      )}
      <Content view={view} week={week} />
    </Screen>
  );
}

function Content({ view, week }: { view: View; week?: number }) {
  const { league, ticket, onLeague } = useOffice();
  if (view === "roster") return <RosterView />;
  if (view === "schedule") return <ScheduleView />;
  if (view === "settings") return <SettingsView />;
  const number = week ?? (view === "lanes" ? weekToBowl(league) : weekToScore(league))?.number;
  if (number) return <Night view={view} league={league} ticket={ticket} week={number} onLeague={onLeague} />;
  return (
    <p>
      There are no weeks yet. <a href={ADDRESSES.leagueOffice(league.id, "schedule")}>Make the schedule</a>{" "}
      first.
    </p>
  );
}

function nextStepOf({ teams, schedule }: League): View {
  if (schedule.length > 0) return "scores";
  return teams.length < 2 ? "roster" : "schedule";
}
