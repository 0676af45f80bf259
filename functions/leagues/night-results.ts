// Works out which results a team's night gives to its members' regulars and accounts, so that each game counts once.
//
// - A score from paper is a result of its own.
// - A score from the lanes has the address of its game's result. If the bowler is a player in that game, the game stores
//   it. Otherwise the league stores a copy, which the game replaces if the bowler becomes a player later.
// - If the league counts something else than a game says, the game's result is overruled.

import { noonOf } from "../../domain/bowling/game-date.ts";
import { playerInSeat, seatOfMember } from "../../domain/bowling/series.ts";
import { resultOfLine } from "../../domain/bowling/statistics.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import type { MemberGame, Recipient } from "../../domain/league/member-games.ts";
import { resultItemsOf } from "../accounts/entries.ts";
import { hashOf, type ResultAddress, type StoredResult } from "../bowlers/results.ts";
import { playedAtOf } from "../games/dates.ts";
import { everyBowlerOf, games } from "../games/keeper.ts";
import { idsInSeries } from "../games/series.ts";
import { type GameRecord, isLive, type Tombstone } from "../keeper/record.ts";
import type { Store } from "../services.ts";
import { textIn, unlessUnreadable } from "../table/attributes.ts";
import { inParallel } from "../table/dynamo.ts";
import { loadMatches } from "./matches.ts";
import type { TeamNight } from "./scores.ts";

/** What a league has done, or is to do, at one address of a bowler's results. */
export interface Posting extends Recipient, ResultAddress {
  readonly game: number;
  /**
   * `paper` and `copy` are results that the league gives. `own` is one that a game gives, and `overruled` hides such a
   * one. `kept` is either of the last two, or a copy, that stays as it is because its game has gone.
   */
  readonly kind: "paper" | "copy" | "own" | "overruled" | "kept" | "disputed";
  /** Changes whenever the result must be written again. */
  readonly digest?: string;
  readonly gameDeleted?: true;
}

export interface PlannedPosting extends Posting {
  readonly result?: StoredResult;
}

/** All that a night's postings depend on, apart from its match's games. */
export interface Night extends TeamNight {
  readonly league: string;
  readonly day: string;
  readonly memberGames: readonly MemberGame[];
  readonly recipients: readonly Recipient[];
  readonly freed: readonly string[];
}

interface Lanes {
  /** The ids that the match's games have, or had. It is empty if the match is not on the lanes. */
  readonly ids: readonly string[];
  readonly stored: ReadonlyMap<string, GameRecord | Tombstone | undefined>;
}

/** Needs the night's `earlier` postings, which alone know of games that have gone. */
export async function planNight(
  services: Store,
  night: Night,
  earlier: readonly Posting[],
): Promise<PlannedPosting[]> {
  const lanes = await loadLanes(services, night, earlier);
  const left = earlier.flatMap((posting) => leftOver(night, lanes, posting) ?? []);
  const fresh = await inParallel(night.memberGames, async (game) => {
    const id = lanes.ids[game.game - 1];
    const stored = lanes.stored.get(id ?? "");
    if (isLive(stored)) return besideGame(night, lanes, game, stored);
    if (!id || !game.onLanes) return fromPaper(night, lanes, game);
    if (left.some(({ bowler, gameId }) => bowler === game.bowler && gameId === id)) return [];
    return stored ? [] : ((await fromExpiredGame(services, game, id)) ?? fromPaper(night, lanes, game));
  });
  const byAddress = new Map([...left, ...fresh.flat()].map((posting) => [addressOf(posting), posting]));
  // In a fixed order, so that planning again from these postings gives the same list.
  return [...byAddress.keys()].sort().flatMap((address) => byAddress.get(address) ?? []);
}

export function addressOf({ bowler, gameId, playedAt }: ResultAddress): string {
  return `${bowler} ${gameId} ${playedAt}`;
}

async function loadLanes(services: Store, night: Night, earlier: readonly Posting[]): Promise<Lanes> {
  const count = Math.max(0, ...night.memberGames.map(({ game }) => game));
  const matches = count > 0 ? await loadMatches(services, night.league, night.week) : [];
  const first = matches.find(({ teams, gameId }) => gameId && teams.includes(night.team))?.gameId;
  const ids = first ? idsInSeries(first, count) : [];
  const wanted = new Set([...ids, ...earlier.filter(isOfGame).map(({ gameId }) => gameId)]);
  // A damaged game counts as expired, so that it does not hold up the night's other results.
  const load = async (id: string) =>
    [id, await unlessUnreadable(services, id, () => games.load(services, id))] as const;
  return { ids, stored: new Map(await inParallel([...wanted], load)) };
}

