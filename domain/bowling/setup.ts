// The gate between a request for a game and a legal set-up.

import { judgeHeadcount, judgeRoomForNames } from "../names.ts";
import { allow, mapRulings, type Ruling } from "../ruling.ts";
import type { BowlingEvent, GameChanges, GameState, Order, Player, Setup } from "./game.ts";
import { judgeMetadata, type Metadata, withMetadata } from "./metadata.ts";
import { judgeProfile, namesIn, type Profile } from "./profile.ts";
import type { ScoringName } from "./scoring.ts";
import { judgeMaxGames } from "./series.ts";
import { judgeStart, usualSide } from "./sides.ts";
import { judgePastScore, type PastScore } from "./total-only.ts";

export interface NewPlayer extends Profile, PastScore {}

export interface NewSetup {
  readonly players: readonly NewPlayer[];
  readonly scoring?: ScoringName;
  readonly order?: Order;
  /** How many games its series may have: 1 to 24, and by default 24. */
  readonly maxGames?: number;
  readonly metadata?: Metadata;
}

/**
 * Guarantees 1 to 100 legal players, whose names fit in one game, and who each have a side in pair order. Names that
 * are `stored` already, as a regular's is, are not held to the size of a new one.
 */
export function judgeSetup(
  { players: asked, scoring, order, maxGames, metadata: given }: NewSetup,
  stored?: readonly string[],
): Ruling<Setup> {
  const limit = judgeMaxGames(maxGames);
  if (!limit.ok) return limit;
  const metadata = judgeMetadata(withMetadata(undefined, given));
  if (!metadata.ok) return metadata;
  const players = mapRulings(asked, (entrant, index) => {
    const player = judgePlayer(entrant, scoring);
    return player.ok ? judgeStart(player.value, order, usualSide(index + 1, asked.length)) : player;
  });
  const roster = players.ok ? judgePlayers(players.value, stored) : players;
  return roster.ok
    ? allow({ players: roster.value, scoring, order, maxGames, metadata: metadata.value })
    : roster;
}

/** Guarantees a player with a legal profile, and a legal line or total. */
export function judgePlayer(asked: NewPlayer, scoring: ScoringName = "traditional"): Ruling<Player> {
  const profile = judgeProfile(asked);
  if (!profile.ok) return profile;
  const bowled = judgePastScore(profile.value.name, asked, scoring);
  return bowled.ok ? allow({ ...profile.value, ...bowled.value }) : bowled;
}

/** Needs players who are each legal. Guarantees that they fit in one game. */
export function judgePlayers(
  players: readonly Player[],
  stored?: readonly string[],
): Ruling<readonly Player[]> {
  const count = judgeHeadcount(players.length);
  const names = count.ok ? judgeRoomForNames(players.flatMap(namesIn), stored) : count;
  return names.ok ? allow(players) : names;
}

// Decides changes to a game that are not about its play: the length of its series, and its metadata.

/** Guarantees a legal limit and metadata. A limit that the series has passed is allowed, and ends it with this game. */
export function decideGameChanges(game: GameState, { maxGames, metadata }: GameChanges): Ruling<BowlingEvent> {
  const limit = judgeMaxGames(maxGames);
  if (!limit.ok) return limit;
  const merged = judgeMetadata(withMetadata(game.metadata, metadata));
  if (!merged.ok) return merged;
  // Only what makes a difference is kept, so that removing keys which are not there cannot fill a game.
  const telling = Object.entries(metadata ?? {}).filter(
    ([key, value]) => value !== "" || (game.metadata && key in game.metadata),
  );
  return allow({
    type: "game-changed",
    changes: { maxGames, metadata: metadata && Object.fromEntries(telling) },
  });
}
