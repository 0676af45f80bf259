// The secretary's screen. It sets up a new league, or opens an existing one and shows the tab that the address
// names.

import {
  CalendarDays,
  ClipboardList,
  Columns3,
  KeyRound,
  ListOrdered,
  Monitor,
  Settings,
  Trophy,
  Users,
} from "lucide-preact";
import { useState } from "preact/hooks";
import type { League } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES, type Address, replaceScreen } from "../../shared/addresses.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { hasStatus, isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { Choice } from "../../shared/controls/form.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { leagueQuery } from "../../shared/queries.ts";
import { SaveLink } from "../../shared/save-link.tsx";
import { DESK, Notice, Screen } from "../../shared/screen.tsx";
import { weekInWords, weekToBowl, weekToScore } from "../../shared/weeks.ts";
import { forgetLeague } from "../game-access.tsx";
import { LanesTab } from "../match-night/lanes-tab.tsx";
import { ScoresTab } from "../score-entry/scores-tab.tsx";
import { accessQuery, OpenedLeagueContext, useOpenedLeague } from "./opened-league.ts";
import { RosterTab } from "./roster-tab.tsx";
import { ScheduleTab } from "./schedule-tab.tsx";
import { SetUpScreen } from "./set-up-screen.tsx";
import { SettingsTab, secretaryLink } from "./settings-tab.tsx";

const TABS = {
  scores: { text: "Scores", icon: ClipboardList },
  lanes: { text: "Lanes", icon: Columns3 },
  roster: { text: "Roster", icon: Users },
  schedule: { text: "Schedule", icon: CalendarDays },
  settings: { text: "Settings", icon: Settings },
};
const TAB_NAMES = Object.keys(TABS) as TabName[];
const STALE_LINK = "That link does not open the league. It was replaced, or not copied whole.";

type TabName = keyof typeof TABS;

export function SecretaryScreen({ address }: { address: Address }) {
  if (address.id === "") return <SetUpScreen />;
  return address.id === "desk" ? <SetUpAtDesk /> : <ExistingLeagueScreen address={address} />;
}

function SetUpAtDesk() {
  const alley = useStore().alley.get();
  if (alley) return <SetUpScreen alley={alley} />;
  const action = (
    <LinkButton kind="button primary" address={ADDRESSES.desk} replaces>
      Open the front desk
    </LinkButton>
  );
  return <Notice title="The desk is closed" icon={Monitor} action={action} />;
}

function ExistingLeagueScreen({ address }: { address: Address }) {
  const device = useDevice();
  const store = useStore();
  const openDesk = store.alley.get()?.id;
  const read = useQuery(leagueQuery(address.id));
  const league = read.answer;
  const access = useQuery(league && accessQuery(device, league), { refreshOn: [openDesk] });
  const opening = league ? access : read;
  if (hasStatus(opening.failure, 404) && !isUnanswered(opening.failure))
    return <NoSuchLeague id={address.id} />;
  if (!league || !access.answer)
    return (
      <Screen title="League">
        <h1 class="unseen">League</h1>
        <Pending on={opening} />
      </Screen>
    );
  const { ticket, alley, staleLink } = access.answer;
  // Another tab may have closed the desk or forgotten the league since the ticket was found. This tab must then stop
  // using the ticket too.
  const isStillSaved = alley ? alley.id === openDesk : store.league(league.id).get() !== undefined;
  if (!ticket || !isStillSaved) return <NoAccess league={league} staleLink={staleLink} />;
  return (
    <OpenedLeagueContext.Provider value={{ client: device.client, league, ticket, alley }}>
      <Frame address={address} staleLink={staleLink} />
    </OpenedLeagueContext.Provider>
  );
}

function NoSuchLeague({ id }: { id: string }) {
  const device = useDevice();
  const isSaved = useStore().league(id).get() !== undefined;
  const forget = async () => {
    await forgetLeague(device, id);
    replaceScreen(ADDRESSES.myLeagues);
  };
  const action = (
    <Button kind="button primary" onPress={forget}>
      {isSaved ? "Forget it on this device" : "See my leagues"}
    </Button>
  );
  return (
    <Notice title="No such league" icon={Trophy} action={action}>
      It has been deleted, or the link was not copied whole.
    </Notice>
  );
}

