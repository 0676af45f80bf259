// The secretary's Lanes tab: a card for each of a week's matches, and the starting of those that have not
// started.

import { useEffect, useRef, useState } from "preact/hooks";
import { type League, type Match, type PinfallClient, PinfallError, type Week } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { failureInWords, isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { weekQuery } from "../../shared/queries.ts";
import { sendSaved } from "../../shared/saved-request.ts";
import { nightInWords, today } from "../../shared/weeks.ts";
import { lanesInWords, matchInWords } from "../../shared/words.ts";
import { teamName } from "../names.ts";
import { useLeaguesAlley } from "../secretary/lane-warning.tsx";
import { useOpenedLeague } from "../secretary/opened-league.ts";
import { DayOffer, setDays, teamsOffTheirDay } from "./bowled-on.tsx";
import { MatchLineups, Outsiders } from "./lineups.tsx";
import { findMatch, type LeagueNight, lineupsAtStart, lineupsOfTeamsAhead, matchKey } from "./night.ts";
import { StartedMatch } from "./started-match.tsx";
import { TakingLanes } from "./taking-lanes.tsx";
import { changesTo, saveLineups, useUnsavedLineups, withUnsaved } from "./unsaved-lineups.ts";

/**
 * How often the week is read again. The server pushes the balls of a started game, but only a read shows that
 * another desk has started a match.
 */
const POLL_MS = 60_000;
/** The same, while one of tonight's matches has yet to start. */
const STARTING_POLL_MS = 15_000;

/** By `matchKey`: the matches that are being started, and the failure of each whose last start failed. */
type Outcomes = Readonly<Record<string, "starting" | Error | undefined>>;

interface MatchStarter {
  readonly outcomes: Outcomes;
  /** Whether a match that starts on another day than its own is recorded as bowled today. */
  readonly recordsDay: boolean;
  readonly setRecordsDay: (recordsDay: boolean) => void;
  /** `displacing` has the ids of the games and bookings from which the desk has agreed to take the lanes. */
  readonly start: (matches: readonly Match[], displacing?: readonly string[]) => Promise<void>;
}

export function LanesTab(props: Omit<LeagueNight, "read" | "unsaved" | "laneCount">) {
  const { league, week } = props;
  const read = usePolledWeek(league, week);
  const laneCount = useLeaguesAlley()?.laneCount;
  const night = { ...props, read, unsaved: useUnsavedLineups(league.id, week), laneCount };
  const starter = useMatchStarter(night);
  if (!read.answer) return <Pending on={read} />;
  const { matches, date } = read.answer;
  const due = matches.filter(
    (match) => startsWithTheNight(night, match) && starter.outcomes[matchKey(match)] !== "starting",
  );
  const started = matches.filter(({ gameId }) => gameId).length;
  return (
    <>
      <div class="masthead">
        <p role="status">
          {matches.length > 0 ? `${started} of ${matches.length} started` : "No matches this week."}
        </p>
        {due.length > 1 && (
          <DialogButton text={started > 0 ? "Start the rest" : "Start the night"} kind="button primary">
            {(close) => (
              <Form
                action={`Start ${due.length} matches`}
                onSubmit={() => {
                  close();
                  starter.start(due);
                }}
              >
                {date !== today() && (
                  <p class="banner">These are the matches of {nightInWords(date)}, not today's.</p>
                )}
                {due.some((match) => isOffItsDay(night, match)) && (
                  <DayOffer checked={starter.recordsDay} onChange={starter.setRecordsDay} />
                )}
                <ul class="losses">
                  {due.map((match) => (
                    <li key={matchKey(match)}>{matchTitle(league, match)}</li>
                  ))}
                </ul>
                <Outsiders
                  night={night}
                  lineups={due.flatMap((match) => withUnsaved(lineupsAtStart(night, match), night.unsaved))}
                />
                <p>Each bowls with the lineups on its card, which can change until its first ball.</p>
              </Form>
            )}
          </DialogButton>
        )}
      </div>
      <Pending on={read} />
      <NotStarted night={night} starter={starter} />
      <ul class="night-matches">
        {matches.map((match) => (
          <MatchCard key={matchKey(match)} night={night} match={match} starter={starter} />
        ))}
      </ul>
    </>
  );
}

function usePolledWeek({ id }: League, week: number): LeagueNight["read"] {
  const [everyMs, setEveryMs] = useState(POLL_MS);
  const read = useQuery(weekQuery(id, week), { everyMs });
  const isStarting =
    read.answer?.date === today() &&
    read.answer.matches.some(({ gameId, teams }) => !gameId && teams.length > 1);
  useEffect(() => setEveryMs(isStarting ? STARTING_POLL_MS : POLL_MS), [isStarting]);
  return read;
}

// Lists the matches that failed to start. If a match did start and only the reply was lost, the match leaves
// the list when the next read of the week shows its game.
function NotStarted({ night: { league, read }, starter }: { night: LeagueNight; starter: MatchStarter }) {
  const failed = (read.answer?.matches ?? []).flatMap((match) => {
    const outcome = starter.outcomes[matchKey(match)];
    return outcome instanceof Error && !match.gameId ? (
      <li key={matchKey(match)}>{`${matchTitle(league, match)}: ${whyNotStarted(outcome)}`}</li>
    ) : (
      []
    );
  });
  if (failed.length === 0) return null;
  return (
    <div class="failure" role="alert">
      <p>Not started:</p>
      <ul class="losses">{failed}</ul>
    </div>
  );
}

/**
 * True if "Start the night" includes the match. A team with a bye may stay at home, so a bye is started only
 * from its own card.
 */
function startsWithTheNight(night: LeagueNight, match: Match): boolean {
  if (match.gameId || match.teams.length < 2 || missingLanes(night, match).length > 0) return false;
  return withUnsaved(lineupsAtStart(night, match), night.unsaved).some(({ lines }) => lines.length > 0);
}

function isOffItsDay(night: LeagueNight, match: Match): boolean {
  const lineups = withUnsaved(lineupsAtStart(night, match), night.unsaved);
  return night.read.answer !== undefined && teamsOffTheirDay(night.read.answer, match, lineups).length > 0;
}

function missingLanes({ laneCount = Infinity }: LeagueNight, { lanes }: Match): number[] {
  return lanes.filter((lane) => lane > laneCount);
}

interface CardProps {
  readonly night: LeagueNight;
  readonly match: Match;
  readonly starter: MatchStarter;
}

function MatchCard({ night, match, starter }: CardProps) {
  const title = matchTitle(night.league, match);
  return (
    <li class="card night-match" aria-label={title}>
      <div>
        <h2>{title}</h2>
        {match.lanes.length > 0 && <p class="quiet">Scheduled on {lanesInWords(match.lanes)}</p>}
      </div>
      {match.gameId ? (
        <StartedMatch night={night} match={match} firstId={match.gameId} />
      ) : (
        <WaitingMatch night={night} match={match} starter={starter} />
      )}
    </li>
  );
}

function WaitingMatch({ night, match, starter: { outcomes, start, recordsDay, setRecordsDay } }: CardProps) {
  const lineups = lineupsAtStart(night, match);
  const outcome = outcomes[matchKey(match)];
  const isOnLanes = night.league.atAlley && match.lanes.length > 0;
  const text = isOnLanes ? `Start on ${lanesInWords(match.lanes)}` : "Start, to score on a phone";
  const missing = missingLanes(night, match);
  const { alley } = useOpenedLeague();
  const isBusy = outcome instanceof PinfallError && outcome.code === "lane-busy";
  if (missing.length > 0)
    return (
      <>
        <MatchLineups night={night} match={match} lineups={lineups} game={1} />
        <p class="banner">The alley has no {lanesInWords(missing)}, so this match cannot start.</p>
        <LinkButton kind="button strong" address={ADDRESSES.secretaryTab(night.league.id, "schedule")}>
          Change its lanes
        </LinkButton>
      </>
    );
  return (
    <>
      <MatchLineups night={night} match={match} lineups={lineups} game={1} />
      {outcome instanceof Error && <p class="failure">{whyNotStarted(outcome)}</p>}
      {isBusy &&
        (alley ? (
          <TakingLanes
            alley={alley}
            leagueId={night.league.id}
            lanes={match.lanes}
            onTake={(displacing) => start([match], displacing)}
          />
        ) : (
          <p class="quiet">Only the front desk can take a lane from a party or a booking.</p>
        ))}
      {isOffItsDay(night, match) && <DayOffer checked={recordsDay} onChange={setRecordsDay} />}
      {withUnsaved(lineups, night.unsaved).some(({ lines }) => lines.length > 0) && (
        <Button kind="button strong" off={outcome === "starting"} onPress={() => start([match])}>
          {outcome === "starting" ? "Starting…" : text}
        </Button>
      )}
    </>
  );
}

/**
 * Starts matches one after another. Trying again is safe, because the server starts a match only once, whoever
 * asks.
 */
function useMatchStarter(night: LeagueNight): MatchStarter {
  const { client } = useDevice();
  const { alley } = useOpenedLeague();
  const [outcomes, setOutcomes] = useState<Outcomes>({});
  const [recordsDay, setRecordsDay] = useState(true);
  const keys = useRef(new Map<string, string | undefined>()).current;
  const note = (match: Match, outcome?: Outcomes[string]) =>
    setOutcomes((before) => ({ ...before, [matchKey(match)]: outcome }));
  const start = async (matches: readonly Match[], displacing?: readonly string[]) => {
    // A clerk who is also the secretary runs the league with its own token, which can displace nobody.
    const ticket = displacing && alley ? { ...night.ticket, token: alley.token } : night.ticket;
    for (const match of matches) note(match, "starting");
    // The week is read afresh, because another desk may have started a match or changed its lineups since the
    // last poll.
    const week = client.leagues.getWeek(night.league.id, night.week);
    const failures = new Map<Match, Error>();
    for (const match of matches)
      await week
        .then((now) => startOne(client, { ...night, ticket }, now, match, { keys, displacing, recordsDay }))
        .catch((failure: Error) => failures.set(match, failure));
    await night.read.refresh();
    for (const match of matches) note(match, failures.get(match));
  };
  return { outcomes, start, recordsDay, setRecordsDay };
}

interface StartOptions {
  /**
   * The idempotency key of each request that got no answer, by the request's text, so that a retry of the same
   * request has the same key.
   */
  readonly keys: Map<string, string | undefined>;
  readonly displacing?: readonly string[];
  readonly recordsDay: boolean;
}

// Starts the `shown` match, unless `week` shows that it has started. The user's lineup changes are saved first, so
// that they cannot wipe another device's. So is the day, because the game's handicaps depend on it.
async function startOne(
  client: PinfallClient,
  night: LeagueNight,
  week: Week,
  shown: Match,
  options: StartOptions,
): Promise<void> {
  const { ticket, unsaved } = night;
  const match = findMatch(week, shown);
  if (match.gameId) return;
  const changes = changesTo(lineupsAtStart(night, shown), unsaved);
  if (changes.length > 0) await saveLineups(client, ticket, week, shown, changes);
  const lineups = withUnsaved(lineupsAtStart(night, match), unsaved);
  const offDay = options.recordsDay ? teamsOffTheirDay(week, match, lineups) : [];
  const dated = await setDays(client, ticket, week, offDay, today);
  const dayBefore = (team: number) => offDay.find((side) => side.team === team)?.entered?.bowledOn;
  await sendStart(client, night, match, options).catch(async (failure: Error) => {
    if (isSurelyNotStarted(failure)) await setDays(client, ticket, week, dated, dayBefore);
    throw failure;
  });
}

function sendStart(
  client: PinfallClient,
  night: LeagueNight,
  match: Match & { readonly number: number },
  { keys, displacing }: StartOptions,
): Promise<unknown> {
  const lineups = lineupsOfTeamsAhead(night, match).flatMap(({ team, lines }) =>
    night.unsaved.edited[team] ? [] : { team, lines },
  );
  const request = JSON.stringify([match.number, lineups, displacing]);
  return sendSaved<string | undefined, unknown>({
    slot: { get: () => keys.get(request), set: (key) => keys.set(request, key) },
    request: client.secretKey(),
    send: (key) =>
      client.leagues.startMatch(night.ticket, { week: night.week, match: match.number }, lineups, {
        key,
        displacing,
      }),
  });
}

function isSurelyNotStarted(failure: Error): boolean {
  return failure instanceof PinfallError && !isUnanswered(failure) && failure.code !== "already-started";
}

function matchTitle(league: League, { teams }: Match): string {
  return matchInWords(teams.map(({ team }) => teamName(league, team)));
}

function whyNotStarted(failure: Error): string {
  const code = failure instanceof PinfallError && failure.code;
  if (code === "lane-busy") return `${failure.message} A match's lanes are changed in the schedule.`;
  if (code === "stale-version") return "Another device has just changed this match's scores. Try again.";
  if (code === "throttled") return "Too many games are being started just now. Try again in a moment.";
  return isUnanswered(failure)
    ? `${failureInWords(failure)} A match never starts twice.`
    : failureInWords(failure);
}
