// What a night's games pass on to the games that replace them. A changed night is stored again whole, and must not
// lose what was edited on Pinfall.

import { scoreOf } from "../bowling/total-only.ts";
import { groupBy } from "../group-by.ts";
import type { NightGame } from "./night.ts";

/**
 * Returns, for each of `games`, its partner among `old`, if it has one. Games are paired in order if the first of `keys`
 * gives both the same value, those that are left over by the second, and so on. A key of undefined pairs nothing.
 */
export function partnersOf<Game, Old>(
  games: readonly Game[],
  old: readonly Old[],
  keys: readonly ((game: Game | Old) => string | undefined)[],
): (Old | undefined)[] {
  let partners: (Old | undefined)[] = games.map(() => undefined);
  for (const keyOf of keys) {
    const paired = new Set(partners);
    const free = groupBy(old.filter((game) => !paired.has(game)).reverse(), keyOf);
    free.delete(undefined);
    partners = games.map((game, index) => partners[index] ?? free.get(keyOf(game))?.pop());
  }
  return partners;
}

/**
 * Needs a file's games, and the games that they replace, as those are now. Returns the games to store. One that the file
 * has not changed stays as it is on Pinfall. Suppose that a bowler corrects a score there, and next week's version of the
 * file still has the mistake, and adds a game to that night. That must not bring the mistake back.
 */
export function keepingMends(games: readonly NightGame[], old: readonly NightGame[]): NightGame[] {
  const partners = partnersOf(games, old, [({ fingerprint }) => fingerprint]);
  // If the whole night has been moved to another day, a game that the file changes or adds belongs there too.
  const { playedAt, playedOn } = old[0] ?? {};
  const day = old.every((game) => game.playedOn === playedOn) ? { playedAt, playedOn } : {};
  return games.map((game, index) => {
    const kept = partners[index];
    if (!kept) return game.playedOn && day.playedOn ? { ...game, ...day } : game;
    const players = kept.players.map((player, at) => ({ ...player, seat: game.players[at]?.seat }));
    return { ...kept, players, number: game.number, follows: game.follows };
  });
}

/**
 * Returns `games` with the tags and metadata of the `old` games that they replace, so that correcting a score does not lose
 * the ball that it was bowled with. A game gets those of the old game with the same score. If there is none, it keeps any
 * of its own, or else gets those of an old game that has gone. Failing that it has the tags of the game before it.
 */
export function keepingTags(games: readonly NightGame[], old: readonly NightGame[]): NightGame[] {
  const alike = [({ fingerprint }: NightGame) => fingerprint, totalsOf];
  const [same, any] = [partnersOf(games, old, alike), partnersOf(games, old, [...alike, () => "any"])];
  let before: NightGame | undefined;
  return games.map((game, index) => {
    const donors = [same[index], game, any[index]];
    const inherited = old.length > 0 && game.follows && !game.tags && !any[index] ? before?.tags : undefined;
    const tags = donors.find((donor) => Object.keys(donor?.tags ?? {}).length > 0)?.tags ?? inherited;
    before = { ...game, tags, metadata: donors.find((donor) => donor?.metadata)?.metadata };
    return before;
  });
}

function totalsOf({ players, scoring = "traditional" }: NightGame): string {
  return players.map((player) => scoreOf(player, scoring)).join();
}
