// Starts a game at an alley. A game that needs lanes is written hidden, and is shown
// only once the floor has taken it.

import { type Floor, lanesOf } from "../../domain/alley/floor.ts";
import { averageOver, type HandicapRule, handicapFor } from "../../domain/bowling/average.ts";
import type { Setup } from "../../domain/bowling/game.ts";
import { averagedAs, type ScoringName, scoringOf } from "../../domain/bowling/scoring.ts";
import { judgeSetup } from "../../domain/bowling/setup.ts";
import { tallyIn } from "../../domain/bowling/tally.ts";
import { judgeName } from "../../domain/names.ts";
import { loadTallies } from "../bowlers/tally.ts";
import type { HostServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { requireWithinLimits } from "../games/limits.ts";
import { settleGame } from "../games/settling.ts";
import type { Creation } from "../http/request.ts";
import { type GameStart, noSuchGame } from "../keeper/keeper.ts";
import type { GameRecord } from "../keeper/record.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services, Store } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import { PENDING } from "../table/keys.ts";
import { type AlleyRecord, alleyAttributes, alleyOf } from "./alley.ts";
import type { NewAlleyGame, Placement } from "./contract.ts";
import { giveLanes, loadOrCreateFloor } from "./floor.ts";
import { type Claimant, putGameOnLanes } from "./placing.ts";
import { findRegular } from "./regulars.ts";
import { nameOfSeated, requireWaiting, type Seating, seatingAttributes } from "./seating.ts";

export async function startAtAlley(
  services: HostServices,
  alley: AlleyRecord,
  creation: Creation,
  placement: Placement & Seating & Pick<Claimant, "leagueId" | "displacing">,
  decide: () => Promise<Omit<GameStart<Setup>, "hidden">>,
): ReturnType<typeof games.create> {
  const { id: gameId } = creation.credentials;
  const { bookingId, leagueId, displacing } = placement;
  const place = async (floor: Floor): Promise<Floor> => {
    await requireWaiting(services, alley.id, gameId, placement.waitingId);
    return putGameOnLanes(services, floor, { alley, gameId, bookingId, leagueId, displacing }, placement);
  };
  const made = await games.create(services, creation, async () => {
    const hidden = placement.lanes.length > 0;
    const name = await nameOfSeated(services, alley.id, placement);
    // A dry run, so that a busy lane is refused before anything is written. Another desk may still take the
    // lane before the real write.
    const floor = hidden ? await place((await loadOrCreateFloor(services, alley)).state) : undefined;
    const opening = withParty(await decide(), services.now(), floor && lanesOf(floor, gameId), name);
    const own = { ...alleyAttributes(services, alley.id, opening.setup), ...seatingAttributes(placement) };
    return { ...opening, hidden, attributes: { ...own, ...opening.attributes, ...(!hidden && PENDING) } };
  });
  if (made.record.hidden) await giveLanes(services, alley, made.record, place);
  await settleGame(services, made.record);
  return made;
}

function withParty(
  { setup, playedAt, attributes }: GameStart<Setup>,
  startedAt: number,
  lanes?: readonly number[],
  seatedName?: string,
): GameStart<Setup> {
  const party = { ...setup.party, name: setup.party?.name ?? seatedName, startedAt, lanes };
  return { setup: { ...setup, party }, playedAt: playedAt ?? new Date(startedAt).toISOString(), attributes };
}

export async function findGameAt(services: Store, alley: string, id: string): Promise<GameRecord> {
  const record = await games.find(services, id);
  if (alleyOf(record)?.alley !== alley) throw noSuchGame();
  return record;
}

/** Returns the set-up of a game at an alley, with its regulars' names and their handicaps as of now. */
export async function setupAt(services: Services, alley: string, asked: NewAlleyGame): Promise<Setup> {
  const regulars = asked.players.map(({ bowlerId }) => bowlerId);
  requireEachOnce(regulars);
  requireWithinLimits(asked, scoringOf(asked));
  const players = await inParallel(asked.players, async ({ bowlerId, ...player }, index) => {
    if (bowlerId === undefined) return { name: "", ...player };
    const { name } = await findRegular(services, alley, bowlerId, pointerTo(index));
    const handicap =
      player.handicap ??
      (asked.handicap && (await handicapOf(services, bowlerId, asked.handicap, asked.scoring)));
    return { name, ...player, handicap };
  });
  const stored = players.filter((_, index) => asked.players[index]?.name === undefined).map(({ name }) => name);
  const setup = allowed(judgeSetup({ ...asked, players }, stored));
  const name = asked.party === undefined ? undefined : allowed(judgeName(asked.party));
  return {
    ...setup,
    players: setup.players.map((player, index) => ({ ...player, regular: regulars[index] })),
    party: { name, minutes: asked.minutes },
  };
}

function requireEachOnce(regulars: readonly (string | undefined)[]): void {
  const twice = regulars.findIndex((id, index) => id && regulars.indexOf(id) < index);
  const detail = "A bowler can be in a game only once.";
  if (twice >= 0)
    throw new Problem("invalid-request", detail, { errors: [{ pointer: pointerTo(twice), detail }] });
}

function pointerTo(player: number): string {
  return `/players/${player}/bowlerId`;
}

async function handicapOf(
  services: Services,
  bowler: string,
  rule: HandicapRule,
  scoring?: ScoringName,
): Promise<number | undefined> {
  const average = averageOver(tallyIn(await loadTallies(services, bowler), averagedAs(scoring)).counts);
  return average === undefined ? undefined : handicapFor(average, rule);
}
