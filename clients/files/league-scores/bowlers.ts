// Reads each row of a table of scores as one bowler's night: the member, the week, the team if the file gives
// it, and the games.

import type { League, Member } from "../../../domain/league/league.ts";
import { type GameScore, isGap } from "../../../domain/league/scores.ts";
import { allow, mapRulings, type Ruling, refuse } from "../../../domain/ruling.ts";
import { DATE_ORDERS, type DateOrder, readDate } from "../dates.ts";
import { normalizeHeading } from "../headings.ts";
import { type Report, shortened } from "../messages.ts";
import { closestByName, isSimilarName, nameKey } from "../names.ts";
import { absenceIn, readScore, type ScoreRow, type ScoreTable, weekNamedIn } from "./table.ts";

const SUMS =
  /^((team|grand|game|with|sub ?totals?|totals?|sum|scratch|handicap|hdcp|hcp|points|won|pins|average) ?)+$/;
const REMARK = /^(.+?)\s*(?:\((.+)\)|\s[-–]\s(.+))$/;
const SUBSTITUTE = /^(s|sub|substitute)\.?$/i;

export interface BowlerNight {
  readonly line: number;
  readonly week: number;
  /** The team's number, if the row or a title above it names a team. */
  readonly team?: number;
  /** Undefined for a vacancy. */
  readonly member?: Member;
  /** One score for each game of the night. */
  readonly games: readonly GameScore[];
}

/** The week and the team that the title rows above a row have named. */
type Section = Pick<BowlerNight, "week" | "team">;

interface Context {
  readonly league: League;
  readonly membersNamed: (name: string) => readonly Member[];
  readonly noteSpelling: (line: number, written: string, member: Member) => void;
  /**
   * The date orders under which every date in the file is a night of the league. Both orders, if neither fits.
   */
  readonly orders: readonly DateOrder[];
  /** True if any row has a week or a date. */
  readonly isDated: boolean;
}

/**
 * Returns a night for each bowler's row, and adds any faults to `report`. `week` is used for rows that name no
 * week. Title rows, rows of sums and rows with no scores are skipped.
 */
export function bowlersIn(table: ScoreTable, league: League, week: number, report: Report): BowlerNight[] {
  const isDated = table.some((row) => row.week || row.date);
  const context = {
    league,
    membersNamed: memberFinder(league),
    noteSpelling: spellingNoter(report),
    orders: possibleDateOrders(table, league),
    isDated,
  };
  let section: Section = { week };
  return table.flatMap((row) => {
    const [team, namesake] = teamsNamed(league, row.title ?? row.name);
    const isMember = context.membersNamed(row.name).length > 0;
    if (!isMember && row.title !== undefined && !absenceNamed(row.name)) {
      section = {
        week: weekNamedIn(row.title) ?? section.week,
        team: namesake ? undefined : (team ?? section.team),
      };
      return [];
    }
    if (!isMember && (team || isSumRow(row))) return [];
    const bowler = readBowler(row, section, context);
    if (!bowler.ok) report.faults.add(row.line, bowler.detail);
    else if (bowler.value.games.every(isGap))
      report.warnings.add(row.line, `${shortened(row.name)} has no scores.`);
    else return bowler.value;
    return [];
  });
}

function isSumRow({ name, team, week, date }: ScoreRow): boolean {
  return (name ? [name] : [team, week, date]).some((label) => SUMS.test(normalizeHeading(label)));
}

function readBowler(row: ScoreRow, section: Section, context: Context): Ruling<BowlerNight> {
  const week = readWeek(row, section.week, context);
  if (!week.ok) return week;
  const [team = section.team, namesake] = row.team ? teamsNamed(context.league, row.team) : [];
  if (namesake) return fault(`Several teams are called ${shortened(row.team)}. Give the team's number.`);
  if (row.team && teamsNamed(context.league, row.team).length === 0)
    return fault(`The league has no team ${shortened(row.team)}.`);
  const absence = context.membersNamed(row.name).length > 0 ? undefined : absenceNamed(row.name);
  const games = readGames(row, absence, context.league);
  if (!games.ok) return games;
  const isVacancy = games.value.every((game) => game.vacant || isGap(game)) && (absence?.vacant || !row.name);
  const member = isVacancy ? allow(undefined) : readMember(row, team, context);
  return member.ok
    ? allow({ line: row.line, week: week.value, team, member: member.value, games: games.value })
    : member;
}

// Returns the row's score for each game of the night. If the name is marked absent, as in "Bo
// (absent),140,140", the games are read as blinds: the numbers are what the blind was worth, not games that Bo
// bowled.
function readGames(
  { games }: ScoreRow,
  absence: GameScore | undefined,
  { rules }: League,
): Ruling<readonly GameScore[]> {
  const cells = Array.from({ length: Math.max(rules.games, games.length) }, (_, game) => games[game] ?? "");
  const isAllNight = !cells.some(Boolean);
  const scores = mapRulings(cells, (cell, game) =>
    absence && (cell || (isAllNight && game < rules.games)) ? allow(absence) : readScore(cell),
  );
  if (!scores.ok) return scores;
  const extra = scores.value.findLastIndex((score) => !isGap(score)) + 1;
  if (extra > rules.games) return fault(`There is a game ${extra}, and the league bowls ${rules.games}.`);
  return allow(scores.value.slice(0, rules.games));
}

