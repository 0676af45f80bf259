// A week's scores in one grid, reckoned as they are typed.

import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { averagesFrom, pairingsOf, type Records, reckonWeek } from "../../../../domain/league/season.ts";
import type { League, LeagueTicket, Week } from "../../../client/index.ts";
import { Pending } from "../../shared/cache.tsx";
import { isUnanswered } from "../../shared/controls/attempt.tsx";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { useDevice } from "../../shared/device.ts";
import { usePolled } from "../../shared/old-polling.ts";
import { listed } from "../../shared/words.ts";
import type { NightProps } from "../secretary/night.tsx";
import { BowlerPicker } from "./bowler-picker.tsx";
import { linesOf } from "./card.ts";
import { type Asking, cardOf, type Entry, nameOf, teamName } from "./entry.ts";
import { Keypad } from "./keypad.tsx";
import { goTo } from "./keys.ts";
import { LineRulings, TeamRulings } from "./rulings.tsx";
import { SaveBar } from "./save-bar.tsx";
import { Scorebook, sidesOf } from "./scorebook.ts";
import { TeamCard } from "./team-card.tsx";

const POLL_MS = 20_000;
const RETRY_MS = 5000;

export function NightScores({ league, ticket, week, onLeague }: NightProps) {
  const { leagues } = useDevice().client;
  const polled = usePolled(
    () => Promise.all([leagues.getWeek(league.id, week), leagues.getStandings(league.id, { to: week - 1 })]),
    POLL_MS,
    { retryMs: RETRY_MS },
  );
  if (!polled.answer) return <Pending on={polled} />;
  const [fetched, { members }] = polled.answer;
  const isOffline = isUnanswered(polled.failure);
  return (
    <>
      {!isOffline && <Pending on={polled} />}
      <Grid
        league={league}
        ticket={ticket}
        fetched={fetched}
        records={members}
        isOffline={isOffline}
        onLeague={onLeague}
      />
    </>
  );
}

interface GridProps extends Omit<NightProps, "week"> {
  readonly fetched: Week;
  /** The members' pins and games before this week. */
  readonly records: Records;
  readonly isOffline: boolean;
}

function Grid({ league, ticket, fetched, records, isOffline, onLeague }: GridProps) {
  const { leagues } = useDevice().client;
  const book = useScorebook(ticket, fetched);
  const [asking, ask] = useAsking();
  const typing = useMemo(() => ({ league, ticket, book, ask }), [league, ticket.token, book]);
  const averageOf = useMemo(() => averagesFrom(league, records), [league, records]);
  const scheduled = { ...book.week, matches: pairingsOf(book.week) };
  const { matches } = reckonWeek(league, scheduled, (team) => book.scoresOf(team), records);
  // Another device may have added a substitute. If this fails, the next poll brings it here again.
  useEffect(() => {
    if (records.length > league.members.length || namesStranger(league, book.week))
      leagues.get(league.id).then(onLeague, () => {});
  }, [book.week]);
  return (
    <div class="night-scores">
      <SaveBar entry={typing} isOffline={isOffline} />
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
            <TeamCard key={side.team} typing={typing} side={side} averageOf={averageOf} />
          ))}
        </div>
      ))}
      <Keypad typing={typing} />
      {asking && <Question entry={typing} asking={asking} onLeague={onLeague} onDone={() => ask(undefined)} />}
    </div>
  );
}

interface QuestionProps extends Pick<NightProps, "onLeague"> {
  readonly entry: Entry;
  readonly asking: Asking;
  readonly onDone: () => void;
}

function Question({ entry, asking, onLeague, onDone }: QuestionProps) {
  const { about, team, place, game } = asking;
  const { member } = linesOf(cardOf(entry, team))[place] ?? {};
  const whose = member ? `for ${nameOf(entry.league, member)}` : "in the vacant place";
  const titles = {
    bowler: `Who bowls ${whose}${game > 0 ? ` from game ${game + 1}` : ""}?`,
    line: nameOf(entry.league, member),
    team: teamName(entry.league, team),
  };
  return (
    <Dialog title={titles[about]} onClose={onDone}>
      {about === "bowler" && <BowlerPicker entry={entry} spot={asking} onLeague={onLeague} onDone={onDone} />}
      {about === "line" && <LineRulings entry={entry} spot={asking} onDone={onDone} />}
      {about === "team" && <TeamRulings entry={entry} spot={asking} onDone={onDone} />}
    </Dialog>
  );
}

/** After a question about a line, the cursor is in the box that it was about. */
function useAsking(): [Asking | undefined, (asking?: Asking) => void] {
  const [asking, ask] = useState<Asking>();
  const last = useRef<Asking>(undefined);
  useLayoutEffect(() => {
    if (!asking && last.current && last.current.about !== "team") goTo(last.current);
    last.current = asking;
  }, [asking]);
  return [asking, ask];
}

function useScorebook(ticket: LeagueTicket, fetched: Week): Scorebook {
  const device = useDevice();
  const book = useMemo(() => new Scorebook(device, ticket, fetched), [ticket.token]);
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0);
  useLayoutEffect(() => book.take(fetched), [book, fetched]);
  useLayoutEffect(() => {
    book.onChange = redraw;
    book.resend();
    const timer = setInterval(() => book.resend(), RETRY_MS);
    return () => clearInterval(timer);
  }, [book]);
  return book;
}

function namesStranger({ members }: League, week: Week): boolean {
  const lines = sidesOf(week).flatMap(({ entered, bowled }) =>
    [entered, bowled].flatMap((each) => each?.lines ?? []),
  );
  return lines.flatMap((line) => [line, ...line.games]).some(({ member = 0 }) => member > members.length);
}
