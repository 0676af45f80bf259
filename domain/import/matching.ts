// Decides, for each night of a file, whether it is new, already there, or a correction of what an earlier import stored.

import { ScorePool } from "./pool.ts";
import { type BriefGame, countShared, type FileGame, type PresentGame } from "./score.ts";

export interface FileNight<Game extends FileGame = FileGame> {
  /** Names the day and the bowler. An earlier import's night for the same day and bowler has the same place. */
  readonly place: string;
  readonly games: readonly Game[];
}

/** What an earlier import of a file with the same name stored for one place. */
export interface EarlierNight {
  readonly place: string;
  /** How many games it stored. */
  readonly stored: number;
  /** Those that have not been deleted since, as they are now. */
  readonly games: readonly PresentGame[];
}

export interface Verdict<Game extends FileGame = FileGame> {
  readonly night: FileNight<Game>;
  readonly status: "new" | "there" | "changed";
  /** The games to store. A download's series lacks those that are there by their ids. */
  readonly games: readonly Game[];
  /** The night that this one corrects or, if it is `there`, that has been changed on Pinfall and is left so. */
  readonly earlier?: EarlierNight;
  /** For a new night: the bowler's scores of that day, if they are so like the file's that they may be the same night. */
  readonly resembles?: readonly number[];
}

export interface Matching<Game extends FileGame> {
  readonly verdicts: readonly Verdict<Game>[];
  /** The earlier nights that still have games, none of which is in the file. */
  readonly missing: readonly EarlierNight[];
  /** For each of the file's games that is already there, the game that it is. */
  readonly twins: ReadonlyMap<FileGame, PresentGame>;
}

/** In games. `removed` counts those that a corrected night no longer has. */
export interface Counts {
  readonly added: number;
  readonly there: number;
  readonly changed: number;
  readonly removed: number;
}

export const NO_GAMES: Counts = { added: 0, there: 0, changed: 0, removed: 0 };

/**
 * Needs a file's nights, the nights of earlier imports that had the file's name, and every game that is on the file's
 * days or has a `source` of the file's. Returns a verdict for each night, in order. Each present score stands for at most
 * one of the file's, so a bowler who has one 150 on a day gets the file's second 150 too.
 */
export function matchNights<Game extends FileGame>(
  nights: readonly FileNight<Game>[],
  earlier: readonly EarlierNight[],
  present: readonly PresentGame[],
): Matching<Game> {
  const places = new Set(nights.map(({ place }) => place));
  const own = new Map(earlier.filter(({ place }) => places.has(place)).map((night) => [night.place, night]));
  // These games may be about to be replaced, so no other night can count on them.
  const replaceable = new Set([...own.values()].flatMap(({ games }) => games.map(({ key }) => key)));
  const pool = new ScorePool(present.filter(({ key }) => !replaceable.has(key)));
  // Sources go first, for all nights. Otherwise a deleted 150 could take the place of the same day's other 150.
  const unknown = nights.map(({ games }) => games.filter((game) => !pool.takeBySource(game)));
  const verdicts = nights.map((night, index) =>
    verdictOn(night, unknown[index] ?? [], own.get(night.place), pool),
  );
  const answered = new Set(verdicts.flatMap(({ answers }) => answers ?? []));
  const isMissing = (night: EarlierNight): boolean =>
    !answered.has(night) && night.games.length > 0 && !night.games.some((game) => pool.isTaken(game));
  return { verdicts, missing: earlier.filter(isMissing), twins: pool.twins };
}

/** Returns how a night's games are shared between added, already there, changed and removed. */
export function countsOf({ night, status, games, earlier }: Verdict): Counts {
  const there = night.games.length - games.length;
  if (status !== "changed") return { ...NO_GAMES, there, added: games.length };
  const [now, before] = [games.map(scoresOf), (earlier?.games ?? []).map(scoresOf)];
  const shared = countShared(now, before);
  // If only the games' order, time or scoring is different, they have all changed.
  const same = shared === now.length && shared === before.length ? 0 : shared;
  const changed = Math.min(now.length, before.length) - same;
  const surplus = now.length - before.length;
  return { there: there + same, changed, added: Math.max(surplus, 0), removed: Math.max(-surplus, 0) };
}

export function addCounts(one: Counts, other: Partial<Counts>): Counts {
  const { added = 0, there = 0, changed = 0, removed = 0 } = other;
  return {
    added: one.added + added,
    there: one.there + there,
    changed: one.changed + changed,
    removed: one.removed + removed,
  };
}

/** `answers` is the earlier night that the file's night stands for, whether or not it changes that night. */
function verdictOn<Game extends FileGame>(
  night: FileNight<Game>,
  games: readonly Game[],
  own: EarlierNight | undefined,
  pool: ScorePool,
): Verdict<Game> & { readonly answers?: EarlierNight } {
  const there = { night, status: "there", games: [] } as const;
  const isSame = own && describe(own.games) === describe(games);
  if (own && games.length > 0 && (isSame || isAsFiled(own, games))) {
    pool.pair(games, own.games);
    return { ...there, answers: own, earlier: isSame ? undefined : own };
  }
  if (pool.takeAll(games)) return there;
  if (own?.games.some(({ bowled }) => bowled)) return { ...there, answers: own, earlier: own };
  if (own && own.games.length > 0) return { night, status: "changed", games, answers: own, earlier: own };
  return { night, status: "new", games, resembles: pool.resembling(games) };
}

// The fingerprints are compared, and not the scores. Suppose that a bowler corrects an imported game on Pinfall, and then
// imports next week's version of the file, which still has the mistake. That must not bring the mistake back.
function isAsFiled({ stored, games }: EarlierNight, filed: readonly FileGame[]): boolean {
  const hasAll = games.length === stored && stored === filed.length;
  return hasAll && games.every(({ fingerprint }, index) => fingerprint === filed[index]?.fingerprint);
}

function describe(games: readonly BriefGame[]): string {
  return games.map((game) => `${game.playedAt} ${game.scoring} ${scoresOf(game)}`).join();
}

function scoresOf({ players }: BriefGame): string {
  return JSON.stringify(players.map(({ total, handicap, balls }) => [total, handicap || 0, balls]));
}
