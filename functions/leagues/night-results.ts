// Works out which results a team's night gives to its members' regulars and accounts, so that each game counts once.
//
// - A score from paper is a result of its own.
// - A score from the lanes has the address of its game's result. If the bowler is a player in that game, the game stores
//   it. Otherwise the league stores a copy, which the game replaces if the bowler becomes a player later.
// - If the league counts something else than a game says, the game's result is overruled.

import type { GameState } from "../../domain/bowling/game.ts";
import { noonOf } from "../../domain/bowling/game-date.ts";
import { SCORINGS, type ScoringName } from "../../domain/bowling/scoring.ts";
import { playerInSeat, seatOfMember } from "../../domain/bowling/series.ts";
import { resultOfLine } from "../../domain/bowling/statistics.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import type { MemberGame, Recipient } from "../../domain/league/member-games.ts";
import { resultItemsOf } from "../accounts/entries.ts";
import { outcomesIn } from "../bowlers/outcomes.ts";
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
   * - `paper`: the secretary typed the score. The league stores it as a result that has only a total.
   * - `copy`: the score is from a game on the lanes, but the bowler is not linked to a player in that game. The league
   *   stores a copy of the member's frames.
   * - `own`: the bowler is linked to a player in the game, so the game stores the result and the league stores nothing.
   * - `overruled`: the league does not count the game's score, as when the secretary typed another over it. The league
   *   hides the result at this address.
   * - `kept`: the game was deleted or has expired. The result that the bowler already has from it stays.
   * - `disputed`: the secretary freed the account's claim. A result that the league stored stays, marked as disputed.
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
  readonly scoring: ScoringName;
  readonly memberGames: readonly MemberGame[];
  readonly recipients: readonly Recipient[];
  readonly freed: readonly string[];
}

interface Lanes {
  /** The ids that the match's games have, or had. It is empty if the match is not on the lanes. */
  readonly ids: readonly string[];
  readonly stored: ReadonlyMap<string, GameRecord | Tombstone | undefined>;
}

/** A member's game that was bowled on the lanes, and whose record still exists. */
interface LiveGame {
  readonly record: GameRecord;
  readonly state: GameState;
  /** The player in the member's seat, if the member is in this game. */
  readonly player?: GameState["players"][number];
  /** The posting at the address of this game's result, without its kind. */
  readonly place: Omit<Posting, "kind">;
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
    const live = isLive(stored) ? liveGameOf(game, stored) : undefined;
    if (live?.player && game.onLanes) return fromLanes(game, live, earlier);
    if (live) return [...hidingReplacedScore(game, live), ...fromPaper(night, lanes, game)];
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
  const { bowler, member, game, gameId } = posting;
  if (freed.includes(bowler)) return afterFreeing(posting);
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

// Suppose that the secretary typed 81 over an 80 from the lanes. The 81 stays as a disputed result, which the account may
// count again. So the 80 stays hidden, or else the game would be there twice.
function afterFreeing(posting: Posting): Posting | undefined {
  if (posting.kind === "own") return undefined;
  return posting.kind === "overruled" ? posting : { ...posting, kind: "disputed" };
}

function liveGameOf(game: MemberGame, record: GameRecord): LiveGame {
  const state = games.stateOf(record);
  const player = state.players[(playerInSeat(state, seatOfMember(game.member)) ?? 0) - 1];
  return { record, state, player, place: { ...slotOf(game), gameId: record.id, playedAt: playedAtOf(record) } };
}

/** Returns the postings for a score that the league counts as it was bowled. */
function fromLanes(game: MemberGame, live: LiveGame, earlier: readonly Posting[]): PlannedPosting[] {
  const { record, state, player, place } = live;
  if (isLeftToGame(live, earlier))
    return [{ ...place, kind: "own", digest: whoseTurn(state) ? undefined : "over" }];
  const line = player && resultOfLine(state, player);
  if (!line) return [];
  const source = game.isAccount && { gameId: record.id, seat: seatOfMember(game.member) };
  const result = { ...line, playedOn: state.playedOn, ...source };
  return [...hidingFormerRegular(live), { ...place, kind: "copy", digest: digestOf(result), result }];
}

/**
 * Whether the game, and not the league, decides the bowler's result. An account that has given its player up gets
 * nothing from the game, so it needs a copy. But if the league had already posted the result as `own`, the account
 * removed that result on purpose. It then gets the copy only after it leaves the league and claims the member again.
 */
function isLeftToGame({ record, place }: LiveGame, earlier: readonly Posting[]): boolean {
  const { bowler, gameId } = place;
  if (!everyBowlerOf(record).includes(bowler)) return false;
  if (earlier.some((each) => each.kind === "own" && each.bowler === bowler && each.gameId === gameId))
    return true;
  return !outcomesIn(record).some(({ account, leftAt, result }) => account === bowler && leftAt && !result);
}

/** Returns the postings that hide a game's result, where the secretary has entered something else for the member. */
function hidingReplacedScore({ total, isAccount }: MemberGame, live: LiveGame): Posting[] {
  // Nobody else may take away what an account bowled, unless another score takes its place.
  const isHidden = live.player && (total !== undefined || !isAccount);
  return [...hidingFormerRegular(live), ...(isHidden ? [{ ...live.place, kind: "overruled" as const }] : [])];
}

/** If the member was linked to another regular when the game began, returns the posting that hides that regular's result. */
function hidingFormerRegular({ record, player, place }: LiveGame): Posting[] {
  const former = !place.isAccount && !everyBowlerOf(record).includes(place.bowler) && player?.regular;
  return former ? [{ ...place, bowler: former, kind: "overruled" }] : [];
}

// A typed game among games on the lanes is in their series, so that the evening stays one.
function fromPaper(
  { league, week, team, day, scoring }: Night,
  { ids }: Lanes,
  game: MemberGame,
): PlannedPosting[] {
  if (game.total === undefined) return [];
  const night = `${league} ${week} ${team} ${game.member}`;
  const series = { key: ids[0] ?? night, number: game.game };
  const result = {
    line: [],
    total: game.total,
    scoring,
    counted: SCORINGS[scoring].counted,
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
