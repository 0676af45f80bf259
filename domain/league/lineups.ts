// Who stands where for a game of a match, and the players and the fixture that this makes on the lanes.

import type { BowlingEvent, GameState, Player, Setup } from "../bowling/game.ts";
import { MAX_HANDICAP } from "../bowling/profile.ts";
import { carriedOver, isMembersSeat, seatOfMember, withSeats } from "../bowling/series.ts";
import { judgePlayers } from "../bowling/setup.ts";
import type { Side } from "../bowling/sides.ts";
import type { Fixture, FixtureLine } from "../bowling/teams.ts";
import { allow, mapRulings, type Ruling, refuse } from "../ruling.ts";
import { pinsFor } from "./absences.ts";
import { givesBowlersHandicap, teamHandicap } from "./averages.ts";
import type { League } from "./league.ts";
import { type AverageOf, type LineGame, rateGame, sumOfAverages } from "./match.ts";
import { firstRepeated, impossible, type LineScores } from "./scores.ts";

export interface Place {
  readonly member?: number;
  readonly blind?: boolean;
  readonly vacant?: boolean;
}

export interface NewLineup {
  readonly team: number;
  /** None for a team that does not bowl tonight, as when it has bowled ahead. @default the roster */
  readonly lines?: readonly Place[];
}

export interface Lineup extends Required<NewLineup> {
  /** Tells a lineup that the desk gave later from one that it gave earlier. */
  readonly revision: number;
}

/** What is known of a match when one of its games is lined up. */
export interface MatchNight {
  readonly id: string;
  readonly league: League;
  readonly week: number;
  readonly averageOf: AverageOf;
  /** What the secretary has entered for a team, whose overrulings hold on the lanes too. */
  readonly enteredFor: (team: number) => readonly LineScores[];
}

type LinedUp = Pick<Setup, "players"> & { readonly league: Fixture };

/** Guarantees the team's first members in order, and a vacancy for each place that is left. */
export function rosterLineup({ rules, members }: League, team: number): Place[] {
  const roster = members.filter((member) => member.team === team);
  return Array.from({ length: rules.teamSize }, (_, place) => {
    const member = roster[place]?.number;
    return member === undefined ? { vacant: true } : { member };
  });
}

/** Guarantees the lineups of a match that has not started: those in `given`, and else the rosters. */
export function lineupsBefore(
  league: League,
  teams: readonly number[],
  given: readonly Lineup[] = [],
): Lineup[] {
  return teams.map(
    (team) =>
      given.find((lineup) => lineup.team === team) ?? { team, lines: rosterLineup(league, team), revision: 0 },
  );
}

/** Needs a lineup for each team of the match. Guarantees them with `asked` as `revision`, and somebody to bowl. */
export function judgeLineups(
  league: League,
  present: readonly Lineup[],
  asked: readonly NewLineup[],
  revision: number,
): Ruling<readonly Lineup[]> {
  const stranger = asked.find(({ team }) => !present.some((lineup) => lineup.team === team));
  if (stranger) return impossible(`Team ${stranger.team} is not in this match.`);
  if (firstRepeated(asked.map(({ team }) => team))) return impossible("A team is given two lineups.");
  const lineups = present.map((lineup) => {
    const given = asked.find(({ team }) => team === lineup.team);
    return given ? { ...given, lines: given.lines ?? rosterLineup(league, given.team), revision } : lineup;
  });
  const judged = mapRulings(lineups, (lineup) => judgeLineup(league, lineup));
  if (!judged.ok) return judged;
  const places = lineups.flatMap(({ lines }) => lines);
  const twice = firstRepeated(places.map(({ member }) => member));
  if (twice) return impossible(`${league.members[twice - 1]?.name} is in the match twice.`);
  return places.some(bowls)
    ? allow(lineups)
    : impossible("Nobody in these lineups bowls. Enter the blinds as scores.");
}