// Returns the member that the row names. Among members with similar names, the row's team decides first, and
// then the exact spelling. Suppose that a program drops accents, and the league has a Zoe and a Zoë: the "Zoe"
// on Zoë's team is Zoë.
function readMember(
  row: ScoreRow,
  team: number | undefined,
  { membersNamed, noteSpelling }: Context,
): Ruling<Member> {
  const name = membersNamed(row.name).length > 0 ? row.name : withoutRemark(row.name);
  const named = membersNamed(name);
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

// Returns the number of the row's week, or `otherwise` if the file has no weeks or dates. A week's number takes
// priority over a date on the same row, because a team may bowl a week's games early or late.
function readWeek(
  { week, date }: ScoreRow,
  otherwise: number,
  { league, orders, isDated }: Context,
): Ruling<number> {
  if (!week && !date && isDated) return fault("This row has no week or date, though others do.");
  if (week || !date) {
    const number = week ? (weekNamedIn(week) ?? Number(week)) : otherwise;
    const isScheduled = league.schedule.some((each) => each.number === number);
    return isScheduled
      ? allow(number)
      : fault(`The schedule has no week ${shortened(week || String(number))}.`);
  }
  const [number, another] = new Set(orders.flatMap((order) => weeksOn(league, date, order)));
  if (another) return fault(`${shortened(date)} may be week ${number} or week ${another}. Add a Week column.`);
  if (number) return allow(number);
  const day = readDate(date, "dmy").ok ? readDate(date, "dmy") : readDate(date);
  return day.ok ? fault(`The league does not bowl on ${shortened(date)}. Add a Week column.`) : day;
}

function possibleDateOrders(table: ScoreTable, league: League): readonly DateOrder[] {
  const dates = [
    ...new Set(table.flatMap((row) => (row.date && row.title === undefined && !isSumRow(row) ? row.date : []))),
  ];
  const fitting = DATE_ORDERS.filter((order) => dates.every((date) => weeksOn(league, date, order).length > 0));
  return fitting.length > 0 ? fitting : DATE_ORDERS;
}

// Returns the numbers of the weeks that are scheduled on `date`. Any time is dropped first, so that the day
// stays as it was written: 8 pm in California is already the next day in UTC.
function weeksOn({ schedule }: League, date: string, order: DateOrder): number[] {
  const day = readDate(date.replace(/T\d.*/, ""), order);
  return schedule.flatMap((week) => (day.ok && day.value.startsWith(week.date) ? week.number : []));
}

/** Returns the numbers of the teams that match, by name or else in the form "3", "Team 3" or "3 - Turkeys". */
function teamsNamed({ teams }: League, written: string): number[] {
  const named = closestByName(teams, written);
  const [, number, rest] = /^(?:team ?)?(?:no )?(\d+)(?: (.+))?$/.exec(normalizeHeading(written)) ?? [];
  const numbered = teams.filter(
    (team) => team.number === Number(number) && isSimilarName(team.name, rest ?? team.name),
  );
  return (named.length > 0 ? named : numbered).map((team) => team.number);
}

/**
 * Returns a function that finds the members whose names are the same as a written name, or similar to it. "Lee,
 * Ann" finds Ann Lee, and the reverse. Results are cached, because a season's file has each name many times.
 */
function memberFinder({ members }: League): Context["membersNamed"] {
  const known = new Map<string, readonly Member[]>();
  const find = (written: string): Member[] => {
    const same = members.filter(({ name }) => isSimilarName(name, written));
    return same.length > 0
      ? same
      : members.filter(({ name }) => isSimilarName(firstNameFirst(name), firstNameFirst(written)));
  };
  return (written) => {
    if (!known.has(written)) known.set(written, find(written));
    return known.get(written) ?? [];
  };
}

function hasName({ name }: Member, written: string): boolean {
  return nameKey(firstNameFirst(name)) === nameKey(firstNameFirst(written));
}

function firstNameFirst(name: string): string {
  return name.replace(/^([^,]+),(.+)$/, "$2 $1");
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

/** Returns the blind or vacancy in a name such as "Vacant", "Ann (blind)" or "Blind - Ann". */
function absenceNamed(written: string): GameScore | undefined {
  return partsOf(written).map(absenceIn).find(Boolean);
}

// Removes a remark such as "(sub)" or "- blind" from a name. Any other text in brackets is kept as part of the name.
function withoutRemark(written: string): string {
  const [name = written, other] = partsOf(written).filter((part) => !absenceIn(part) && !SUBSTITUTE.test(part));
  return other ? written : name;
}

function partsOf(written: string): string[] {
  return REMARK.exec(written)?.slice(1).filter(Boolean) ?? [written];
}

function fault(detail: string): Ruling<never> {
  return refuse("invalid-request", detail);
}
