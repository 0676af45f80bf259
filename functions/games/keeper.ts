// The keeper of bowling games, and the attributes by which a game's item records who has bowled in it.

import { type BowlingEvent, evolve, type GameState, replay, type Setup } from "../../domain/bowling/game.ts";
import { isLaneChange } from "../../domain/bowling/party.ts";
import { scoreboardOf } from "../../domain/bowling/scoreboard.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import { internalChange } from "../keeper/changes.ts";
import { Keeper, type PublicGame } from "../keeper/keeper.ts";
import { type GameHeading, type GameRecord, saveTombstoneRegardless } from "../keeper/record.ts";
import type { Services } from "../services.ts";
import { numeric, unlessUnreadable } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";
import { HAS_RESULTS, WATCHED } from "../table/keys.ts";
import type { Game } from "./answers.ts";
import { datesAttribute } from "./dates.ts";
import type { GameServices } from "./hosts.ts";
import {
  formatOfEvent,
  formatOfSetup,
  isLinkToNext,
  packBowlingEvent,
  packBowlingSetup,
  unpackBowlingEvent,
  unpackBowlingSetup,
} from "./packing.ts";
import { partyView } from "./party.ts";

export const BOWLING = "game";

export const games = new Keeper<
  Setup,
  BowlingEvent,
  GameState,
  Omit<Game, keyof PublicGame<unknown>>,
  GameServices
>({
  kind: BOWLING,
  packSetup: packBowlingSetup,
  unpackSetup: (record) => withRegulars(unpackBowlingSetup(record.setup), record),
  packEvent: packBowlingEvent,
  unpackEvent: unpackBowlingEvent,
  formatOfSetup,
  formatOfEvent,
  replay,
  evolve,
  advances: ({ type }) => ["bowls", "end", "next", "next-undone", "account-changed"].includes(type),
  isIncidental: isLaneChange,
  view: (game, id, { publicUrl, liveUrl }) => ({
    ...(game.playedAt && { playedAt: game.playedAt }),
    playedOn: game.playedOn,
    ...scoreboardOf(game),
    claimed: claimedIn(game),
    series: { number: game.series?.number ?? 1, previous: game.series?.previous, next: game.next },
    ...(game.party && partyView(game.party)),
    metadata: game.metadata,
    league: game.league,
    links: { live: liveUrl, page: `${publicUrl}/#/games/${id}` },
  }),
  attributesOf: (game, record, { hostRules }) =>
    Object.assign(
      bowlersAttributes(game, record),
      datesAttribute(game, record),
      seriesFlag(record),
      ...hostRules.map((host) => host.attributesOnChange?.(game, record)),
    ),
  attributesOfDeleted: (record, { hostRules }) =>
    Object.assign({}, seriesFlag(record), ...hostRules.map((host) => host.attributesOnDeletion?.(record))),
  unversioned: ({ status }, { hostRules }) =>
    status === "finished" ? hostRules.flatMap(({ unversionedAtTheEnd = [] }) => unversionedAtTheEnd) : [],
});

/**
 * Returns the game as callers see it, or undefined if it is deleted, expired or unreadable. Lists use this, so
 * that one damaged game does not fail a desk's whole screen.
 */
export async function gameIfAny(services: Services, id: string): Promise<Game | undefined> {
  const record = await games.loadIfReadable(services, id);
  return record && unlessUnreadable(services, id, async () => games.show(record, services));
}

/** Deletes a game whose alley or account has been deleted, even if the game is unreadable. */
export async function deleteOrphanedGame(services: GameServices, id: string): Promise<void> {
  const record = await games.loadIfReadable(services, id);
  if (record) await games.remove(services, record, internalChange("delete", id));
  else await saveTombstoneRegardless(services, { kind: BOWLING, id });
}

export function isGameItem({ sk }: Item): boolean {
  return sk?.S === BOWLING;
}

/** Returns the attribute that marks a game as one that arrived by an import, and so was never on a lane. An import with no owner has no id. */
export function importAttribute(importId = "none"): Item {
  return { imported: { S: importId } };
}

export function isImported({ attributes }: GameHeading): boolean {
  return attributes.imported !== undefined;
}

/** Returns the attribute that stores which of a new game's players are regulars. */
export function regularsAttribute({ players }: Setup): Item {
  return { bowlers: { S: players.map(({ regular = "" }) => regular).join() } };
}

/** Puts the regulars that the game began with back into its set-up. */
function withRegulars(setup: Setup, { attributes }: GameHeading): Setup {
  const bowlers = attributes.bowlers?.S?.split(",");
  if (!bowlers) return setup;
  return {
    ...setup,
    players: setup.players.map((player, index) => ({ ...player, regular: bowlers[index] || undefined })),
  };
}

/**
 * Returns every regular and account that has ever been a player in the game, and so may hold a result from it.
 * It works for a deleted game too.
 */
export function everyBowlerOf({ attributes: { bowlers, linked } }: GameHeading): string[] {
  return [bowlers, linked].flatMap((list) => list?.S?.split(",") ?? []).filter(Boolean);
}

// The `results` flag is set once the game is over and is never removed: if the game is reopened, the stream
// must still be invoked, to withdraw the results.
function bowlersAttributes(game: GameState, record: GameRecord): Item {
  const bowlers = bowlersIn(game);
  if (bowlers.length === 0) return {};
  return { ...linkedAttributes(bowlers, record), ...(!whoseTurn(game) && HAS_RESULTS) };
}

// Watchers of the later games show this game in their series' totals, so its changes must reach the push function.
function seriesFlag({ entries }: GameRecord): Item {
  return entries.some(isLinkToNext) ? WATCHED : {};
}

function claimedIn({ players }: GameState): number[] | undefined {
  const numbers = players.flatMap(({ account }, index) => (account ? index + 1 : []));
  return numbers.length > 0 ? numbers : undefined;
}

function bowlersIn({ players }: GameState): string[] {
  return players.flatMap(({ regular, account }) => [regular ?? [], account ?? []].flat());
}

/**
 * Returns the attributes that make `everyBowlerOf` include `bowlers`. They also record when the game was
 * created, which results need in order to tell two games with the same id apart.
 */
function linkedAttributes(bowlers: readonly string[], record: GameRecord): Item {
  const known = everyBowlerOf(record);
  const fresh = bowlers.filter((bowler) => !known.includes(bowler));
  if (fresh.length === 0) return {};
  const { linked, created = numeric((record.entries[0]?.at ?? 0) * 1000) } = record.attributes;
  return { linked: { S: [linked?.S ?? [], fresh].flat().join() }, created };
}
