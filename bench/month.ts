// Estimates a busy alley's monthly bill. Real clients play one hour at sixty times the speed, and the usage is
// multiplied up.

import { hash } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import type { Alley, Held, PinfallClient, Ticket, WatchSettings } from "../clients/client/index.ts";
import { FLOOR_TIMING, type WatchTiming } from "../clients/client/watch.ts";
import { GAME_TIMING } from "../clients/client/watch-game.ts";
import { addDays } from "../domain/calendar.ts";
import { inParallel } from "../functions/table/dynamo.ts";
import { dollars, priceOf, priceOfData, pricesOf } from "./cost.ts";
import { describeUsage, Meter, plus, times } from "./meter.ts";
import { type Figures, NAMES, type Rig, rollsFor } from "./rig.ts";
import { addressesOfLoads } from "./wire.ts";

const LANES = 24;
// Each lane has six one-hour games in a twelve-hour day, so in an average hour half of the lanes have a party.
const PARTIES = 12;
const HOURS = 12 * 30;
const SPEED = 60;
const HOUR_MS = (60 * 60 * 1000) / SPEED;
// One socket for each lane's screen, one each for the desk and the lobby, and one for each party's phone.
const SOCKETS = LANES + 2 + PARTIES;
/** API Gateway closes a socket after this long, and the screen then connects again. */
const SOCKET_HOURS = 2;

type Screen = (settings: WatchSettings) => () => void;

interface Party {
  readonly lane: number;
  readonly players: readonly { readonly bowlerId: string }[];
}

export async function month(rig: Rig): Promise<Figures> {
  const meter = new Meter(rig);
  const alley = await longUsedAlley(rig.client);
  const parties: Party[] = [];
  for (let lane = 1; lane <= PARTIES; lane++) parties.push(await partyOn(rig.client, alley, lane));
  const page = Object.values(await addressesOfLoads(rig.service.url)).flat();
  const screens: (() => void)[] = [];
  const connecting = await meter.measure(async () => screens.push(...(await switchOnScreens(meter, alley))));
  const played = await meter.measure(() => playAnHour(meter, alley, parties, page));
  for (const stop of screens) stop();
  const hour = { ...plus(played, times(connecting, 1 / SOCKET_HOURS)), socketMinutes: SOCKETS * 60 };
  const usage = times(hour, HOURS);
  const parts = Object.entries(pricesOf(usage)).map(([name, price]) => `${name} ${dollars(price)}`);
  return {
    "An alley's hour": describeUsage(hour),
    "An alley's month": `${dollars(priceOf(usage))}: ${parts.join(", ")}`,
    "  its data out": `${(usage.bytesOut / 1e9).toFixed(1)} GB, or ${dollars(priceOfData(usage))} if none is free`,
  };
}

/**
 * Creates an alley whose floor item is as large as long use makes it. Every lane still shows a finished game.
 */
async function longUsedAlley(client: PinfallClient): Promise<Held<Alley>> {
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: LANES });
  const players = NAMES.map((name) => ({ name, bowls: rollsFor(1).map((pins) => ({ pins })) }));
  for (let game = 0; game < 6 * LANES; game++)
    await client.alleys.createGame(alley, { players, lanes: [1 + (game % LANES)] });
  return alley;
}

async function partyOn(client: PinfallClient, alley: Held<Alley>, lane: number): Promise<Party> {
  const bowlers = await inParallel(NAMES, (name) => client.alleys.createBowler(alley, { name }));
  return { lane, players: bowlers.map(({ id }) => ({ bowlerId: id })) };
}

/**
 * Connects each lane's screen, the desk and the lobby. Once all are live, returns the functions that stop them.
 */
async function switchOnScreens(meter: Meter, alley: Held<Alley>): Promise<(() => void)[]> {
  const { lanes, boardId } = alley;
  const { alleys } = meter.client;
  const onAlleyChange = (): void => void Promise.all([alleys.get(alley), readLists(meter.client, alley)]);
  const ofDesk: Screen = (settings) =>
    alleys.watchBoard(boardId, { ...settings, onBoard: () => {}, onAlleyChange });
  const ofBoard: Screen = (settings) => alleys.watchBoard(boardId, { ...settings, onBoard: () => {} });
  const ofLanes = lanes.map(
    ({ laneId }): Screen =>
      (settings) =>
        alleys.watchLane(laneId, { ...settings, onLane: () => {} }),
  );
  const stops: (() => void)[] = [];
  for (const watch of [...ofLanes, ofBoard, ofDesk]) {
    await new Promise<void>((resolve) =>
      stops.push(
        watch({ ...settingsFor(meter, FLOOR_TIMING), onStatus: (status) => status === "live" && resolve() }),
      ),
    );
  }
  return stops;
}