function NoAccess({ league, staleLink }: { league: League; staleLink: boolean }) {
  const action = (
    <LinkButton kind="button primary" address={ADDRESSES.league(league.id)} replaces>
      See the standings
    </LinkButton>
  );
  return (
    <Notice title={league.name} icon={KeyRound} action={action}>
      {staleLink ? STALE_LINK : "This device cannot change the league."} Ask for the secretary's link, which is
      under the league's Settings.
    </Notice>
  );
}

function Frame({ address, staleLink }: { address: Address; staleLink: boolean }) {
  const store = useStore();
  const { league, alley } = useOpenedLeague();
  const { id, name, teams, members, schedule } = league;
  // The default tab is chosen only once. Otherwise adding a second team would switch from Roster to Schedule.
  const [view] = useState(() => TAB_NAMES.find((each) => each === address.view) ?? defaultTabOf(league));
  const week = schedule.find(({ number }) => number === Number(address.detail))?.number;
  const tools = (
    <LinkButton icon={ListOrdered} address={ADDRESSES.league(id)}>
      Standings
    </LinkButton>
  );
  const addressOf = (tab: TabName) => {
    if (week && tab === "scores") return ADDRESSES.enterScores(id, week);
    return week && tab === "lanes" ? ADDRESSES.leagueLanes(id, week) : ADDRESSES.secretaryTab(id, tab);
  };
  const tabs = TAB_NAMES.map((tab) => {
    const { text, icon: Icon } = TABS[tab];
    return (
      <a key={tab} class="button" href={addressOf(tab)} aria-current={tab === view ? "page" : undefined}>
        <Icon />
        {text}
      </a>
    );
  });
  return (
    <Screen title={`${TABS[view].text} · ${name}`} layout="wide" back={alley && DESK} tools={tools}>
      <div class="office-head">
        <div>
          <h1>{name}</h1>
          <p class="quiet">
            {counted(teams.length, "team")} · {counted(members.length, "bowler")} ·{" "}
            {counted(schedule.length, "week")}
          </p>
        </div>
        <nav class="tabs icon-tabs office-tabs" aria-label="League">
          {tabs}
        </nav>
      </div>
      {staleLink && <p class="banner">{STALE_LINK} This device keeps the link that it had.</p>}
      <SaveLink
        owner={store.league(id)}
        linkWith={(token) => secretaryLink(id, token)}
        opens="running the league"
      />
      <TabContent view={view} week={week} />
    </Screen>
  );
}

function TabContent({ view, week }: { view: TabName; week?: number }) {
  const { league } = useOpenedLeague();
  if (view === "roster") return <RosterTab />;
  if (view === "schedule") return <ScheduleTab />;
  if (view === "settings") return <SettingsTab />;
  const number = week ?? (view === "lanes" ? weekToBowl(league) : weekToScore(league))?.number;
  if (number) return <WeekTab view={view} week={number} />;
  return (
    <p>
      There are no weeks yet. <a href={ADDRESSES.secretaryTab(league.id, "schedule")}>Make the schedule</a>{" "}
      first.
    </p>
  );
}

/** The Scores tab or the Lanes tab for one week, under the list that chooses the week. */
function WeekTab({ view, week }: { view: "scores" | "lanes"; week: number }) {
  const { league, ticket } = useOpenedLeague();
  const addressOf = view === "scores" ? ADDRESSES.enterScores : ADDRESSES.leagueLanes;
  const Tab = view === "scores" ? ScoresTab : LanesTab;
  return (
    <>
      <div class="week-choice">
        <Choice
          label="Week"
          name="week"
          value={week}
          options={league.schedule.map((each) => [each.number, weekInWords(each)])}
          onChoose={(chosen) => location.assign(addressOf(league.id, Number(chosen)))}
        />
      </div>
      <Tab key={week} league={league} ticket={ticket} week={week} />
    </>
  );
}

function defaultTabOf({ teams, schedule }: League): TabName {
  if (schedule.length > 0) return "scores";
  return teams.length < 2 ? "roster" : "schedule";
}
