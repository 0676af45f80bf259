// The teams' lineups for each game of a match. From the lineups come the game's players and its fixture, which
// is the game's record of its match and teams.

import type { BowlingEvent, GameState, Player, Setup } from "../bowling/game.ts";
import { scoringOf } from "../bowling/scoring.ts";
import { hasBegun, isMembersSeat, seatOfMember, withSeats } from "../bowling/series.ts";
import { judgePlayers } from "../bowling/setup.ts";
import type { Side } from "../bowling/sides.ts";
import type { Fixture, FixtureLine } from "../bowling/teams.ts";
import { allow, mapRulings, type Ruling, refuse } from "../ruling.ts";
import { type FormOf, givesBowlersHandicap, teamHandicap } from "./averages.ts";
import type { Lineup, LineupPlace, NewLineup } from "./fixture.ts";
import { type League, type LeagueRules, memberOf } from "./league.ts";
import { countedBefore, type LineGame, rateGame, sumOfAverages } from "./match.ts";
import { rosterOf, rulesIn } from "./past.ts";
import { firstRepeated, impossible, type LineScores, standingScores, type TeamScores } from "./scores.ts";

/** What is needed to turn a match's lineups into a game. `id` is the league's id. */
export interface MatchNight {
  readonly id: string;
  readonly league: League;
  readonly week: number;
  /** Returns the members' averages for a team's night. */
  readonly formsFor: (team: number) => FormOf;
  /** Returns a team's scores so far. The secretary's overrides of averages and handicaps apply on the lanes too. */
  readonly scoresFor: (team: number) => TeamScores | undefined;
}

interface RatedPlace extends LineGame {
  /** The same place if nobody bowls in it: a blind, or the vacancy that it is. */
  readonly absence: LineGame;
}

type PlayersAndFixture = Pick<Setup, "players"> & { readonly league: Fixture };

/**
 * Returns the team's default lineup: its first `teamSize` members of that week in bowling order, and vacancies if it
 * has too few.
 */
export function rosterLineup(league: League, team: number, week?: number): LineupPlace[] {
  const roster = rosterOf(league, team, week);
  return Array.from({ length: rulesIn(league, week).teamSize }, (_, place) => {
    const member = roster[place]?.number;
    return member === undefined ? { vacant: true } : { member };
  });
}

/**
 * Returns a lineup for each of `teams` before their match starts: the one in `given`, or else the team's
 * roster.
 */
export function lineupsBefore(
  league: League,
  week: number,
  teams: readonly number[],
  given: readonly Lineup[] = [],
): Lineup[] {
  return teams.map(
    (team) =>
      given.find((lineup) => lineup.team === team) ?? {
        team,
        lines: rosterLineup(league, team, week),
        revision: 0,
      },
  );
}

/**
 * Needs the `present` lineup of each team in the match. Returns those lineups, except that each team in `asked`
 * gets its new lineup, numbered `revision`. Refuses an illegal lineup, a member who is in the match twice, and
 * lineups in which nobody bowls.
 */
export function judgeLineups(
  league: League,
  week: number,
  present: readonly Lineup[],
  asked: readonly NewLineup[],
  revision: number,
): Ruling<readonly Lineup[]> {
  const unknown = asked.find(({ team }) => !present.some((lineup) => lineup.team === team));
  if (unknown) return impossible(`Team ${unknown.team} is not in this match.`);
  if (firstRepeated(asked.map(({ team }) => team))) return impossible("A team is given two lineups.");
  const lineups = present.map((lineup) => {
    const given = asked.find(({ team }) => team === lineup.team);
    return given
      ? { ...given, lines: given.lines ?? rosterLineup(league, given.team, week), revision }
      : lineup;
  });
  const judged = mapRulings(lineups, (lineup) => judgeLineup(league, rulesIn(league, week), lineup));
  if (!judged.ok) return judged;
  const places = lineups.flatMap(({ lines }) => lines);
  const twice = firstRepeated(places.map(({ member }) => member));
  if (twice) return impossible(`${memberOf(league, twice)?.name} is in the match twice.`);
  return places.some(isBowling)
    ? allow(lineups)
    : impossible("Nobody in these lineups bowls. Enter the blinds as scores.");
}

/**
 * Needs legal lineups. Returns the set-up of the match's first game, in pair order with the first team starting
 * on the left. Refuses players who do not fit in one game.
 */
export function judgeMatchSetup(night: MatchNight, lineups: readonly Lineup[]): Ruling<Setup> {
  return judgePlayersFit({
    ...lineUp(night, lineups, 1, []),
    scoring: night.league.rules.scoring,
    order: "pair",
    maxGames: rulesIn(night.league, night.week).games,
  });
}

/**
 * Needs the set-up that `judgeNext` returned after a game of the match. Returns it with the players of
 * `lineups`, followed by any guests (players who are not the league's members). Refuses players who do not fit
 * in one game.
 */
export function judgeNextInMatch(night: MatchNight, lineups: readonly Lineup[], next: Setup): Ruling<Setup> {
  return judgePlayersFit({ ...next, ...lineUp(night, lineups, next.series?.number ?? 1, next.players) });
}