/** Needs legal lineups. Guarantees a series in pair order, in which the first team starts on the left. */
export function judgeMatchSetup(night: MatchNight, lineups: readonly Lineup[]): Ruling<Setup> {
  return ifTheyFit({ ...lineUp(night, lineups, 1, []), order: "pair", maxGames: night.league.rules.games });
}

/** Needs the set-up that `judgeNext` gave after a game of the match. Guarantees it with `lineups`, and its guests last. */
export function judgeNextInMatch(night: MatchNight, lineups: readonly Lineup[], next: Setup): Ruling<Setup> {
  return ifTheyFit({ ...next, ...lineUp(night, lineups, next.series?.number ?? 1, next.players) });
}

/** Guarantees an event that puts `lineups` into a game, before its guests, unless its first ball has been bowled. */
export function decideLineups(
  night: MatchNight,
  lineups: readonly Lineup[],
  game: GameState,
): Ruling<BowlingEvent> {
  if (hasBegun(game)) return refuse("has-scores", "This game has begun, so its lineups cannot change.");
  return ifTheyFit({ type: "lineups", ...lineUp(night, lineups, game.series?.number ?? 1, game.players) });
}

/** True once anybody in the game has a ball or a total. */
export function hasBegun({ players }: Pick<Setup, "players">): boolean {
  return players.some(({ line, total }) => total !== undefined || line.some((frame) => frame.length > 0));
}

function judgeLineup({ rules, members }: League, lineup: Lineup): Ruling<unknown> {
  const { team, lines } = lineup;
  if (lines.length !== rules.teamSize && lines.length > 0)
    return impossible(`A lineup has ${rules.teamSize} lines, and team ${team}'s has ${lines.length}.`);
  return mapRulings(lines, ({ member, blind, vacant }, place) => {
    const where = `Line ${place + 1} of team ${team}`;
    if (vacant && !blind && member === undefined) return allow(member);
    if (vacant || member === undefined) return impossible(`${where} has either a member, or "vacant": true.`);
    return members[member - 1]
      ? allow(member)
      : impossible(`${where} names member ${member}, who is not in the league.`);
  });
}

// Whoever is among the `earlier` players stays as they were, so a handicap is the same all night. Guests come last.
function lineUp(
  night: MatchNight,
  lineups: readonly Lineup[],
  game: number,
  earlier: readonly Player[],
): LinedUp {
  const { id, league, week } = night;
  const rated = lineups.map((lineup) => ratedPlaces(night, lineup));
  const players = rated.flatMap((places, side) =>
    places
      .filter(bowls)
      .map((place) => playerIn(league, place, (side + game) % 2 === 1 ? "left" : "right", earlier)),
  );
  const teams = lineups.map(({ team, revision }, side) => {
    const own = rated[side] ?? [];
    const opposite = rated[1 - side] ?? [];
    const handicap = own.length > 0 && teamHandicap(league.rules, sumOfAverages(own), sumOfAverages(opposite));
    const lines = own.map((place) => fixtureLine(league, place, players));
    return { team, name: league.teams[team - 1]?.name ?? "", handicap: handicap || undefined, revision, lines };
  });
  const guests = withSeats(earlier, game).filter(({ seat }) => !isMembersSeat(seat));
  const { legalLineup } = league.rules;
  return {
    players: [...players, ...guests],
    league: { id, week, legalLineup: legalLineup > 1 ? legalLineup : undefined, teams },
  };
}

function ratedPlaces({ league, averageOf, enteredFor }: MatchNight, { team, lines }: Lineup): LineGame[] {
  return lines.map((place, index) => {
    const { member } = place;
    const entered = enteredFor(team)[index];
    const isTheirs = entered && (entered.member ?? member) === member;
    return rateGame(league, isTheirs ? { ...entered, member } : { member }, place, averageOf);
  });
}

