// Makes the largest things that the limits allow.

import {
  type Alley,
  type CslamGame,
  type Game,
  type Held,
  type NewGame,
  PinfallClient,
} from "../clients/client/index.ts";
import { MAX_LANES } from "../domain/alley/floor.ts";
import { type Bowl, decideBowls, MAX_BATCH } from "../domain/bowling/bowl.ts";
import { decideUndo } from "../domain/bowling/correction.ts";
import { evolve, type GameState } from "../domain/bowling/game.ts";
import { MAX_GAMES } from "../domain/bowling/series.ts";
import { MAX_PLAYERS } from "../domain/names.ts";
import { MAX_PASSES } from "../functions/games/guests.ts";
import { games } from "../functions/games/keeper.ts";
import { packBowlingEvent } from "../functions/games/packing.ts";
import type { PackedEvent } from "../functions/keeper/journal.ts";
import { type GameRecord, gameItem, isFull, sealedJournal, withPast } from "../functions/keeper/record.ts";
import { allowed } from "../functions/problem.ts";
import { numeric } from "../functions/table/attributes.ts";
import { putItem } from "../functions/table/dynamo.ts";
import { largestLeague } from "./largest-league.ts";
import { type Rig, storeOf } from "./rig.ts";

/** 100 of them come to the 16 KB that a game's names may take. */
export const LONG_NAMES = Array.from({ length: MAX_PLAYERS }, () => ({ name: "🎳".repeat(40) }));
const METADATA = { note: "x".repeat(1020) };

// Each ball leaves as many pins to name as it can, and the tenth frame has three.
const [NINE, EIGHT] = [2, 3].map((first) => ({ standing: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].slice(first - 1) }));
const FRAMES = [...Array(9).fill([NINE, EIGHT]), [NINE, { standing: [] }, NINE]] as Bowl[][];
const EVERY_BALL = FRAMES.flatMap((frame) => LONG_NAMES.flatMap(() => frame));

/** The most that one request can create. */
export const FINISHED_CROWD = {
  players: LONG_NAMES.map((player) => ({ ...player, handicap: 300, bowls: FRAMES.flat() })),
  metadata: METADATA,
} satisfies NewGame;

export interface Largest {
  /** The first of a series of 24 such games at an alley, with every invitation that it may have. */
  readonly game: Held<Game>;
  readonly code: string;
  readonly alley: Held<Alley>;
  /** Of 200 lanes: with that game on them all, with such a game on each of 24, and with a small one on each. */
  readonly floors: readonly Alley[];
  readonly bowler: string;
  readonly cslam: CslamGame;
  readonly league: string;
}

// Nothing limits a bowler's games. These fill a page.
const BOWLERS_GAMES = 100;

export async function largestThings(rig: Rig): Promise<Largest> {
  // It tries again, as these requests are slow enough to time out on a busy machine.
  const client = new PinfallClient({ url: rig.service.url });
  const [alley, ofLarge, ofSmall] = [await wornAlley(client), await wornAlley(client), await wornAlley(client)];
  const crowdAt = (at: Held<Alley>, lanes: number[]) =>
    client.alleys.createGame(at, { players: LONG_NAMES, metadata: METADATA, lanes });
  const game = await crowdAt(alley, everyLane());
  const code = await lastInvitation(client, game);
  const enlarge = await enlarger(rig, game.id);
  let last: Held<Game> = game;
  for (let number = 1; number < MAX_GAMES; number++)
    last = await enlarge(last.id).then(() => client.next({ id: last.id, token: game.token }));
  await enlarge(last.id);
  for (const lane of everyLane().slice(0, 24)) await enlarge((await crowdAt(ofLarge, [lane])).id);
  // Just over one read unit each.
  for (const lane of everyLane())
    await client.alleys.createGame(ofSmall, { players: LONG_NAMES.slice(0, 23), lanes: [lane] });
  const [bowler, cslam] = [await busyBowler(client, alley), await longestCslam(client)];
  return {
    game,
    code,
    alley,
    floors: [alley, ofLarge, ofSmall],
    bowler,
    cslam,
    league: await largestLeague(rig),
  };
}

function everyLane(): number[] {
  return Array.from({ length: MAX_LANES }, (_, index) => index + 1);
}

/** Each lane remembers its three earlier games. */
async function wornAlley(client: PinfallClient): Promise<Held<Alley>> {
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: MAX_LANES });
  for (const name of "ABCD") await client.alleys.createGame(alley, { players: [{ name }], lanes: everyLane() });
  return alley;
}

async function lastInvitation(client: PinfallClient, game: Held<Game>): Promise<string> {
  for (let made = 1; made < MAX_PASSES; made++) await client.invite(game);
  return (await client.invite(game)).code;
}

/** Gives a function that writes the longest past into a game such as `id`. The API would take minutes for each. */
async function enlarger(rig: Rig, id: string): Promise<(id: string) => Promise<void>> {
  const store = storeOf(rig);
  const events = longestPast(await games.find(store, id));
  return async (each) => {
    const record = withEvents(await games.find(store, each), events);
    const play = { version: numeric(events.length), journal: { B: sealedJournal(record) } };
    await putItem(store, { ...gameItem(record), ...play }, {});
  };
}

/** Batches that are undone until the game is full, and then every ball by itself, which a full game still takes. */
function longestPast(record: GameRecord): PackedEvent[] {
  let game: GameState = games.stateOf(record);
  const batch = allowed(decideBowls(game, EVERY_BALL.slice(0, MAX_BATCH)));
  const undone = [batch, allowed(decideUndo(evolve(game, batch)))].map(packBowlingEvent);
  const events: PackedEvent[] = [];
  while (!isFull(withEvents(record, [...events, ...undone]))) events.push(...undone);
  for (const ball of EVERY_BALL) {
    const event = allowed(decideBowls(game, [ball]));
    game = evolve(game, event);
    events.push(packBowlingEvent(event));
  }
  return events;
}

function withEvents(record: GameRecord, events: readonly PackedEvent[]): GameRecord {
  return withPast(record, record.setup, events, { key: 0, request: 0, at: record.entries[0]?.at ?? 0 });
}

/** All on one day, where no total that is kept for a longer period can stand in for them. */
async function busyBowler(client: PinfallClient, alley: Held<Alley>): Promise<string> {
  const { id } = await client.alleys.createBowler(alley, { name: "Jennifer" });
  const game = { players: [{ bowlerId: id, bowls: FRAMES.flat() }], playedAt: "2025-06-15T12:00:00Z" };
  for (let made = 0; made < BOWLERS_GAMES; made++) await client.alleys.createGame(alley, game);
  return id;
}

async function longestCslam(client: PinfallClient): Promise<CslamGame> {
  let game: Held<CslamGame> = await client.cslam.createGame({ players: LONG_NAMES });
  while (game.status !== "finished") game = await client.cslam.roll(game);
  return game;
}
