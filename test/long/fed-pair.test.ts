// Bowlers on a pair know their true scores, while either feed and the service fail at random. The bowlers here share no
// code with the domain. PAIR_SEEDS sets how many evenings are run.

import { setImmediate as nextTick } from "node:timers/promises";
import { BatchWriteItemCommand } from "@aws-sdk/client-dynamodb";
import { expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { Feed } from "../../clients/feed/feed.ts";
import { TABLE_NAME } from "../../infra/local/database.ts";
import { useHeldService } from "../harness/held-service.ts";
import { phoneStorage } from "../harness/phone.ts";

const held = useHeldService();
// On the first of these evenings, a latecomer gets out of step and back in while one feed is offline.
const SEEDS = Array.from({ length: Number(process.env.PAIR_SEEDS ?? 1) }, (_, index) => index + 17);
const GAMES = 2;
const SIDES = ["left", "right"];
const sum = (counts) => counts.reduce((total, pins) => total + pins, 0);

function seeded(seed) {
  let state = seed * 7919;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

function isComplete(balls, frame) {
  if (frame < 10) return balls[0] === 10 || balls.length === 2;
  return balls.length === (sum(balls.slice(0, 2)) >= 10 ? 3 : 2);
}

/** Returns the frame, ball, lane and standing pins of a bowler's next ball, if they have one. */
function nextOf({ frames, startsOn, hasLeft }, index) {
  const isBetween = frames.length === 0 || isComplete(frames.at(-1), frames.length);
  const [frame, balls] = isBetween ? [frames.length + 1, []] : [frames.length, frames.at(-1)];
  const pinsUp = balls.reduce((up, pins) => up - pins || 10, 10);
  const lane = (startsOn + frame + 1) % 2;
  return hasLeft || frame > 10 ? [] : [{ player: index + 1, frame, ball: balls.length + 1, lane, pinsUp }];
}

/** A pinsetter whose feed can be cut off and restarted, and which loses one reply in 25. */
async function pinsetterOn(lane, evening) {
  const storage = phoneStorage();
  const pinsetter = { offlineFor: 0, requests: 0 };
  const fetchBadly = async (url, init) => {
    if (pinsetter.offlineFor > 0 || evening.downFor > 0) throw new Error("There is no network.");
    pinsetter.requests++;
    const response = await fetch(url, init)
      .then(async (answer) => new Response(await answer.text(), answer))
      .finally(() => pinsetter.requests--);
    if (evening.fate(25) === 0) throw new Error("The reply was lost.");
    return response;
  };
  const onScored = ({ key }, { series, last }) => {
    const { game, player, frame, ball } = evening.bowled.get(key);
    if (String([game, player, frame, ball]) !== String([series.number, last.player, last.frame, last.ball]))
      evening.misplaced++;
  };
  pinsetter.restart = async () => {
    await pinsetter.feed?.close();
    const client = new PinfallClient({ url: held.api.url(), fetch: fetchBadly, attempts: 1 });
    const watch = { WebSocket: null, pollMs: 600_000 };
    const onAside = () => evening.aside++;
    pinsetter.feed = await Feed.open({
      client,
      storage,
      lane,
      watch,
      patienceMs: evening.fate(2) * 60_000,
      onScored,
      onAside,
    });
  };
  onTestFinished(() => pinsetter.feed.close());
  await pinsetter.restart();
  return pinsetter;
}

async function openEvening(seed) {
  const client = new PinfallClient({ url: held.api.url() });
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: 2 });
  const players = ["Ann", "Bob", "Cy", "Di"].map((name) => ({ name }));
  const { id } = await client.alleys.createGame(alley, { players, lanes: [1, 2], order: "pair" });
  const games = [[0, 0, 1, 1].map((startsOn) => ({ startsOn, frames: [] }))];
  // The feeds' requests have their own source of chance, so that their timing does not change what the bowlers do.
  const chance = { random: seeded(seed), fate: seeded(seed + 1000) };
  const counts = { downFor: 0, misplaced: 0, aside: 0, placed: 0 };
  const evening = { client, alley, games, ids: [id], bowled: new Map(), pinsetters: [], ...chance, ...counts };
  for (const { number, laneId } of alley.lanes) {
    const { token } = await client.alleys.createLaneToken(alley, number);
    evening.pinsetters.push(await pinsetterOn({ laneId, token }, evening));
  }
  // A feed that has never reached its lane cannot know whose a delayed ball is.
  for (let tries = 0; tries < 5; tries++) await restartFeeds(evening);
  return evening;
}