/**
 * Returns an event that gives the game the players of `lineups`, followed by the game's guests. Refuses a game
 * that has begun.
 */
export function decideLineups(
  night: MatchNight,
  lineups: readonly Lineup[],
  game: GameState,
): Ruling<BowlingEvent> {
  if (hasBegun(game)) return refuse("has-scores", "This game has begun, so its lineups cannot change.");
  return judgePlayersFit({
    type: "lineups",
    ...lineUp(night, lineups, game.series?.number ?? 1, game.players),
  });
}

function judgeLineup(league: League, rules: LeagueRules, lineup: Lineup): Ruling<unknown> {
  const { team, lines } = lineup;
  if (lines.length !== rules.teamSize && lines.length > 0)
    return impossible(`A lineup has ${rules.teamSize} lines, and team ${team}'s has ${lines.length}.`);
  return mapRulings(lines, ({ member, blind, vacant }, place) => {
    const where = `Line ${place + 1} of team ${team}`;
    if (vacant && !blind && member === undefined) return allow(member);
    if (vacant || member === undefined) return impossible(`${where} has either a member, or "vacant": true.`);
    return memberOf(league, member)
      ? allow(member)
      : impossible(`${where} names member ${member}, who is not in the league.`);
  });
}

// Builds the players and the fixture for game number `game`. A member who is among the `earlier` players keeps
// their name from there, but gets the league's handicap as it is now. Guests come last.
function lineUp(
  night: MatchNight,
  lineups: readonly Lineup[],
  game: number,
  earlier: readonly Player[],
): PlayersAndFixture {
  const { id, week } = night;
  const league = { ...night.league, rules: rulesIn(night.league, week) };
  const rated = lineups.map((lineup) => ratedPlaces(night, lineup, game));
  const players = rated.flatMap((places, side) =>
    places
      .filter(isBowling)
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

function ratedPlaces(night: MatchNight, { team, lines }: Lineup, game: number): RatedPlace[] {
  const rules = rulesIn(night.league, night.week);
  const formOf = night.formsFor(team);
  const scores = night.scoresFor(team);
  const standing = standingScores(scores);
  return lines.map((place, index) => {
    const { member } = place;
    const entered = scores?.entered?.lines[index];
    const line = entered && (entered.member ?? member) === member ? { ...entered, member } : { member };
    const gamesBefore = countedBefore(standing, member, game - 1);
    const rated = rateGame(rules, line, place, formOf, gamesBefore);
    const absence = isBowling(place) ? rateGame(rules, line, { member, blind: true }, formOf) : rated;
    return {
      ...rated,
      absence,
      provisional: rated.provisional && dependsOnAverage(rules, line, place, formOf),
    };
  });
}

// A guess at an average does no harm where it is not used, as in a scratch league or under the secretary's own handicap.
function dependsOnAverage(
  rules: LeagueRules,
  line: Omit<LineScores, "games">,
  place: LineupPlace,
  formOf: FormOf,
): true | undefined {
  const [least, most] = [0, scoringOf(rules).perfectGame].map((average) =>
    rateGame(rules, line, place, (member) => ({ ...formOf(member), average, newcomerGames: 0 })),
  );
  const differs = least?.handicap !== most?.handicap || least?.total !== most?.total;
  return differs || rules.handicap?.by === "difference" || undefined;
}

function playerIn(league: League, place: LineGame, startsOn: Side, earlier: readonly Player[]): Player {
  const { name = "", bowlerId: regular } = memberOf(league, place.member) ?? {};
  const seat = seatOfMember(place.member ?? 0);
  // A game accepts only a handicap from 0 to a perfect game. If the secretary gave a handicap outside that range, the game
  // gets the nearest allowed value, and the league still counts the secretary's.
  const handicap = Math.min(Math.max(place.handicap, 0), scoringOf(league.rules).perfectGame);
  const shown = givesBowlersHandicap(league.rules) || handicap > 0 ? handicap : undefined;
  const person = earlier.find((player) => player.seat === seat) ?? { name, regular };
  return { line: [], ...person, handicap: shown, seat, startsOn, withdrawn: undefined, ended: undefined };
}

function fixtureLine(league: League, place: RatedPlace, players: readonly Player[]): FixtureLine {
  const { member, handicap, teamTotal, provisional, absence } = place;
  const line = { member, absent: absence.total ?? 0, provisional };
  if (!isBowling(place)) return { ...line, name: memberOf(league, member)?.name, handicap };
  const player = players.findIndex(({ seat }) => seat === seatOfMember(member ?? 0)) + 1;
  return { ...line, player, teamTotal, handicap: absence.handicap === handicap ? undefined : absence.handicap };
}

function isBowling({ blind, vacant }: LineupPlace): boolean {
  return !blind && !vacant;
}

function judgePlayersFit<const Game extends Pick<Setup, "players">>(game: Game): Ruling<Game> {
  const players = judgePlayers(game.players);
  return players.ok ? allow(game) : players;
}
