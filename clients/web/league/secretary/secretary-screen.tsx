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
  Wallet,
} from "lucide-preact";
import { useState } from "preact/hooks";
import type { Ability } from "../../../../domain/alley/staff.ts";
import { LEAGUE_TOKEN_ENDED } from "../../../../domain/league/ended-token.ts";
import { membersIn, teamsIn } from "../../../../domain/league/past.ts";
import type { League } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES, type Address, replaceScreen } from "../../shared/addresses.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { hasStatus, isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { Confirmation } from "../../shared/controls/dialog.tsx";
import { Choice } from "../../shared/controls/form.tsx";
import { DeskGuard, DeskWatch, NotAllowed, RefusalWatch, ShutOut, useMay } from "../../shared/desk-access.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { leagueQuery } from "../../shared/queries.ts";
import { SaveLink } from "../../shared/save-link.tsx";
import { DESK, Notice, Screen } from "../../shared/screen.tsx";
import { weekInWords, weekToBowl, weekToScore } from "../../shared/weeks.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { DuesTab } from "../dues/dues-tab.tsx";
import { forgetLeague, hasUnsentFor, useMayWith } from "../game-access.tsx";
import { LanesTab } from "../match-night/lanes-tab.tsx";
import { ScoresTab } from "../score-entry/scores-tab.tsx";
import { KeptScores, UnsavedScores } from "../score-entry/unsaved.tsx";
import { WithStandings } from "./from-week.tsx";
import { secretaryLink } from "./links.tsx";
import {
  accessQuery,
  type OpenedLeague,
  OpenedLeagueContext,
  ticketsFor,
  useOpenedLeague,
} from "./opened-league.ts";
import { RosterTab } from "./roster-tab.tsx";
import { ScheduleTab } from "./schedule-tab.tsx";
import { SetUpScreen } from "./set-up-screen.tsx";
import { SettingsTab } from "./settings-tab.tsx";

const TABS = {
  scores: { text: "Scores", icon: ClipboardList },
  lanes: { text: "Lanes", icon: Columns3 },
  roster: { text: "Roster", icon: Users },
  schedule: { text: "Schedule", icon: CalendarDays },
  dues: { text: "Dues", icon: Wallet },
  settings: { text: "Settings", icon: Settings },
};
const NEEDS: Partial<Record<TabName, Ability>> = {
  roster: "editLeague",
  dues: "editLeague",
  settings: "editLeague",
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
  const may = useMay();
  if (!may("createLeague")) return <NotAllowed title="New league" ability="createLeague" />;
  if (alley)
    return (
      <DeskGuard key={alley.id} saved={alley}>
        <SetUpScreen alley={alley} />
      </DeskGuard>
    );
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
  // Each change of tab reads the league and tries its token again, behind what is already on show.
  const read = useQuery(leagueQuery(address.id), { refreshOn: [address] });
  const league = read.answer;
  const access = useQuery(league && accessQuery(device, league), {
    refreshOn: [store.alley.get()?.token, address],
  });
  const opening = league ? access : read;
  if ([read, access].some(({ failure }) => hasStatus(failure, 404) && !isUnanswered(failure)))
    return <NoSuchLeague id={address.id} />;
  if (!league || !access.answer)
    return (
      <Screen title="League">
        <h1 class="unseen">League</h1>
        {opening.failure && <KeptScores leagueId={address.id} />}
        <Pending on={opening} />
      </Screen>
    );
  const { staleLink, dead, deskShutOut, tokenEnded } = access.answer;
  const { ticket, alley } = ticketsFor(store, league.id, access.answer);
  if (!ticket && dead && store.league(league.id).get()) return <LinkStopped league={league} why={dead.why} />;
  if (!ticket && deskShutOut && !staleLink) return <ShutOut reason={deskShutOut} />;
  if (!ticket) return <NoAccess league={league} staleLink={staleLink} />;
  return (
    <>
      {alley && <DeskWatch saved={alley} onShutOut={access.refresh} />}
      <RefusalWatch onRefused={access.refresh}>
        <Frame opened={{ league, ticket, alley, tokenEnded }} address={address} staleLink={staleLink} />
      </RefusalWatch>
    </>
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

function LinkStopped({ league, why }: { league: League; why: string }) {
  const device = useDevice();
  const forget = () => forgetLeague(device, league.id).then(() => replaceScreen(ADDRESSES.myLeagues));
  const unsent = hasUnsentFor(device, league.id) ? " Balls that it has not sent will be lost." : "";
  const action = (
    <>
      <LinkButton kind="button primary" address={ADDRESSES.league(league.id)} replaces>
        See the standings
      </LinkButton>
      <Confirmation
        text="Forget on this device"
        warning={`The league goes on, but this device forgets it.${unsent}`}
        onConfirm={forget}
      />
    </>
  );
  return (
    <Notice title="Your secretary's link has stopped" icon={KeyRound} action={action}>
      {why === LEAGUE_TOKEN_ENDED
        ? "It was made by somebody at the alley whose own link has since been ended."
        : "Somebody has replaced it with a new one."}{" "}
      <bdi>{league.name}</bdi> has all its scores, and any that you have not sent are kept here. Ask{" "}
      {league.atAlley ? "the alley's manager" : "them"} for a new link, and open it on this device.
    </Notice>
  );
}

interface FrameProps {
  readonly opened: Omit<OpenedLeague, "client">;
  readonly address: Address;
  readonly staleLink: boolean;
}

function Frame({ opened, address, staleLink }: FrameProps) {
  const { client } = useDevice();
  const store = useStore();
  const { league, ticket, alley } = opened;
  const may = useMayWith(ticket);
  const allowed = TAB_NAMES.filter((tab) => may(NEEDS[tab] ?? "runLeagueNight"));
  const { id, name, schedule } = league;
  // The default tab is chosen only once. Otherwise adding a second team would switch from Roster to Schedule.
  const [defaultTab] = useState(() => defaultTabOf(league));
  const asked = TAB_NAMES.find((each) => each === address.view) ?? defaultTab;
  const view = allowed.includes(asked) ? asked : "schedule";
  const week = schedule.find(({ number }) => number === Number(address.detail))?.number;
  const tools = (
    <LinkButton icon={ListOrdered} address={ADDRESSES.league(id)}>
      Standings
    </LinkButton>
  );
  const addressOf = (tab: TabName) => {
    if (week && tab === "scores") return LEAGUE_ADDRESSES.enterScores(id, week);
    return week && tab === "lanes" ? ADDRESSES.leagueLanes(id, week) : ADDRESSES.secretaryTab(id, tab);
  };
  const tabs = allowed.map((tab) => {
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
            {counted(teamsIn(league).length, "team")} · {counted(membersIn(league).length, "bowler")} ·{" "}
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
      {view !== "scores" && <UnsavedScores league={league} />}
      <OpenedLeagueContext.Provider value={{ ...opened, client }}>
        <TabContent view={view} week={week} />
      </OpenedLeagueContext.Provider>
    </Screen>
  );
}

function TabContent({ view, week }: { view: TabName; week?: number }) {
  const { league } = useOpenedLeague();
  if (view === "dues") return <DuesTab />;
  if (view !== "scores" && view !== "lanes") {
    const Tab = { roster: RosterTab, schedule: ScheduleTab, settings: SettingsTab }[view];
    return (
      <WithStandings>
        <Tab />
      </WithStandings>
    );
  }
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
  const addressOf = view === "scores" ? LEAGUE_ADDRESSES.enterScores : ADDRESSES.leagueLanes;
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
