// Tags: a person's own notes on their games, such as the ball that they used. A tag that is set on one game of a series
// also holds for the later ones, until it is changed there.

import { allow, mapRulings, type Ruling } from "../ruling.ts";
import { times } from "../times.ts";
import { judgeMetadata, type Metadata, withMetadata } from "./metadata.ts";
import { MAX_GAMES } from "./series.ts";

export type Tags = Metadata;

/** The tags that were set on each game of a series, by its number. A value of "" removes an earlier game's tag. */
export type SeriesTags = Readonly<Record<number, Tags>>;

/** Returns the tags of the series' game `number`: its own, laid over those of the games before it. */
export function tagsOfGame(series: SeriesTags, number: number): Tags {
  const layers = Object.entries(series).filter(([game]) => Number(game) <= number);
  return layers.reduce((tags: Tags, [, own]) => withMetadata(tags, own) ?? {}, {});
}

/**
 * Returns the series' tags with `changes` laid over those of game `number`, key by key. Refuses if that game or a
 * later one would then be past the limits of metadata.
 */
export function decideTags(series: SeriesTags, number: number, changes: Tags): Ruling<SeriesTags> {
  const changed = { ...series, [number]: { ...series[number], ...changes } };
  const everyGame = times(MAX_GAMES, (index) => tagsOfGame(changed, index + 1));
  const fits = mapRulings(everyGame, (tags) => judgeMetadata(tags, "tags"));
  return fits.ok ? allow(withoutIdleRemovals(changed)) : fits;
}

/** Returns the tags to set on a game that inherits `inherited`, so that it has exactly `wanted`. Undefined if it needs none. */
export function layerGiving(wanted: Tags = {}, inherited: Tags = {}): Tags | undefined {
  const keys = [...new Set([...Object.keys(inherited), ...Object.keys(wanted)])];
  const differing = keys.filter((key) => tagIn(wanted, key) !== tagIn(inherited, key));
  return differing.length > 0
    ? Object.fromEntries(differing.map((key) => [key, tagIn(wanted, key) ?? ""]))
    : undefined;
}

/** Needs `tag` as a key and a value with a colon between them, such as ball:Zen. Returns whether `tags` has it. */
export function hasTag(tags: Tags, tag: string): boolean {
  return Object.entries(tags).some(([key, value]) => `${key}:${value}` === tag);
}

/** Returns the value of one tag. A key such as "constructor" must not find what every object inherits. */
export function tagIn(tags: Tags, key: string): string | undefined {
  return Object.hasOwn(tags, key) ? tags[key] : undefined;
}

// Drops each "" that hides no inherited tag. Those do not count towards the limits, so they could pile up
// without end.
function withoutIdleRemovals(series: SeriesTags): SeriesTags {
  const layers = Object.entries(series).map(([game, own]) => {
    const inherited = tagsOfGame(series, Number(game) - 1);
    const kept = Object.entries(own).filter(([key, value]) => value !== "" || tagIn(inherited, key));
    return [game, Object.fromEntries(kept)];
  });
  return Object.fromEntries(layers);
}
