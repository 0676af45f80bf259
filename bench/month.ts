// Estimates a busy alley's monthly bill. Real clients play one hour at sixty times the speed, and the usage is
// multiplied up.

import { hash, randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import type { Alley, Held, PinfallClient, Ticket, WatchSettings } from "../clients/client/index.ts";
import { FLOOR_TIMING, type WatchTiming } from "../clients/client/watch.ts";
import { GAME_TIMING } from "../clients/client/watch-game.ts";
import { addDays } from "../domain/calendar.ts";
import { inParallel } from "../functions/table/dynamo.ts";
import { listen } from "../infra/local/listen.ts";
import { dollars, priceOf, priceOfData, pricesOf } from "./cost.ts";
import { describeUsage, Meter, NO_USAGE, plus, times, type Usage } from "./meter.ts";
import { type Figures, NAMES, type Rig, rollsFor, startRig } from "./rig.ts";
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

// SQS is asked to send, receive and delete each event. Each is assumed to invoke the function alone, for a receiver
// that takes 200 ms.
const AN_EVENT: Usage = { ...NO_USAGE, queueRequests: 3, invocations: 1, lambdaMs: 210 };
// Lambda has up to five pollers on a queue, even an empty one, and each asks every 20 seconds.
const A_MONTH_OF_POLLING: Usage = { ...NO_USAGE, queueRequests: 5 * 3 * 60 * 24 * 30 };

export async function month(rig: Rig): Promise<Figures> {
  const hour = await usageOfAnHour(rig);
  const usage = times(hour, HOURS);
  return {
    "An alley's hour": describeUsage(hour),
    "An alley's month": billFor(usage),
    "  its data out": `${(usage.bytesOut / 1e9).toFixed(1)} GB, or ${dollars(priceOfData(usage))} if none is free`,
  };
}

export async function monthWithWebhook(): Promise<Figures> {
  let events = 0;
  const server = createServer((_, response) => response.end(String(++events)));
  const receiver = await listen(server, 0, "127.0.0.1");
  const rig = await startRig({ url: receiver.url, key: randomBytes(32) });
  const hour = await usageOfAnHour(rig, () => {
    events = 0;
  });
  await rig.stop().then(receiver.stop);
  const usage = times(plus(hour, times(AN_EVENT, events)), HOURS);
  return {
    "An hour with a webhook": `${describeUsage(hour)}, ${events} events`,
    "A month with a webhook": billFor(plus(usage, A_MONTH_OF_POLLING)),
    "  polling its queue": dollars(priceOf(A_MONTH_OF_POLLING)),
  };
}

function billFor(usage: Usage): string {
  const parts = Object.entries(pricesOf(usage)).map(([name, price]) => `${name} ${dollars(price)}`);
  return `${dollars(priceOf(usage))}: ${parts.join(", ")}`;
}

/** `onStart` is called when the alley is ready, and the hour begins. */
async function usageOfAnHour(rig: Rig, onStart?: () => void): Promise<Usage> {
  const meter = new Meter(rig);
  const alley = await longUsedAlley(rig.client);
  const parties: Party[] = [];
  for (let lane = 1; lane <= PARTIES; lane++) parties.push(await partyOn(rig.client, alley, lane));
  const page = Object.values(await addressesOfLoads(rig.service.url)).flat();
  const screens: (() => void)[] = [];
  const connecting = await meter.measure(async () => screens.push(...(await switchOnScreens(meter, alley))));
  onStart?.();
  const played = await meter.measure(() => playAnHour(meter, alley, parties, page));
  for (const stop of screens) stop();
  return { ...plus(played, times(connecting, 1 / SOCKET_HOURS)), socketMinutes: SOCKETS * 60 };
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
  const { scorerToken, version } = await client.join(code);
  return { id, token: scorerToken, version };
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
  // Like the page's outbox, it names the version that each ball follows.
  let latest = game;
  for (const { pins, share } of ballsOn(lane))
    latest = await until(share).then(() => client.bowl(latest, { pins }));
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