/** Waits until no feed has a request under way. One may still be backing off. */
async function lull({ pinsetters }) {
  for (let quiet = 0; quiet < 3; await nextTick())
    quiet = pinsetters.some(({ requests }) => requests > 0) ? 0 : quiet + 1;
}

async function restartFeeds(evening) {
  for (const pinsetter of evening.pinsetters) await pinsetter.restart();
  await lull(evening);
}

async function sheetOnLanes({ client, alley }) {
  return (await client.alleys.getLane(alley.lanes[0].laneId)).game;
}

/** Returns the balls of the `sheet`'s game that were bowled and are not on it. */
function missingFrom(sheet, { bowled }) {
  return [...bowled.values()].filter(
    ({ game, player, frame, ball }) =>
      game === sheet.series.number && !sheet.players[player - 1].frames[frame - 1].balls[ball - 1],
  );
}

async function bowlOneBall(evening) {
  const { games, random, pinsetters } = evening;
  const turns = games.at(-1).flatMap(nextOf);
  const { lane } = turns[random(turns.length)];
  const [turn] = turns
    .filter((each) => each.lane === lane)
    .sort((one, other) => (other.ball > 1) - (one.ball > 1) || one.frame - other.frame);
  const pins = random(4) === 0 ? turn.pinsUp : random(turn.pinsUp + 1);
  const { frames } = games.at(-1)[turn.player - 1];
  frames[turn.frame - 1] = [...(frames[turn.frame - 1] ?? []), pins];
  const { value } = await pinsetters[lane].feed.enter(String(pins));
  evening.bowled.set(value.key, { ...turn, game: games.length, pins });
  await lull(evening);
}

async function failAtRandom(evening) {
  const { random, pinsetters } = evening;
  evening.downFor = random(60) === 0 ? 2 + random(10) : Math.max(evening.downFor - 1, 0);
  for (const pinsetter of pinsetters) {
    pinsetter.offlineFor = random(25) === 0 ? 3 + random(15) : Math.max(pinsetter.offlineFor - 1, 0);
    if (random(30) === 0) await pinsetter.restart();
  }
  await lull(evening);
}

/**
 * Lets the feeds, with any `help`, catch up with the end of the scoresheet's game, and presses Play again. If an outage
 * prevents that, the bowlers go on regardless. Restarts stand in for waiting out a feed's back-off.
 */
async function followBowlers(evening, help, upTo = evening.games.length) {
  for (let tries = 0; tries < 60 && evening.downFor === 0; tries++) {
    const sheet = await sheetOnLanes(evening);
    const missing = missingFrom(sheet, evening);
    if (sheet.series.number >= upTo || missing.some(({ lane }) => evening.pinsetters[lane].offlineFor > 0))
      return;
    if (missing.length === 0 && sheet.series.number === GAMES) return;
    if (missing.length === 0)
      evening.ids[sheet.series.number] = (
        await evening.client.next({ id: sheet.id, token: evening.alley.token })
      ).id;
    await help?.(evening);
    await restartFeeds(evening);
  }
  if (evening.downFor === 0)
    expect.fail(`The feeds never caught up. Wrong frames: ${await wrongFrames(evening)}`);
}

async function bowlSeries(evening, { meddle, help } = {}) {
  const { games, pinsetters } = evening;
  for (let number = 1; number <= GAMES; number++) {
    const staying = games.at(-1).filter(({ hasLeft }) => !hasLeft);
    if (number > 1) games.push(staying.map(({ startsOn }) => ({ startsOn: 1 - startsOn, frames: [] })));
    while (games.at(-1).flatMap(nextOf).length > 0) {
      await failAtRandom(evening);
      await meddle?.(evening);
      if (number > 1) await followBowlers(evening, help);
      await bowlOneBall(evening);
      // Every game ends during an outage of one lane, as that is the hardest time for one.
      if (games.at(-1).flatMap(nextOf).length === 2) pinsetters[number % 2].offlineFor = 6;
    }
  }
  for (const part of [evening, ...pinsetters]) Object.assign(part, { downFor: 0, offlineFor: 0 });
  await followBowlers(evening, help, GAMES + 1);
}

/** Returns the frames that differ from what was bowled, as "game player frame". */
async function wrongFrames({ client, games, ids }) {
  const sheets = await Promise.all(ids.map((id) => client.getGame(id)));
  return games.flatMap((bowlers, game) =>
    bowlers.flatMap(({ frames }, player) =>
      frames.flatMap((balls, frame) => {
        const scored = sheets[game]?.players[player].frames[frame].balls.map(({ pins }) => pins);
        return String(scored) === String(balls) ? [] : `${game + 1} ${player + 1} ${frame + 1}`;
      }),
    ),
  );
}

