// A game's set-up: checks a request for a new game, and later changes to its settings.

import { judgeHeadcount, judgeRoomForNames } from "../names.ts";
import { allow, mapRulings, type Ruling } from "../ruling.ts";
import type { BowlingEvent, GameChanges, GameState, Order, Player, Setup } from "./game.ts";
import { judgeDate } from "./game-date.ts";
import { judgeMetadata, type Metadata, withMetadata } from "./metadata.ts";
import { judgeProfile, namesIn, type Profile } from "./profile.ts";
import { SCORINGS, type ScoringName } from "./scoring.ts";
import { judgeMaxGames } from "./series.ts";
import { judgeStart, usualSide } from "./sides.ts";
import { judgePastScore, type PastScore } from "./total-only.ts";

export interface NewPlayer extends Profile, PastScore {}

export interface NewSetup {
  readonly players: readonly NewPlayer[];
  readonly scoring?: ScoringName;
  readonly order?: Order;
  /** The most games that the series may have: 1 to 24, and 24 by default. */
  readonly maxGames?: number;
  readonly metadata?: Metadata;
  readonly playedOn?: string;
}

/**
 * Returns a set-up with 1 to 100 legal players whose names fit in one game, or a refusal. In pair order every
 * player gets a starting side. Names listed in `stored`, such as a regular's, are exempt from the byte limit on
 * one name.
 */
export function judgeSetup(
  { players: asked, scoring, order, maxGames, metadata: given, playedOn }: NewSetup,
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
    ? allow({ players: roster.value, scoring, order, maxGames, metadata: metadata.value, playedOn })
    : roster;
}

/** Returns a player with a legal profile and a legal line or total, or a refusal. */
export function judgePlayer(asked: NewPlayer, scoring: ScoringName = "traditional"): Ruling<Player> {
  const profile = judgeProfile(asked, SCORINGS[scoring]);
  if (!profile.ok) return profile;
  const bowled = judgePastScore(profile.value.name, asked, scoring);
  return bowled.ok ? allow({ ...profile.value, ...bowled.value }) : bowled;
}

/**
 * Needs players who are each legal. Returns them, or a refusal if their number or the size of their names does
 * not fit a game. Names listed in `stored` are exempt from the byte limit on one name.
 */
export function judgePlayers(
  players: readonly Player[],
  stored?: readonly string[],
): Ruling<readonly Player[]> {
  const count = judgeHeadcount(players.length);
  const names = count.ok ? judgeRoomForNames(players.flatMap(namesIn), stored) : count;
  return names.ok ? allow(players) : names;
}

/**
 * Returns an event that changes the series' limit, or the game's metadata or date, or a refusal. A limit lower than this
 * game's number is allowed, and makes this the last game.
 */
export function decideGameChanges(game: GameState, asked: GameChanges): Ruling<BowlingEvent> {
  const { maxGames, metadata, playedOn, party } = asked;
  const playedAt = judgeDate(asked);
  if (!playedAt.ok) return playedAt;
  const limit = judgeMaxGames(maxGames);
  if (!limit.ok) return limit;
  const merged = judgeMetadata(withMetadata(game.metadata, metadata));
  if (!merged.ok) return merged;
  // Drop removals of keys that the game does not have. The size limit applies only to the merged metadata, so
  // such removals could otherwise fill the stored game with large events that change nothing.
  const effective = Object.entries(metadata ?? {}).filter(
    ([key, value]) => value !== "" || (game.metadata && key in game.metadata),
  );
  return allow({
    type: "game-changed",
    changes: {
      maxGames,
      metadata: metadata && Object.fromEntries(effective),
      playedAt: playedAt.value,
      playedOn,
      party,
    },
  });
}