/** Returns what becomes of an earlier posting that cannot be worked out again: a freed account's, or one of a game that has gone. */
function leftOver(
  { freed, recipients, memberGames }: Night,
  lanes: Lanes,
  posting: Posting,
): Posting | undefined {
  const { bowler, member, game, gameId, kind } = posting;
  if (freed.includes(bowler))
    return kind === "own" || kind === "overruled" ? undefined : { ...posting, kind: "disputed" };
  const stored = lanes.stored.get(gameId);
  if (!isOfGame(posting) || isLive(stored)) return undefined;
  if (!recipients.some((each) => each.bowler === bowler && each.member === member)) return undefined;
  const gameDeleted = stored ? true : posting.gameDeleted;
  const now = memberGames.find((each) => each.bowler === bowler && each.game === game);
  const isReplaced = now?.total !== undefined && !(now.onLanes && lanes.ids[game - 1] === gameId);
  // A regular's result goes with its deleted game. An account's is its own.
  if (gameDeleted && !posting.isAccount) return undefined;
  return { ...posting, kind: isReplaced ? "overruled" : "kept", gameDeleted };
}

function besideGame(night: Night, lanes: Lanes, game: MemberGame, record: GameRecord): PlannedPosting[] {
  const state = games.stateOf(record);
  const seat = seatOfMember(game.member);
  const player = state.players[(playerInSeat(state, seat) ?? 0) - 1];
  const place = { ...slotOf(game), gameId: record.id, playedAt: playedAtOf(record) };
  const isPlayer = everyBowlerOf(record).includes(game.bowler);
  // The member was linked to another regular when the game began.
  const former = !game.isAccount && !isPlayer && player?.regular;
  const overruled: Posting[] = former ? [{ ...place, bowler: former, kind: "overruled" }] : [];
  if (!game.onLanes || !player) {
    // Nobody else may take away what an account bowled, unless another score takes its place.
    if (player && (game.total !== undefined || !game.isAccount))
      overruled.push({ ...place, kind: "overruled" });
    return [...overruled, ...fromPaper(night, lanes, game)];
  }
  if (isPlayer) return [{ ...place, kind: "own", digest: whoseTurn(state) ? undefined : "over" }];
  const line = resultOfLine(state, player);
  const result = line && {
    ...line,
    playedOn: state.playedOn,
    ...(game.isAccount && { gameId: record.id, seat }),
  };
  return result ? [...overruled, { ...place, kind: "copy", digest: digestOf(result), result }] : [];
}

// A typed game among games on the lanes is in their series, so that the evening stays one.
function fromPaper({ league, week, team, day }: Night, { ids }: Lanes, game: MemberGame): PlannedPosting[] {
  if (game.total === undefined) return [];
  const night = `${league} ${week} ${team} ${game.member}`;
  const series = { key: ids[0] ?? night, number: game.game };
  const result = {
    line: [],
    total: game.total,
    scoring: "traditional",
    counted: true,
    series,
    playedOn: day,
  } as const;
  const address = { gameId: `${night} ${game.game}`, playedAt: Date.parse(noonOf(day)) };
  return [{ ...slotOf(game), ...address, kind: "paper", digest: digestOf(result), result }];
}

/** Finds the result that a game gave the bowler before it expired, if it gave one. */
async function fromExpiredGame(
  services: Store,
  game: MemberGame,
  gameId: string,
): Promise<Posting[] | undefined> {
  const item = (await resultItemsOf(services, game.bowler, gameId)).find(({ balls, total }) => balls ?? total);
  const playedAt = item && Date.parse(textIn(item, "sk").split("#")[1] ?? "");
  return playedAt === undefined ? undefined : [{ ...slotOf(game), gameId, playedAt, kind: "kept" }];
}

function slotOf({ bowler, member, isAccount, game }: MemberGame): Recipient & { readonly game: number } {
  return { bowler, member, isAccount, game };
}

function isOfGame({ gameId }: Posting): boolean {
  return !gameId.includes(" ");
}

export function digestOf(value: unknown): string {
  return hashOf(JSON.stringify(value)).slice(0, 12);
}
