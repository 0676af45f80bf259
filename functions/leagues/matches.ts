// A match's item, which holds its first game and the lineups for games that have not begun, and the attribute
// that marks a game as the match's.

import type { Setup } from "../../domain/bowling/game.ts";
import type { Lineup } from "../../domain/league/fixture.ts";
import { type Ledger, type LedgerItem, ledgerIn, loadLedger, unsavedLedger } from "../keeper/ledger.ts";
import type { GameHeading } from "../keeper/record.ts";
import type { Store } from "../services.ts";
import { textIn } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";
import { itemKey, PENDING } from "../table/keys.ts";
import { type KeyRange, queryAll } from "../table/query.ts";
import { weekKey } from "./scores.ts";

const PREFIX = "match#";

/**
 * Identifies a match by its teams. Its position in the week would not do, as other matches can be added and
 * removed.
 */
export interface MatchAddress {
  readonly league: string;
  readonly week: number;
  readonly teams: readonly number[];
}

export interface MatchState {
  /** The id of the match's first game, once the match has been started. */
  readonly gameId?: string;
  readonly lineups?: readonly Lineup[];
}

export interface StoredMatch extends MatchAddress, MatchState {
  readonly version: number;
}

export function matchItem(services: Store, { league, week, teams }: MatchAddress): LedgerItem<MatchState> {
  const key = itemKey(league, [PREFIX + weekKey(week), ...teams].join("#"));
  const load = async (): Promise<Ledger<MatchState>> =>
    (await loadLedger<MatchState>(services, key)) ?? unsavedLedger({});
  return { key, load, attributesOf };
}

/** Loads the matches of one week, or of all weeks. */
export async function loadMatches(services: Store, league: string, week?: number): Promise<StoredMatch[]> {
  const items = await queryAll(services, matchesOf(league, week));
  return items.map((item) => {
    const { version, state } = ledgerIn<MatchState>(item);
    return { ...matchAddressIn(item), ...state, version };
  });
}

export function matchesOf(league: string, week?: number): KeyRange {
  return { partition: league, prefix: week === undefined ? PREFIX : `${PREFIX}${weekKey(week)}#` };
}

export function isMatchItem({ sk }: Item): boolean {
  return sk?.S?.startsWith(PREFIX) ?? false;
}

export function matchAddressIn(item: Item): MatchAddress {
  const [week = 0, ...teams] = textIn(item, "sk").slice(PREFIX.length).split("#").map(Number);
  return { league: textIn(item, "pk"), week, teams };
}

// When a started match's lineups change, the flag has the stream pass them to the game that is waiting to
// begin.
function attributesOf(before: MatchState, after: MatchState): Item {
  return after.gameId && after.lineups !== before.lineups ? PENDING : {};
}

/** Returns the match that a game belongs to and the game's number in it. It works for a deleted game too. */
export function matchOf({ attributes }: GameHeading): (MatchAddress & { readonly game: number }) | undefined {
  if (!attributes.league) return undefined;
  const [league = "", ...numbers] = textIn(attributes, "league").split(",");
  const [week = 0, game = 0, ...teams] = numbers.map(Number);
  return { league, week, game, teams };
}

export function matchAttribute({ league, series }: Setup): Item {
  if (!league) return {};
  const teams = league.teams.map(({ team }) => team);
  return { league: { S: [league.id, league.week, series?.number ?? 1, ...teams].join() } };
}