// The games are started one after another. At sixty times the speed, starting them together would cause far
// more conflicting writes to the floor than a real alley has.
async function playAnHour(
  meter: Meter,
  alley: Held<Alley>,
  parties: readonly Party[],
  page: readonly string[],
): Promise<void> {
  const games: Ticket[] = [];
  for (const party of parties) games.push(await startParty(meter, alley, party, page));
  await Promise.all(games.map((game, index) => bowlForAnHour(meter, game, index + 1)));
  for (const { lane } of parties) {
    await meter.client.alleys.setLane(alley, lane, undefined);
    await readLists(meter.client, alley);
  }
}

/** The desk sells one game, and makes the party's code. A phone then loads the page and joins. */
async function startParty(
  { client, fetch }: Meter,
  alley: Held<Alley>,
  { lane, players }: Party,
  page: readonly string[],
): Promise<Ticket> {
  const sale = { players, lanes: [lane], replace: false, maxGames: 1 };
  await client.alleys.listBowlers(alley);
  const { id } = await client.alleys.createGame(alley, { ...sale, ...(await arrival(client, alley, lane)) });
  await readLists(client, alley);
  const { code } = await client.invite({ id, token: alley.token });
  await client.join(code);
  for (const url of page) await (await fetch(url)).arrayBuffer();
  return { id, token: (await client.join(code)).scorerToken };
}

/** Of every six parties, one has booked, one waits for its lane, and four walk in. */
async function arrival(
  client: PinfallClient,
  alley: Held<Alley>,
  lane: number,
): Promise<{ bookingId?: string; waitingId?: string }> {
  if (lane % 3 !== 0) return {};
  const party = { name: "The Okafors", players: NAMES.length };
  const [from, until] = [new Date().toISOString(), new Date(Date.now() + HOUR_MS * SPEED).toISOString()];
  const named =
    lane % 6 === 0
      ? { bookingId: (await client.bookings.create(alley, { ...party, lanes: [lane], from, until })).id }
      : { waitingId: (await client.waiting.add(alley, party)).id };
  await readLists(client, alley);
  return named;
}

/** The desk reads these after each change of its own, and at each `alley` push. */
async function readLists(client: PinfallClient, alley: Held<Alley>): Promise<void> {
  const today = new Date().toISOString().slice(0, 10);
  await Promise.all([
    client.bookings.list(alley, { from: today, to: addDays(today, 1) }),
    client.waiting.list(alley),
    client.alleys.listLaneless(alley),
  ]);
}

/** The phone watches the game while it scores it. The desk reads nothing, as it draws from the board. */
async function bowlForAnHour(meter: Meter, game: Ticket, lane: number): Promise<void> {
  const { client } = meter;
  const start = performance.now();
  const until = (share: number): Promise<void> =>
    pause(Math.max(0, start + share * HOUR_MS - performance.now()));
  const stop = client.watch(game.id, { ...settingsFor(meter, GAME_TIMING), onGame: () => {} });
  for (const { pins, share } of ballsOn(lane)) await until(share).then(() => client.bowl(game, { pins }));
  await until(1);
  stop();
}

/**
 * Returns a game's balls, each with the fraction of the hour at which it is bowled. The times are random, so
 * that some pauses are long, but they are the same in every run.
 */
function ballsOn(lane: number): { pins: number; share: number }[] {
  const rolls = rollsFor(NAMES.length);
  const shares = rolls.map((_, ball) => hash("sha256", `${lane} ${ball}`, "buffer").readUInt32BE() / 2 ** 32);
  shares.sort((one, other) => one - other);
  return rolls.map((pins, ball) => ({ pins, share: shares[ball] ?? 0 }));
}

function settingsFor({ WebSocket }: Meter, { pollMs, pingMs }: WatchTiming): WatchSettings {
  return { WebSocket, pollMs: pollMs / SPEED, pingMs: pingMs / SPEED };
}
