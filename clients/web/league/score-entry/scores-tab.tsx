// The secretary's Scores tab: a week's scores in one grid, with totals and points worked out as they are typed.

import { CalendarClock } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { League, LeagueTicket, Match, Week } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Pending, type Query, useQuery } from "../../shared/cache.tsx";
import { isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { leagueKey, leagueQuery } from "../../shared/queries.ts";
import { listed } from "../../shared/words.ts";
import { teamName } from "../names.ts";
import { GridDialog, useOpenDialog } from "./dialogs.tsx";
import { ChangeEffects } from "./effects.tsx";
import { ScoresImport } from "./import.tsx";
import { focusBoxAt, type Grid, Keypad } from "./keys.tsx";
import { PrintButton } from "./print.tsx";
import { Scorebook } from "./scorebook.ts";
import {
  liveMatch,
  matchFingerprints,
  type SeasonScores,
  seasonScoresOf,
  seasonScoresQuery,
} from "./season-scores.ts";
import { TeamCard } from "./team-card.tsx";
import { KeptScores, UnsavedScores } from "./unsaved.tsx";
import { problemWith, saveTeams, type WeekEntry } from "./week-entry.ts";

const POLL_MS = 20_000;
/** Other weeks seldom change while this one is being entered, and reading them all costs far more. */
const SEASON_POLL_MS = 120_000;
const RETRY_MS = 5000;

interface ScoresTabProps {
  readonly league: League;
  readonly ticket: LeagueTicket;
  readonly week: number;
}

export function ScoresTab({ league, ticket, week }: ScoresTabProps) {
  const polled = useQuery(gridQuery(league.id, week), { everyMs: POLL_MS });
  const stored = useQuery(seasonScoresQuery(league.id), { everyMs: SEASON_POLL_MS });
  const season = useMemo(() => stored.answer && seasonScoresOf(stored.answer), [stored.answer]);
  const opening = polled.answer ? stored : polled;
  if (!polled.answer || !season)
    return (
      <>
        {opening.failure && <KeptScores leagueId={league.id} />}
        <Pending on={opening} />
      </>
    );
  const [fetched, askedAt] = polled.answer;
  const isOffline = isUnanswered(polled.failure);
  return (
    <>
      {!isOffline && <Pending on={polled} />}
      <ScoreGrid
        league={league}
        ticket={ticket}
        fetched={fetched}
        askedAt={askedAt}
        season={season}
        isOffline={isOffline}
      />
    </>
  );
}

function gridQuery(leagueId: string, week: number): Query<[Week, askedAt: number]> {
  return {
    key: [...leagueKey(leagueId), "grid", week],
    read: ({ leagues }) => Promise.all([leagues.getWeek(leagueId, week), performance.now()]),
  };
}

interface ScoreGridProps extends Omit<ScoresTabProps, "week"> {
  readonly fetched: Week;
  /** When `fetched` was asked for, by `performance.now()`. */
  readonly askedAt: number;
  readonly season: SeasonScores;
  readonly isOffline: boolean;
}

function ScoreGrid({ league, ticket, fetched, askedAt, season, isOffline }: ScoreGridProps) {
  const book = useScorebook(league, ticket, fetched, askedAt);
  const [dialog, openDialog] = useOpenDialog();
  const grid = useMemo(() => ({ league, ticket, book, openDialog }), [league, ticket.token, book]);
  const { matches, leagueVersion } = book.week;
  const fingerprintOf = matchFingerprints(book);
  // Another device may have added a substitute whom the scores name, or changed a rule. The league is then polled
  // until it is as new as the week.
  useQuery(leagueVersion > league.version ? leagueQuery(league.id) : undefined, { everyMs: POLL_MS });
  return (
    <div class="night-scores">
      <SaveBar entry={grid} season={season} isOffline={isOffline} />
      {matches.length === 0 && <p>This week has no matches. Give it some in the schedule.</p>}
      {matches.map((match, index) => (
        <MatchCard
          key={match.teams[0]?.team}
          grid={grid}
          season={season}
          match={match}
          number={index + 1}
          fingerprint={fingerprintOf(match.teams.map(({ team }) => team))}
        />
      ))}
      <Keypad grid={grid} />
      {dialog && <GridDialog entry={grid} dialog={dialog} onDone={() => openDialog(undefined)} />}
    </div>
  );
}

interface MatchCardProps {
  readonly grid: Grid;
  readonly season: SeasonScores;
  readonly match: Match;
  readonly number: number;
  /** From `matchFingerprints`, so that a keystroke works out one match among many. */
  readonly fingerprint: string;
}

function MatchCard({ grid, season, match: { lanes, teams }, number, fingerprint }: MatchCardProps) {
  const numbers = teams.map(({ team }) => team);
  const sides = useMemo(() => liveMatch(grid.book, season, numbers), [grid, season, fingerprint]);
  const where = lanes.length > 0 ? `Lanes ${listed(lanes.map(String))}` : `Match ${number}`;
  return (
    <div class="card match-card">
      <div class="match-head">
        <h2>{teams.length === 1 ? "Bye" : where}</h2>
        <Button
          kind="bowled-on"
          icon={CalendarClock}
          label={`Bowled on another day? ${listed(numbers.map((team) => teamName(grid.league, team)))}`}
          onPress={() => grid.openDialog({ team: numbers[0] ?? 0, place: 0, game: 0, about: "match-day" })}
        >
          Bowled on another day?
        </Button>
      </div>
      {sides.map(({ side, formOf }) => (
        <TeamCard key={side.team} grid={grid} side={side} formOf={formOf} />
      ))}
    </div>
  );
}

function useScorebook(league: League, ticket: LeagueTicket, fetched: Week, askedAt: number): Scorebook {
  const device = useDevice();
  const book = useMemo(() => new Scorebook(device, ticket, league, fetched), [ticket.token]);
  book.league = league;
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

// Says how many teams are not saved, and has the buttons that act on the whole week.
function SaveBar({ entry, season, isOffline }: { entry: WeekEntry; season: SeasonScores; isOffline: boolean }) {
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
            {() => <ChangeEffects entry={entry} season={season} />}
          </DialogButton>
        )}
        <PrintButton entry={entry} />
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
  const unsaved = book.unsaved();
  return (
    <>
      <UnsavedScores league={league} except={book.week.number} />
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
