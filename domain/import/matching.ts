// Decides, for each night of a file, whether it is new, already there, or a correction of what an earlier import stored.

import { partnersOf } from "./correction.ts";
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
  /** The keys that it is stored under. */
  readonly keys: readonly string[];
  /** Its games that have not been deleted since, as they are now. */
  readonly games: readonly PresentGame[];
}

export interface Verdict<Game extends FileGame = FileGame> {
  readonly night: FileNight<Game>;
  readonly status: "new" | "there" | "changed";
  /** The games to store. Those that the owner already has, outside the earlier night, are left out. */
  readonly games: readonly Game[];
  /** The earlier import's night that this one matches or replaces. */
  readonly earlier?: EarlierNight;
  /** For a changed night: the games that it replaces, and what it will then have. */
  readonly change?: { readonly before: readonly BriefGame[]; readonly after: readonly BriefGame[] };
  /** The earlier night's scores differ from the file's only because they were changed on Pinfall. It stays as it is. */
  readonly isMended?: boolean;
  /** For a new night: the bowler's scores of that day, if they are so like the file's that they may be the same night. */
  readonly resembles?: readonly number[];
}

export interface Matching<Game extends FileGame> {
  readonly verdicts: readonly Verdict<Game>[];
  /**
   * The earlier nights that have no game in the file. Games that were bowled on Pinfall are left out, so they are
   * never removed.
   */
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
  const own = correctable(nights, earlier);
  // These games may be about to be replaced, so no other night can count on them.
  const replaceable = new Set([...own.values()].flatMap(({ games }) => games.map(({ key }) => key)));
  const pool = new ScorePool(present.filter(({ key }) => !replaceable.has(key)));
  // Sources go first, for all nights. Otherwise a deleted 150 could take the place of the same day's other 150.
  const unknown = nights.map(({ games }) => games.filter((game) => !pool.takeBySource(game)));
  const verdicts = nights.map((night, index) => ({
    night,
    ...verdictOn(unknown[index] ?? [], own.get(night.place), pool),
  }));
  const answered = new Set(verdicts.map((verdict) => verdict.earlier));
  const missing = earlier
    .filter((night) => !answered.has(night) && !night.games.some((game) => pool.isTaken(game)))
    .map((night) => ({ ...night, games: night.games.filter(({ bowled }) => !bowled) }));
  return { verdicts, missing: missing.filter(({ games }) => games.length > 0), twins: pool.twins };
}

/** Returns how a night's games are shared between added, already there, changed and removed. */
export function countsOf({ night, games, change }: Verdict): Counts {
  const there = night.games.length - games.length;
  if (!change) return { ...NO_GAMES, there, added: games.length };
  const [after, before] = [change.after.map(scoresOf), change.before.map(scoresOf)];
  const shared = countShared(after, before);
  // If only the games' order, time or scoring is different, they have all changed.
  const same = shared === after.length && shared === before.length ? 0 : shared;
  const changed = Math.min(after.length, before.length) - same;
  const surplus = after.length - before.length;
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

/**
 * Returns, by place, the earlier nights that the file may correct. Suppose that importing an export restored a deleted
 * game under a new id. A later export lists that new id, so it matches the game directly, and must not replace the
 * night that restored it.
 */
function correctable(
  nights: readonly FileNight[],
  earlier: readonly EarlierNight[],
): Map<string, EarlierNight> {
  const places = new Set(nights.map(({ place }) => place));
  const sources = new Set(nights.flatMap(({ games }) => games.flatMap(({ source }) => source ?? [])));
  const own = earlier.filter(
    ({ place, games }) => places.has(place) && !games.some(({ id = "" }) => sources.has(id)),
  );
  return new Map(own.map((night) => [night.place, night]));
}

function verdictOn<Game extends FileGame>(
  games: readonly Game[],
  earlier: EarlierNight | undefined,
  pool: ScorePool,
): Omit<Verdict<Game>, "night"> {
  const correction =
    earlier && games.length > 0 && earlier.games.length > 0 && correctionOf(games, earlier, pool);
  if (correction) return correction;
  if (pool.takeAll(games)) return { status: "there", games: [] };
  return { status: "new", games, earlier, resembles: pool.resembling(games) };
}

/**
 * Compares the file's night with the earlier one. Returns `there` without that night if the bowler has all the file's games
 * from elsewhere, so that the earlier night is removed only if the user says so.
 */
function correctionOf<Game extends FileGame>(
  filed: readonly Game[],
  earlier: EarlierNight,
  pool: ScorePool,
): Omit<Verdict<Game>, "night"> {
  // A game that was bowled on in Pinfall is never replaced, and it stands for one of the file's, whatever that now says.
  const asBowled = (game: Game | PresentGame): string | undefined =>
    "key" in game && !game.bowled ? undefined : "any";
  const partners = partnersOf(filed, earlier.games, [({ fingerprint }) => fingerprint, scoresOf, asBowled]);
  const before = earlier.games.filter(({ bowled }) => !bowled);
  const open = filed.filter((_, index) => !partners[index]?.bowled);
  if (!isUnchanged(open, before) && pool.takeAll(filed)) return { status: "there", games: [] };
  // Suppose that the bowler typed in a night's last game, and has now put it into the file too.
  const elsewhere = pool.takeWholeSeries(filed.filter((game, index) => !partners[index] && !game.source));
  const games = open.filter((game) => !elsewhere.has(game));
  if (isUnchanged(games, before)) {
    pool.pair(filed, partners);
    const isMended = filed.some(
      (game, index) => partners[index] && scoresOf(partners[index]) !== scoresOf(game),
    );
    return { status: "there", games: [], earlier, isMended };
  }
  const after = partnersOf(games, before, [({ fingerprint }) => fingerprint]).flatMap(
    (kept, index) => kept ?? games[index] ?? [],
  );
  return { status: "changed", games, earlier, change: { before, after } };
}

/** Whether each game is as the file had it before, or as it is on Pinfall now. */
function isUnchanged(filed: readonly FileGame[], stored: readonly PresentGame[]): boolean {
  const isSame = (game: FileGame, twin?: PresentGame): boolean =>
    twin !== undefined && (twin.fingerprint === game.fingerprint || describe(twin) === describe(game));
  return filed.length === stored.length && filed.every((game, index) => isSame(game, stored[index]));
}

function describe(game: BriefGame): string {
  return `${game.playedAt} ${game.scoring} ${scoresOf(game)}`;
}

function scoresOf({ players }: BriefGame): string {
  return JSON.stringify(players.map(({ total, handicap, balls }) => [total, handicap || 0, balls]));
}