/** Two desks at once put each held ball where it was bowled, as far as the balls before it allow. */
async function placeHeldBalls(evening) {
  const { client, alley, bowled, games } = evening;
  for (const number of [1, 2]) {
    const { balls } = await client.heldBalls.list(alley, number);
    const sheet = await sheetOnLanes(evening);
    const missing = missingFrom(sheet, evening);
    const place = [];
    for (const { key } of balls) {
      const truth = bowled.get(key);
      if (missing.find(({ player }) => player === truth.player) !== truth) break;
      missing.splice(missing.indexOf(truth), 1);
      place.push({ key, player: truth.player, frame: truth.frame, ball: truth.ball, pins: truth.pins });
    }
    const resume = evening.fate(2) === 0 && !games[sheet.series.number - 1].some(({ hasLeft }) => hasLeft);
    if (place.length === 0) continue;
    const settlement = { gameId: sheet.id, gameVersion: sheet.version, place, resume };
    const answers = await Promise.allSettled(
      [1, 2].map(() => client.heldBalls.settle(alley, number, settlement)),
    );
    for (const { reason } of answers) expect(reason?.code ?? "stale-version").toBe("stale-version");
    evening.placed += place.length;
  }
}

async function changeLineup(evening, isJoining) {
  const { client, alley, games, random } = evening;
  const sheet = await sheetOnLanes(evening);
  const ticket = { id: sheet.id, token: alley.token };
  const turns = games.at(-1).flatMap(nextOf);
  const leaver = turns[random(turns.length)];
  if (sheet.series.number < games.length || turns.length < 3) return;
  if (isJoining) {
    const { players } = await client.addPlayer(ticket, { name: "Eve" });
    games.at(-1).push({ startsOn: SIDES.indexOf(players.at(-1).startsOn), frames: [] });
  } else if (leaver.ball === 1) {
    await client.changePlayer(ticket, leaver.player, { withdrawn: true });
    games.at(-1)[leaver.player - 1].hasLeft = true;
  }
}

async function restore(backup) {
  const isKept = ({ pk, sk }) => backup.some((item) => item.pk.S === pk.S && item.sk.S === sk.S);
  const later = (await held.items()).filter((item) => !isKept(item));
  for (const request of [
    ...later.map(({ pk, sk }) => ({ DeleteRequest: { Key: { pk, sk } } })),
    ...backup.map((Item) => ({ PutRequest: { Item } })),
  ])
    await held.database.dynamo.send(new BatchWriteItemCommand({ RequestItems: { [TABLE_NAME]: [request] } }));
}

/** Runs `work` while no feed can reach the service. */
async function whileDown(evening, work) {
  const { downFor } = evening;
  evening.downFor = 1;
  await lull(evening);
  await work();
  evening.downFor = downFor;
}

/** The lineup changes, the service goes back to a backup, and now and then the desk looks at the held balls. */
async function meddle(evening) {
  const turn = evening.bowled.size;
  if (turn % 45 === 20) await changeLineup(evening, turn % 90 === 20);
  // A backup follows each change of lineup, as the desk would have to repeat a change that was lost.
  if (turn % 45 === 20 || turn % 45 === 35)
    await whileDown(evening, async () => Object.assign(evening, { backup: await held.items() }));
  if (evening.backup && evening.random(50) === 0) await whileDown(evening, () => restore(evening.backup));
  if (evening.downFor === 0 && evening.random(10) === 0) await placeHeldBalls(evening);
}

test.each(SEEDS)(
  "through outages alone, every frame comes out true with nobody's help (seed %i)",
  async (seed) => {
    const evening = await openEvening(seed);
    await bowlSeries(evening);
    expect([await wrongFrames(evening), evening.misplaced, evening.aside]).toEqual([[], 0, 0]);
  },
);

test.each(SEEDS)(
  "when lineups change and the service goes back, no ball is misplaced, and the desk mends the rest (seed %i)",
  async (seed) => {
    const evening = await openEvening(seed);
    await bowlSeries(evening, { meddle, help: placeHeldBalls });
    expect([await wrongFrames(evening), evening.misplaced]).toEqual([[], 0]);
    expect(evening.placed).toBeGreaterThan(0);
  },
);