function playerIn(league: League, place: LineGame, startsOn: Side, earlier: readonly Player[]): Player {
  const { name = "", bowlerId: regular } = league.members[(place.member ?? 0) - 1] ?? {};
  const seat = seatOfMember(place.member ?? 0);
  // A game takes no negative handicap. The league still counts one that its secretary has given.
  const handicap = Math.min(Math.max(place.handicap, 0), MAX_HANDICAP);
  const fresh = {
    name,
    handicap: givesBowlersHandicap(league.rules) || handicap > 0 ? handicap : undefined,
    regular,
  };
  const carried = earlier.find((player) => player.seat === seat);
  return { line: [], ...(carried ?? fresh), seat, startsOn, withdrawn: undefined, ended: undefined };
}

function fixtureLine({ rules, members }: League, place: LineGame, players: readonly Player[]): FixtureLine {
  const { member, average, handicap, vacant } = place;
  const absent = pinsFor(rules, { vacant, blind: !vacant }, average) ?? 0;
  if (!bowls(place)) return { member, name: members[(member ?? 0) - 1]?.name, handicap, absent };
  return { member, player: players.findIndex(({ seat }) => seat === seatOfMember(member ?? 0)) + 1, absent };
}

function bowls({ blind, vacant }: Place): boolean {
  return !blind && !vacant;
}

function ifTheyFit<const Game extends Pick<Setup, "players">>(game: Game): Ruling<Game> {
  const players = judgePlayers(game.players);
  return players.ok ? allow(game) : players;
}

// The next game of a match, as far as the game before it can tell.

type Attendance = Pick<Player, "withdrawn" | "ended">;

/**
 * Guarantees each team's lineup from `game` on: the one in `given` if the game has not had it yet, and else the game's
 * own, with a blind for whoever was withdrawn by hand. If that leaves nobody to bowl, they all bowl on.
 */
export function lineupsAfter(
  game: { readonly league?: Fixture; readonly players: readonly Attendance[] },
  given: readonly Lineup[] = [],
): Lineup[] {
  const hasLeft = ({ withdrawn, ended }: Attendance): boolean => withdrawn === true && !ended;
  const haveAllLeft = game.players.every(hasLeft);
  const placeAfter = ({ member, player = 0 }: FixtureLine): Place => {
    if (member === undefined) return { vacant: true };
    const attendance = game.players[player - 1];
    return attendance && (haveAllLeft || !hasLeft(attendance)) ? { member } : { member, blind: true };
  };
  return (game.league?.teams ?? []).map(({ team, revision, lines }) => {
    const later = given.find((lineup) => lineup.team === team && lineup.revision > revision);
    return later ?? { team, revision, lines: lines.map(placeAfter) };
  });
}

/**
 * Needs the set-up that `judgeNext` gave after `game`. Guarantees it with the teams that it has unless the desk gives
 * other lineups. Outside a league it is unchanged.
 */
export function withSameTeams(game: GameState, next: Setup): Setup {
  const { league } = game;
  if (!league) return next;
  const places = lineupsAfter(game).flatMap(({ lines }) => lines);
  const lines = league.teams.flatMap((team) => team.lines);
  const staying = lines.flatMap(({ player = 0 }, at) =>
    places[at]?.blind ? [] : (game.players[player - 1] ?? []),
  );
  const lineAfter = ({ player = 0, ...line }: FixtureLine): FixtureLine => {
    const bowler = game.players[player - 1];
    if (!bowler) return line;
    const number = staying.indexOf(bowler) + 1;
    return number
      ? { ...line, player: number }
      : { ...line, name: bowler.name, handicap: bowler.handicap ?? 0 };
  };
  return {
    ...next,
    players: [...staying.map(carriedOver), ...next.players.filter(({ seat }) => !isMembersSeat(seat))],
    league: { ...league, teams: league.teams.map((team) => ({ ...team, lines: team.lines.map(lineAfter) })) },
  };
}
