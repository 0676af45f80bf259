// Links a player to one of the alley's regulars, or makes them a guest, in one game or throughout their series.

import {
  judgeSeriesLink,
  lastChangedLink,
  linkOfSeat,
  type SeatLink,
  seatsJustCarriedIn,
} from "../../domain/alley/regulars.ts";
import type { BowlingEvent, GameLog, GameState } from "../../domain/bowling/game.ts";
import { decideRegular, seatOfPlayer } from "../../domain/bowling/roster.ts";
import { playerInSeat } from "../../domain/bowling/series.ts";
import type { Ruling } from "../../domain/ruling.ts";
import type { Caller } from "../access/permissions.ts";
import type { GameServices } from "../games/hosts.ts";
import { games, isImported } from "../games/keeper.ts";
import { everyGameOf, gamesBefore, positionInSeries } from "../games/series.ts";
import { stepFor } from "../games/settling.ts";
import { guarded } from "../http/endpoint.ts";
import { done, withEtag } from "../http/replies.ts";
import { changeOf } from "../http/request.ts";
import { type Change, indexOfRepeat, scoped } from "../keeper/changes.ts";
import { type GameRecord, versionOf } from "../keeper/record.ts";
import { allowed, Problem } from "../problem.ts";
import { inParallel } from "../table/dynamo.ts";
import { ALLEY_GATE, alleyOf } from "./alley.ts";
import * as routes from "./contract.ts";
import { loadOrCreateFloor } from "./floor.ts";
import { alleyGameOf } from "./game-list.ts";
import { findGameAt } from "./games.ts";
import { logGame } from "./log.ts";
import { findRegular } from "./regulars.ts";

/** A request to link somebody throughout a series. */
interface SeriesRequest {
  readonly change: Change;
  readonly caller: Caller;
  readonly link: SeatLink;
}

export const setRegular = /* @__PURE__ */ guarded(
  routes.setRegular,
  ALLEY_GATE,
  async (request, services: GameServices) => {
    const { subject: alley, params, body, caller } = request;
    const change = changeOf(request);
    const before = await findGameAt(services, alley.id, params.gameId);
    if (body.bowlerId !== undefined) await findRegular(services, alley.id, body.bowlerId, "/bowlerId");
    const link = body.series && (await seriesLinkOf(services, before, change, params.number, body.bowlerId));
    const { value, replayed } = await games.change(services, before, change, (game) =>
      decideRegular(game, params.number, body.bowlerId),
    );
    await logGame(services, before, { kind: "corrected", caller, version: value.version });
    if (link) await linkOtherGames(services, before, { change, caller, link }, replayed);
    const [record, floor] = await Promise.all([
      games.find(services, before.id),
      loadOrCreateFloor(services, alley),
    ]);
    return withEtag(done({ value: alleyGameOf(services, record, floor.state), replayed }), versionOf(record));
  },
);

/**
 * Gives a new game any link that it has missed. Suppose that a next game copies its players from the game before, the
 * desk then links one of them and finds no later game, and only then is the next game written. Each side writes before
 * it reads the other's game, so one of them always sees the other.
 */
export async function catchUpWithLinks(services: GameServices, record: GameRecord): Promise<void> {
  if (!alleyOf(record) || isImported(record)) return;
  const earlier = (await gamesBefore(services, record)).map(logOf);
  const game = games.stateOf(record);
  for (const seat of seatsJustCarriedIn(logOf(record))) {
    const link = lastChangedLink(earlier, seat);
    if (!link || link.regular === linkOfSeat(game, seat)?.regular) continue;
    await games
      .change(services, record, stepFor(`regular ${seat}`, record), (now) => decideLink(now, link))
      .catch(ignoreRefusal);
  }
}

/** Throws before anything is written if one of the series' games would refuse the link. */
async function seriesLinkOf(
  services: GameServices,
  record: GameRecord,
  { stamp }: Change,
  player: number,
  regular?: string,
): Promise<SeatLink> {
  const link = { seat: allowed(seatOfPlayer(games.stateOf(record), player)), regular };
  if (indexOfRepeat(stamp, record.entries) !== undefined) return link;
  const series = await everyGameOf(services, positionInSeries(record).first);
  const states = series.map((each) => games.stateOf(each));
  return allowed(judgeSeriesLink(states, link));
}

// The person's first game is written, and the others are then made to match that one. So two desks that link one person
// at the same moment leave all the games with the same regular. After any write the series is read again, because it
// may have gained a game, or another desk may have changed the first.
async function linkOtherGames(
  services: GameServices,
  named: GameRecord,
  request: SeriesRequest,
  isRetry: boolean,
): Promise<void> {
  const { seat, regular } = request.link;
  const [earliest] = await gamesWithSeat(services, named, seat);
  if (earliest && earliest.id !== named.id) await linkOnce(services, earliest, request);
  for (let changed = true; changed; ) {
    const [first, ...later] = await gamesWithSeat(services, named, seat);
    const link = first && linkOfSeat(games.stateOf(first), seat);
    // A late retry must not spread a link that has been changed since, perhaps for that game alone.
    if (!link || (isRetry && link.regular !== regular)) return;
    const behind = later.filter((record) => linkOfSeat(games.stateOf(record), seat)?.regular !== link.regular);
    changed = (await inParallel(behind, (each) => linkOnce(services, each, { ...request, link }))).includes(
      true,
    );
  }
}

/** Returns false if an earlier attempt of the request has given the game this link already. */
async function linkOnce(
  services: GameServices,
  record: GameRecord,
  { change, caller, link }: SeriesRequest,
): Promise<boolean> {
  const step = { ...scoped(change, `regular ${link.regular}`), keyed: false, isMeantFor: () => true };
  const { value } = await games.change(services, record, step, (game) => decideLink(game, link));
  await logGame(services, record, { kind: "corrected", caller, version: value.version });
  return value.version > versionOf(record);
}

async function gamesWithSeat(services: GameServices, record: GameRecord, seat: number): Promise<GameRecord[]> {
  const series = await everyGameOf(services, positionInSeries(record).first);
  return series.filter((each) => linkOfSeat(games.stateOf(each), seat));
}

function decideLink(game: GameState, { seat, regular }: SeatLink): Ruling<BowlingEvent> {
  return decideRegular(game, playerInSeat(game, seat) ?? 0, regular);
}

// The regular may be another player of the new game, or the game may have been undone. Neither may fail its start.
function ignoreRefusal(failure: unknown): void {
  const refusals = ["invalid-request", "not-found", "too-many-changes"];
  if (!(failure instanceof Problem && refusals.includes(failure.code))) throw failure;
}

function logOf(record: GameRecord): GameLog {
  return games.fromEvents(record, (setup, events) => ({ setup, events }));
}
