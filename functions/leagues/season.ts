// A league loaded together with its scores, and how callers are shown the league and its weeks.

import { MAX_GAMES_A_NIGHT } from "../../domain/league/league.ts";
import type { MatchNight } from "../../domain/league/lineups.ts";
import type { LineGame as ReckonedGame, MatchSide as ReckonedSide } from "../../domain/league/match.ts";
import { nightsOff } from "../../domain/league/nights.ts";
import { isTeamIn, rosterOf } from "../../domain/league/past.ts";
import { weekNumbered } from "../../domain/league/schedule.ts";
import {
  formsFor,
  type ReckonedWeek,
  reckonSeason,
  type ScoresOf,
  sidesIn,
} from "../../domain/league/season.ts";
import { idsInSeries } from "../games/series.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import type { League, LineGame, MatchSide, Week } from "./answers.ts";
import type { ActiveLeague } from "./league.ts";
import { loadMatches, type StoredMatch } from "./matches.ts";
import { loadScores, type StoredScores } from "./scores.ts";

// Kiribati's clocks are 14 hours ahead of UTC.
const EARLIEST_ZONE_MS = 14 * 60 * 60 * 1000;

export class Season {
  readonly record: ActiveLeague;
  /**
   * The sum of the versions of the league and its scores. No version ever falls, so any change raises the sum.
   */
  readonly version: number;
  readonly #scores: ReadonlyMap<string, StoredScores>;
  readonly #to?: number;
  #weeks?: readonly ReckonedWeek[];

  /** `to` is the last of its `weeks`. By default it has them all. */
  static async load(services: Store, record: ActiveLeague, to?: number): Promise<Season> {
    return new Season(record, await loadScores(services, record.id), to);
  }

  private constructor(record: ActiveLeague, scores: readonly StoredScores[], to?: number) {
    this.record = record;
    this.version = scores.reduce((sum, { version }) => sum + version, record.version);
    this.#scores = new Map(scores.map((stored) => [`${stored.week} ${stored.team}`, stored]));
    this.#to = to;
  }

  /** The weeks with their points. They are calculated on first use, so a 304 response skips the work. */
  get weeks(): readonly ReckonedWeek[] {
    this.#weeks ??= reckonSeason(this.record.league, this.scoresOf, this.#to);
    return this.#weeks;
  }

  readonly scoresOf: ScoresOf = (week, team) => this.stored(week, team)?.scores;

  stored(week: number, team: number): StoredScores | undefined {
    return this.#scores.get(`${week} ${team}`);
  }

  week(number: number): ReckonedWeek {
    return allowed(weekNumbered(this.weeks, number));
  }

  night(week: number): MatchNight {
    const { id, league } = this.record;
    return {
      id,
      league,
      week,
      formsFor: (team) => formsFor(league, this.scoresOf, week, team),
      scoresFor: (team) => this.scoresOf(week, team),
    };
  }
}

export function leagueView({
  id,
  alley,
  league,
  revision = 0,
  nextSeasons,
}: Pick<ActiveLeague, "id" | "alley" | "league" | "revision" | "nextSeasons">): League {
  const { removed: _, ...shown } = league;
  const members = league.members.map(({ bowlerId, ...member }) => ({
    ...member,
    regular: bowlerId !== undefined || undefined,
  }));
  return {
    id,
    version: revision,
    ...shown,
    members,
    skipDates: nightsOff(league),
    atAlley: alley !== undefined || undefined,
    nextSeasons: nextSeasons?.length,
  };
}

export async function showWeek(services: Store, record: ActiveLeague, number: number): Promise<Week> {
  const [season, matches] = await loadWeek(services, record, number);
  return weekView(season, matches, number);
}

/** Returns the refusal of a stale edit to a part of a week that has its own version. `what` names that part. */
export async function staleWeek(
  services: Store,
  record: ActiveLeague,
  week: number,
  what: string,
  version: number,
): Promise<Problem> {
  const detail = `${what} are at version ${version}. Look at them, in "week", and send again if you still mean to.`;
  return new Problem("stale-version", detail, { week: await showWeek(services, record, week), version });
}

export function loadWeek(
  services: Store,
  record: ActiveLeague,
  number: number,
): Promise<[Season, StoredMatch[]]> {
  return Promise.all([Season.load(services, record, number), loadMatches(services, record.id, number)]);
}

export function weekView(season: Season, stored: readonly StoredMatch[], number: number): Week {
  const week = season.week(number);
  const matches = week.matches.map(({ lanes, teams }) => {
    const {
      gameId,
      lineups,
      version: lineupsVersion = 0,
    } = stored.find((each) => each.teams.join() === teams.map(({ team }) => team).join()) ?? {};
    const sides = teams.map((side) => sideView(season, number, side, gameIdsFrom(gameId)));
    return { lanes, teams: sides, gameId, lineups, lineupsVersion };
  });
  return { ...week, leagueVersion: season.record.revision ?? 0, rosters: rostersIn(season, week), matches };
}

function rostersIn({ record: { league } }: Season, week: ReckonedWeek): Week["rosters"] {
  const bowling = sidesIn([week]).map(({ team }) => team);
  return league.teams
    .filter((team) => isTeamIn(team, week.number) || bowling.includes(team.number))
    .map(({ number: team }) => ({
      team,
      members: rosterOf(league, team, week.number).map(({ number }) => number),
    }));
}

/** Returns the date in the first time zone to reach it, so that tonight has come wherever the league bowls. */
export function todayAnywhere({ now }: Store): string {
  return new Date(now() + EARLIEST_ZONE_MS).toISOString().slice(0, 10);
}

/** Returns the ids that a match's games have, or will have. */
export function gameIdsFrom(first?: string): string[] {
  return first ? idsInSeries(first, MAX_GAMES_A_NIGHT) : [];
}

export function gameView({ onLanes, ...game }: ReckonedGame, gameId?: string): LineGame {
  return { ...game, gameId: onLanes && !game.blind && !game.vacant ? gameId : undefined };
}

function sideView(season: Season, week: number, side: ReckonedSide, gameIds: readonly string[]): MatchSide {
  const { version = 0, scores } = season.stored(week, side.team) ?? {};
  const lines = side.lines.map(({ points, games }) => ({
    points,
    games: games.map((game, index) => gameView(game, gameIds[index])),
  }));
  return { ...side, version, lines, ...scores };
}
