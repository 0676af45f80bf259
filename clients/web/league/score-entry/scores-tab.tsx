// The secretary's Scores tab: a week's scores in one grid, with totals and points worked out as they are typed.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { averagesFrom, pairingsOf, type Records, reckonWeek } from "../../../../domain/league/season.ts";
import type { League, LeagueTicket, Standings, Week } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Pending, type Query, useQuery } from "../../shared/cache.tsx";
import { isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { leagueKey, leagueQuery } from "../../shared/queries.ts";
import { listed } from "../../shared/words.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { teamName } from "../names.ts";
import { GridDialog, useOpenDialog } from "./dialogs.tsx";
import { ChangeEffects } from "./effects.tsx";
import { ScoresImport } from "./import.tsx";
import { focusBoxAt, Keypad } from "./keys.tsx";
import { editsOnDevice, isUnsaved, Scorebook, sidesOf } from "./scorebook.ts";
import { TeamCard } from "./team-card.tsx";
import { problemWith, saveTeams, type WeekEntry } from "./week-entry.ts";

const POLL_MS = 20_000;
const RETRY_MS = 5000;

interface ScoresTabProps {
  readonly league: League;
  readonly ticket: LeagueTicket;
  readonly week: number;
}

export function ScoresTab({ league, ticket, week }: ScoresTabProps) {
  const polled = useQuery(gridQuery(league.id, week), { everyMs: POLL_MS });
  if (!polled.answer) return <Pending on={polled} />;
  const [fetched, { members }, askedAt] = polled.answer;
  const isOffline = isUnanswered(polled.failure);
  return (
    <>
      {!isOffline && <Pending on={polled} />}
      <ScoreGrid
        league={league}
        ticket={ticket}
        fetched={fetched}
        askedAt={askedAt}
        records={members}
        isOffline={isOffline}
      />
    </>
  );
}

/** The week, and the standings before it, which give the averages that the week is bowled with. */
function gridQuery(leagueId: string, week: number): Query<[Week, Standings, askedAt: number]> {
  return {
    key: [...leagueKey(leagueId), "grid", week],
    read: ({ leagues }) =>
      Promise.all([
        leagues.getWeek(leagueId, week),
        leagues.getStandings(leagueId, { to: week - 1 }),
        performance.now(),
      ]),
  };
}

interface ScoreGridProps extends Omit<ScoresTabProps, "week"> {
  readonly fetched: Week;
  /** When `fetched` was asked for, by `performance.now()`. */
  readonly askedAt: number;
  /** The members' pins and games before this week. */
  readonly records: Records;
  readonly isOffline: boolean;
}

function ScoreGrid({ league, ticket, fetched, askedAt, records, isOffline }: ScoreGridProps) {
  const book = useScorebook(ticket, fetched, askedAt);
  const [dialog, openDialog] = useOpenDialog();
  const grid = useMemo(() => ({ league, ticket, book, openDialog }), [league, ticket.token, book]);
  const averageOf = useMemo(() => averagesFrom(league, records), [league, records]);
  const scheduled = { ...book.week, matches: pairingsOf(book.week) };
  const { matches } = reckonWeek(league, scheduled, (team) => book.scoresOf(team), records);
  // The scores may mention a substitute whom another device has added. The roster is then polled until it has
  // that substitute.
  const isRosterBehind = records.length > league.members.length || mentionsUnknownMember(league, book.week);
  useQuery(isRosterBehind ? leagueQuery(league.id) : undefined, { everyMs: POLL_MS });
  return (
    <div class="night-scores">
      <SaveBar entry={grid} isOffline={isOffline} />
      {matches.length === 0 && <p>This week has no matches. Give it some in the schedule.</p>}
      {matches.map(({ lanes, teams }, match) => (
        <div key={teams[0]?.team} class="card match-card">
          <h2>
            {teams.length === 1
              ? "Bye"
              : lanes.length > 0
                ? `Lanes ${listed(lanes.map(String))}`
                : `Match ${match + 1}`}
          </h2>
          {teams.map((side) => (
            <TeamCard key={side.team} grid={grid} side={side} averageOf={averageOf} />
          ))}
        </div>
      ))}
      <Keypad grid={grid} />
      {dialog && <GridDialog entry={grid} dialog={dialog} onDone={() => openDialog(undefined)} />}
    </div>
  );
}

function useScorebook(ticket: LeagueTicket, fetched: Week, askedAt: number): Scorebook {
  const device = useDevice();
  const book = useMemo(() => new Scorebook(device, ticket, fetched), [ticket.token]);
  // The scorebook reports its changes through the store.
  useStore();
  useLayoutEffect(() => book.receive(fetched, askedAt), [book, askedAt]);
  useLayoutEffect(() => {
    book.resend();
    const timer = setInterval(() => book.resend(), RETRY_MS);
    return () => clearInterval(timer);
  }, [book]);
  return book;
}

function mentionsUnknownMember({ members }: League, week: Week): boolean {
  const lines = sidesOf(week).flatMap(({ entered, bowled }) =>
    [entered, bowled].flatMap((each) => each?.lines ?? []),
  );
  return lines.flatMap((line) => [line, ...line.games]).some(({ member = 0 }) => member > members.length);
}

// Says how many teams are not saved, and has the buttons that act on the whole week.

function SaveBar({ entry, isOffline }: { entry: WeekEntry; isOffline: boolean }) {
  const { league, book } = entry;
  const unsaved = book.unsaved();
  const blocked = unsaved.find((team) => needsAttention(entry, team));
  const isWaiting = unsaved.some((team) => book.stateOf(team) === "waiting");
  return (
    <>
      <div class={unsaved.length > 0 ? "save-bar unsaved" : "save-bar"}>
        <p role="status">
          {unsaved.length > 0 ? `${counted(unsaved.length, "team")} not saved` : "All saved"}
          {(isWaiting || isOffline) && <small>No connection. Trying again.</small>}
        </p>
        {blocked && (
          <Button kind="button danger" onPress={() => focusBoxAt({ team: blocked, place: 0, game: 0 })}>
            <span>Check {teamName(league, blocked)}</span>
          </Button>
        )}
        {unsaved.length > 0 && (
          <Button kind="button strong" onPress={() => saveTeams(entry, unsaved)}>
            Save all
          </Button>
        )}
        {!blocked && (unsaved.length > 0 || book.beforeLastChange().size > 0) && (
          <DialogButton text={unsaved.length > 0 ? "What changes" : "What changed"}>
            {() => <ChangeEffects entry={entry} />}
          </DialogButton>
        )}
      </div>
      <div class="spread">
        <p class="quiet">Type a total, then Enter. A team is saved when you go past its last box.</p>
        <DialogButton text="Import" title="Import scores">
          {() => <ScoresImport entry={entry} />}
        </DialogButton>
      </div>
      <UnsavedWarnings entry={entry} />
    </>
  );
}

function UnsavedWarnings({ entry: { league, book } }: { entry: WeekEntry }) {
  const { outlastsTab } = useDevice();
  const store = useStore();
  const unsaved = book.unsaved();
  const otherWeeks = league.schedule.filter(
    ({ number }) =>
      number !== book.week.number && Object.values(editsOnDevice(store, league.id, number)).some(isUnsaved),
  );
  return (
    <>
      {otherWeeks.map(({ number }) => (
        <p key={number} class="banner">
          <a href={LEAGUE_ADDRESSES.enterScores(league.id, number)}>Week {number}</a> has scores that are not
          saved.
        </p>
      ))}
      {unsaved
        .filter((team) => !book.sideOf(team))
        .map((team) => (
          <p key={team} class="banner spread">
            Scores were typed for {teamName(league, team)}, which no longer has a match this week.
            <Button onPress={() => book.discard(team)}>Discard</Button>
          </p>
        ))}
      {unsaved.length > 0 && (book.isStorageFull || !outlastsTab) && (
        <p class="banner">This device cannot keep what you type. Save it before you leave this screen.</p>
      )}
    </>
  );
}

function needsAttention(entry: WeekEntry, team: number): boolean {
  const { book } = entry;
  return book.stateOf(team) === "disputed" || book.refusals.has(team) || Boolean(problemWith(entry, team));
}
