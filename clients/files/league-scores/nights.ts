// Makes one night of each bowler's rows: it gathers the rows of a file that has one for each game, drops a row that
// is there twice, and checks the games against the file's own sums.

import type { League } from "../../../domain/league/league.ts";
import { rulesIn } from "../../../domain/league/past.ts";
import { type GameScore, isGap } from "../../../domain/league/scores.ts";
import { type Report, shortened } from "../messages.ts";
import type { BowlerNight } from "./bowlers.ts";
import { type Figures, judgeSums } from "./sums.ts";

const GAME_NUMBER = /^(?:g|gm|game|string)? ?#?(\d+)$/i;

/** Returns the nights in the order of their first rows. */
export function nightsOf(rows: readonly BowlerNight[], league: League, report: Report): BowlerNight[] {
  const groups = new Map<string, [BowlerNight, ...BowlerNight[]]>();
  const vacancies = new Map<string, number>();
  for (const [index, bowler] of rows.entries()) {
    const night = `${bowler.week} ${bowler.team ?? bowler.member?.team}`;
    const key = `${night} ${bowler.member?.number ?? vacancyOf(bowler, index, vacancies)}`;
    if (!groups.get(key)?.push(bowler)) groups.set(key, [bowler]);
  }
  return [...groups.values()].map((group) =>
    group[0].row.game === undefined ? wholeNight(group, league, report) : gatheredNight(group, league, report),
  );
}

// A team may have several vacancies. With a row for each game, the second vacant row for game 1 is on the same line
// as the second for game 2.
function vacancyOf({ row, week, team }: BowlerNight, index: number, seen: Map<string, number>): string {
  if (row.game === undefined) return `row ${index}`;
  const key = `${week} ${team} ${row.game}`;
  const count = seen.get(key) ?? 0;
  seen.set(key, count + 1);
  return row.game ? `vacancy ${count}` : "vacancy";
}

function wholeNight(
  [first, ...others]: [BowlerNight, ...BowlerNight[]],
  league: League,
  report: Report,
): BowlerNight {
  for (const other of others) reportRepeat(other, first, `two rows for ${whose(first, league)}`, report);
  return checked(first, first.row.figures, report);
}

function gatheredNight(rows: [BowlerNight, ...BowlerNight[]], league: League, report: Report): BowlerNight {
  const { games: count } = rulesIn(league, rows[0].week);
  const byGame: (BowlerNight | undefined)[] = Array.from({ length: count });
  if (!rows[0].row.game && rows.length !== count) {
    const fault = `The league bowls ${count} games, and it is not clear which this is. Give each row its game's number.`;
    report.faults.add(rows[0].row.line, fault);
    return rows[0];
  }
  for (const [index, bowler] of rows.entries())
    place(bowler, rows[0].row.game ? undefined : index + 1, byGame, report);
  const games = byGame.map((bowler): GameScore => {
    const figures = bowler?.row.figures;
    return (bowler && checked(bowler, figures && { ...figures, series: [] }, report).games[0]) ?? {};
  });
  // The series may be on every row, on the last, or be a running total.
  const series = rows
    .flatMap(({ row }) => row.figures?.series ?? [])
    .sort((one, other) => other.pins - one.pins);
  return checked({ ...rows[0], games }, { series: series.slice(0, 1), totals: [], handicaps: [] }, report);
}

// `order` is the row's place among the bowler's rows, in a file that does not number the games.
function place(
  bowler: BowlerNight,
  order: number | undefined,
  byGame: (BowlerNight | undefined)[],
  report: Report,
): void {
  const { line, game = "" } = bowler.row;
  const number = order ?? Number(GAME_NUMBER.exec(game)?.[1]);
  const earlier = byGame[number - 1];
  if (!number)
    report.faults.add(
      line,
      game ? `${shortened(game)} is not a game's number.` : "This row has no game's number.",
    );
  else if (number > byGame.length)
    report.faults.add(line, `There is a game ${number}, and the league bowls ${byGame.length}.`);
  else if (earlier)
    reportRepeat(bowler, earlier, `two scores for game ${number} in week ${bowler.week}`, report);
  else byGame[number - 1] = bowler;
}

function reportRepeat(again: BowlerNight, first: BowlerNight, repeat: string, report: Report): void {
  if (JSON.stringify(again.games) === JSON.stringify(first.games))
    report.warnings.add(again.row.line, `This repeats line ${first.row.line}, and is counted once.`);
  else
    report.faults.add(
      again.row.line,
      `${again.member?.name} has ${repeat}. The other is on line ${first.row.line}.`,
    );
}

function whose({ team, member, week }: BowlerNight, { teams }: League): string {
  const name = teams[(team ?? member?.team ?? 0) - 1]?.name;
  return name ? `${name} in week ${week}` : `week ${week}`;
}

function checked(bowler: BowlerNight, figures: Figures | undefined, report: Report): BowlerNight {
  const { row, member } = bowler;
  const games = judgeSums(bowler.games, figures);
  if (!games.ok) report.faults.add(row.line, games.detail);
  else if (games.value !== bowler.games)
    report.warnings.add(row.line, `${member?.name} has a scratch series of 0, so these games are blinds.`);
  else if (areAllAlike(games.value))
    report.warnings.add(
      row.line,
      `${member?.name} has the same score in every game. If they were blinds, write B.`,
    );
  return games.ok ? { ...bowler, games: games.value } : bowler;
}

// Two equal games are common enough, but three are more often a blind's.
function areAllAlike(games: readonly GameScore[]): boolean {
  return (
    games.length > 2 && games.every((game) => !isGap(game) && game.total && game.total === games[0]?.total)
  );
}
