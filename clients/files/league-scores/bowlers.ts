// Reads each row of a table of scores as one bowler's night: the member, the week, the team if the file gives
// it, and the games.

import { scoringOf } from "../../../domain/bowling/scoring.ts";
import { type League, type LeagueRules, MAX_TEAM_SIZE, type Member } from "../../../domain/league/league.ts";
import { rulesIn } from "../../../domain/league/past.ts";
import { type GameScore, isGap } from "../../../domain/league/scores.ts";
import { allow, mapRulings, type Ruling, refuse } from "../../../domain/ruling.ts";
import { isLabel } from "../layouts/body.ts";
import { type Report, shortened } from "../messages.ts";
import { absenceIn, isScore, readScore } from "./cells.ts";
import { absenceNamed, hasName, isMemberName, type LeagueNames, withoutRemark } from "./league-names.ts";
import type { ScoreRow } from "./table.ts";
import { type WeekReader, weekNamedIn, weekReader } from "./weeks.ts";

const TEAM_ROW = /^(team(['’]s points)?|won)$/i;
const ALL_NIGHT = /^(absent|absentee|blind|vacant|vacancy)$/i;

export interface BowlerNight {
  readonly row: ScoreRow;
  readonly week: number;
  /** The team's number, if the row or a title above it names a team. */
  readonly team?: number;
  /** With the team that they had in that week. Undefined for a vacancy. */
  readonly member?: Member;
  /** One score for each game of the night. A row that holds a single game has it first, whatever its number. */
  readonly games: readonly GameScore[];
}

/** The week and the team that the title rows above a row have named. */
type Section = Pick<BowlerNight, "week" | "team">;

interface Context extends LeagueNames {
  readonly league: League;
  readonly readWeek: WeekReader;
  readonly noteSpelling: (line: number, written: string, member: Member) => void;
}

/**
 * Returns a night for each bowler's row of one panel, and adds any faults to `report`. `week` is used for rows that
 * name no week. Title rows, rows of sums and rows with no scores are skipped.
 */
export function bowlersIn(
  all: readonly ScoreRow[],
  { league, names, week }: { league: League; names: LeagueNames; week: number },
  report: Report,
): BowlerNight[] {
  const rows = all.filter((_, index) => !isNobodys(all, index, { ...names, league }, report));
  const readWeek = weekReader(
    rows.filter(({ title }) => title === undefined),
    league,
  );
  const context = { ...names, league, readWeek, noteSpelling: spellingNoter(report) };
  let section: Section = { week };
  return rows.flatMap((row) => {
    if (row.title === undefined || isMemberName(names, row.name) || absenceNamed(row.name))
      return nightOn(row, section, context, report);
    section = sectionUnder(row, section, names);
    return [];
  });
}

// If tables stand side by side, one title may give the week for them all.
function sectionUnder({ title = "", wholeTitle }: ScoreRow, above: Section, names: LeagueNames): Section {
  const [team, namesake] = title ? names.teamsNamed(title) : [];
  const week = weekNamedIn(title) ?? weekNamedIn(wholeTitle) ?? above.week;
  return { week, team: namesake ? undefined : (team ?? above.team) };
}

function nightOn(row: ScoreRow, section: Section, context: Context, report: Report): BowlerNight[] {
  const hasNoScores = row.title !== undefined && !row.absence && !absenceNamed(row.name);
  const bowler = hasNoScores ? undefined : readBowler(row, section, context);
  if (bowler && !bowler.ok) report.faults.add(row.line, bowler.detail);
  else if (bowler?.value.games.some((game) => !isGap(game))) return [bowler.value];
  else report.warnings.add(row.line, `${shortened(row.name)} has no scores.`);
  return [];
}

// True for a row that has something in the games' columns and is no bowler's: a team's sums, or a worded footer.
function isNobodys(
  rows: readonly ScoreRow[],
  index: number,
  names: LeagueNames & Pick<Context, "league">,
  report: Report,
): boolean {
  const row = rows[index];
  if (!row || row.title !== undefined) return false;
  if (row.game && isLabel(row.game)) return true;
  if (isMemberName(names, row.name) || absenceNamed(row.name)) return false;
  if (
    !row.name &&
    ([row.team, row.week, row.date].some(isLabel) || addsUpThoseAbove(rows, index, names.league))
  )
    return true;
  if (row.name && (isLabel(row.name) || TEAM_ROW.test(row.name) || names.teamsNamed(row.name)[0])) return true;
  const isWords = !row.games.some((cell) => /\w/.test(cell) && isScore(cell));
  if (isWords) report.warnings.add(row.line, "This has no bowler and no scores, and is left out.");
  return isWords;
}

function addsUpThoseAbove(rows: readonly ScoreRow[], index: number, { rules }: League): boolean {
  const sums = rows[index]?.games.map(Number) ?? [];
  if (sums.some((pins) => pins > scoringOf(rules).perfectGame)) return true;
  const above = rows.slice(Math.max(0, index - 2 * MAX_TEAM_SIZE), index).reverse();
  return above.some(({ games }, place) => {
    for (const [game, pins] of sums.entries()) sums[game] = pins - Number(/\d+/.exec(games[game] ?? "") ?? 0);
    return place > 0 && sums.every((pins) => pins === 0);
  });
}

function readBowler(row: ScoreRow, section: Section, context: Context): Ruling<BowlerNight> {
  const week = context.readWeek(row, section.week);
  if (!week.ok) return week;
  const [named, namesake] = row.team ? context.teamsNamed(row.team) : [];
  if (namesake) return fault(`Several teams are called ${shortened(row.team)}. Give the team's number.`);
  if (row.team && !named) return fault(`The league has no team ${shortened(row.team)}.`);
  const team = named ?? section.team;
  const absence =
    (context.membersNamed(row.name).length > 0 ? undefined : absenceNamed(row.name)) ?? row.absence;
  const games = readGames(row, absence, rulesIn(context.league, week.value));
  if (!games.ok) return games;
  const isVacancy = games.value.every((game) => game.vacant || isGap(game)) && (absence?.vacant || !row.name);
  const member = isVacancy ? allow(undefined) : readMember(row, { week: week.value, team }, context);
  return member.ok ? allow({ row, week: week.value, team, member: member.value, games: games.value }) : member;
}

// Returns the row's score for each game of the night. If the row is marked absent, as in "Bo (absent),140,140", the
// games are read as blinds: the numbers are what the blind was worth, not games that Bo bowled.
function readGames(
  row: ScoreRow,
  marked: GameScore | undefined,
  rules: LeagueRules,
): Ruling<readonly GameScore[]> {
  const count = row.game === undefined ? rules.games : 1;
  const cells = Array.from(
    { length: Math.max(rules.games, row.games.length) },
    (_, game) => row.games[game] ?? "",
  );
  if (marked?.blind && new Set(cells.filter((cell) => /^\d+$/.test(cell))).size > 1)
    return fault("This row is marked absent, but its scores differ. Write B for each game that was a blind.");
  const [first = "", ...others] = cells;
  // A cell that is merged across the night's games is saved in the first of them.
  const absence = marked ?? (ALL_NIGHT.test(first) && !others.some(Boolean) ? absenceIn(first) : undefined);
  const isAllNight = !(marked ? cells : others).some(Boolean);
  const scores = mapRulings(cells, (cell, game) =>
    absence && (cell || (isAllNight && game < count)) ? allow(absence) : readScore(cell, rules.scoring),
  );
  if (!scores.ok) return scores;
  const extra = scores.value.findLastIndex((score) => !isGap(score)) + 1;
  if (extra > rules.games) return fault(`There is a game ${extra}, and the league bowls ${rules.games}.`);
  return allow(scores.value.slice(0, rules.games));
}

// Returns the member that the row names. Among members with similar names, being in the league that week decides
// first, then the row's team, and then the exact spelling.
// Suppose that a program drops accents, and the league has a Zoe and a Zoë: the "Zoe"
// on Zoë's team is Zoë.
function readMember(row: ScoreRow, { week, team }: Section, context: Context): Ruling<Member> {
  const { membersNamed, noteSpelling } = context;
  const name = membersNamed(row.name).length > 0 ? row.name : withoutRemark(row.name);
  const named = namedInWeek(name, week, context);
  const onTeam = named.filter((each) => team && each.team === team);
  const candidates = onTeam.length > 0 ? onTeam : named;
  const [member, namesake] =
    candidates.length > 1 ? candidates.filter((each) => hasName(each, name)) : candidates;
  if (member && !namesake) {
    noteSpelling(row.line, name, member);
    return allow(member);
  }
  if (!name) return fault("These scores have no name.");
  if (named.length > 1)
    return fault(
      `${named.length} members are called ${shortened(name)}. Give the team, or type these in the grid.`,
    );
  if (absenceIn(name)?.blind) return fault("A blind needs the name of whoever was absent.");
  return fault(
    `Nobody in the league is called ${shortened(name)}. Mend the name, or add them to the league first.`,
  );
}

// Somebody who had left, or had not joined yet, may still have bowled that week, as a substitute does.
function namedInWeek(name: string, week: number, { membersNamed, membersOfWeek }: LeagueNames): Member[] {
  const named = membersNamed(name);
  const present = named.flatMap(({ number }) => membersOfWeek(week).get(number) ?? []);
  return present.length > 0 ? present : named.map((member) => ({ ...member, team: undefined }));
}

/**
 * Returns a function that warns when a row is given to a member whose name is only similar to the row's. The secretary
 * sees the warning before anything is saved. Each spelling is reported once for each member.
 */
function spellingNoter(report: Report): Context["noteSpelling"] {
  const seen = new Set<string>();
  return (line, written, member) => {
    const pair = `${member.number} ${written}`;
    if (!seen.has(pair) && !hasName(member, written))
      report.warnings.add(line, `${shortened(written)} is read as ${member.name}.`);
    seen.add(pair);
  };
}

function fault(detail: string): Ruling<never> {
  return refuse("invalid-request", detail);
}
