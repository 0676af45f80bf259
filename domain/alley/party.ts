// A party on an alley's lanes: what it has left of its sale, whether it holds its lane, and when it will finish.
// Times are in epoch milliseconds, except in the fields that the API shows.

// biome-ignore-all lint/style/noRestrictedGlobals: `Date` only parses given times here, and never reads the clock.

import { FRAMES } from "../bowling/frame.ts";
import { MAX_MINUTES, MINUTE_MS } from "../bowling/party.ts";
import type { Scoreboard } from "../bowling/scoreboard.ts";
import { sumOf } from "../sum.ts";

/** One minute a frame makes the usual ten minutes for one person's game. */
const MINUTES_A_FRAME = 1;
/** A party's own pace counts for as much as the usual one once it has bowled this many frames. */
const FRAMES_TO_SHOW_PACE = 20;

/** What a lane says about its party. A lane without a game has none of these. */
export interface LaneParty {
  readonly status?: string;
  readonly gamesLeft?: number;
  readonly endsAt?: string;
}

/** A lane's party, with the fields that the board adds to say how far it has got. */
export interface PartyProgress extends LaneParty {
  readonly startedAt?: string;
  readonly gameNumber?: number;
  readonly framesLeft?: number;
  readonly players?: readonly unknown[];
}

/** The fields of a Game that say what its party was sold, and where the party is. */
export interface PartyGame extends Pick<Scoreboard, "status" | "maxGames"> {
  readonly series: { readonly number: number; readonly next?: string };
  readonly startedAt?: string;
  readonly endsAt?: string;
  readonly lanes?: readonly number[];
  readonly partyLeft?: true;
}

/** Returns how many of the games sold have not been started, or undefined for a series with no limit. */
export function gamesLeft({ maxGames, series }: Pick<PartyGame, "maxGames" | "series">): number | undefined {
  return maxGames && Math.max(maxGames - series.number, 0);
}

/**
 * Returns when the game's party began, and what is left of its sale. `playedAt` stands in for a missing `startedAt`,
 * which a game from an earlier release lacks.
 */
export function partyOnLane(
  game?: PartyGame & { readonly playedAt: string },
): Pick<PartyProgress, "startedAt" | "gamesLeft" | "endsAt"> {
  return { startedAt: game?.startedAt ?? game?.playedAt, ...saleLeft(game) };
}

/** Returns how many frames the game's players have yet to finish, between them. */
export function framesLeft({ players }: Pick<Scoreboard, "players">): number {
  return sumOf(players.map(({ next }) => (next ? FRAMES + 1 - next.frame : 0)));
}

/** Returns the minutes that the party has left, rounded up: 0 once its time is up, and undefined if it bought none. */
export function minutesLeft({ endsAt }: Pick<LaneParty, "endsAt">, now: number): number | undefined {
  return endsAt === undefined ? undefined : Math.max(Math.ceil((Date.parse(endsAt) - now) / MINUTE_MS), 0);
}

/** True while the party is in a game, or has games or time left that it was sold. */
export function holdsLane({ status, gamesLeft = 0, endsAt }: LaneParty, now: number): boolean {
  return status === "playing" || gamesLeft > 0 || Date.parse(endsAt ?? "") > now;
}

/** Like `holdsLane`, for a game. */
export function hasMoreToBowl(game: PartyGame, now: number): boolean {
  return holdsLane({ status: game.status, ...saleLeft(game) }, now);
}

/** True for the latest game of a party that has lost its lanes, has more to bowl, and has not gone home. */
export function needsLane(game: PartyGame, now: number): boolean {
  return game.lanes?.length === 0 && !game.series.next && !game.partyLeft && hasMoreToBowl(game, now);
}

/** Returns about how many minutes a party takes for its games, if it is spread over `lanes` lanes. */
export function expectedMinutes(party: {
  readonly players: number;
  readonly games: number;
  readonly lanes?: number;
}): number {
  const { players, games, lanes = 1 } = party;
  return Math.ceil((players * games * FRAMES * MINUTES_A_FRAME) / lanesInUse(lanes, players));
}

/**
 * Estimates when the party will finish, or returns `now` if it has finished. `laneCount` is how many lanes it is on.
 * A party with time left is taken to stop by the end of that time. One with no limit, or whose time is up, is taken to
 * stop after the game that it is in.
 */
export function expectedFinish(party: PartyProgress, laneCount: number, now: number): number {
  const { gamesLeft, framesLeft = 0, players = [] } = party;
  const timeUp = Date.parse(party.endsAt ?? "");
  const after = (games: number): number =>
    now + Math.round((framesLeft + games * players.length * FRAMES) * paceOf(party, laneCount, now));
  if (Number.isNaN(timeUp)) return after(gamesLeft ?? 0);
  if (timeUp <= now) return after(0);
  return gamesLeft === undefined ? timeUp : Math.min(timeUp, after(gamesLeft));
}

/**
 * Returns the party's new total of `minutes`, counted from `startedAt`, after it buys `more`. Those are added to the
 * time that it has left, or run from `now` if it has none. The total is at most a day.
 */
export function minutesAfterAdding(
  { startedAt, endsAt }: Pick<PartyGame, "startedAt" | "endsAt">,
  more: number,
  now: number,
): number {
  const from = Math.max(now, endsAt ? Date.parse(endsAt) : now);
  const used = Math.ceil((from - (startedAt ? Date.parse(startedAt) : now)) / MINUTE_MS);
  return Math.min(Math.max(used, 0) + more, MAX_MINUTES);
}

// What is left of a sale goes with the series' latest game. So an earlier game that is put back on a lane, to be
// looked at, does not hold that lane.
function saleLeft(game?: PartyGame): Pick<LaneParty, "gamesLeft" | "endsAt"> {
  const latest = game?.series.next ? undefined : game;
  return { gamesLeft: latest && gamesLeft(latest), endsAt: latest?.endsAt };
}

// Returns milliseconds for each frame. The party's own pace is kept within half and twice the usual one, so that
// a break for cake does not put its finish after midnight.
function paceOf(party: PartyProgress, laneCount: number, now: number): number {
  const { startedAt, gameNumber = 1, framesLeft = 0, players = [] } = party;
  const usual = (MINUTES_A_FRAME * MINUTE_MS) / lanesInUse(laneCount, players.length);
  const bowled = Math.max(gameNumber * players.length * FRAMES - framesLeft, 0);
  const elapsed = startedAt ? now - Date.parse(startedAt) : bowled * usual;
  const blended = (elapsed + FRAMES_TO_SHOW_PACE * usual) / (bowled + FRAMES_TO_SHOW_PACE);
  return Math.min(Math.max(blended, usual / 2), usual * 2);
}

/** One person bowls no faster on a pair. */
function lanesInUse(lanes: number, players: number): number {
  return Math.max(Math.min(lanes, players), 1);
}
