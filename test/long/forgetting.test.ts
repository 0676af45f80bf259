// Deleting an account finishes, however many games it has and whatever goes wrong. DELETED_GAMES sets how many.

import { GetItemCommand } from "@aws-sdk/client-dynamodb";
import { expect, onTestFinished, test, vi } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { inParallel } from "../../functions/table/dynamo.ts";
import { connectLocally, startEmbeddedDynamo, TABLE_NAME } from "../../infra/local/database.ts";
import { runNode } from "../harness/child.ts";
import { startDynamoProxy } from "../harness/dynamo-proxy.ts";
import { everyItem } from "../harness/every-item.ts";

const GAMES = Number(process.env.DELETED_GAMES ?? 160);
const NAME = "Zebedee";
const FAULTS = ["drop-reply", "throttle", "drop-request", "fail"];
const LONG_WAIT = { timeout: 60_000 + GAMES * 300, interval: 500 + GAMES };

const textOf = (item) =>
  Object.values(item)
    .map(({ S, B }) => S ?? (B && Buffer.from(B).toString("latin1")))
    .join();

test(`an account with ${GAMES} games is deleted through faults and restarts, and its name is nowhere`, {
  timeout: 3 * LONG_WAIT.timeout,
}, async () => {
  const database = await startEmbeddedDynamo();
  const proxy = Object.assign(await startDynamoProxy(database.url), { calls: undefined });
  onTestFinished(() => proxy.stop().then(database.stop));
  const dynamo = connectLocally(database.url);
  const serve = (endpoint) =>
    runNode(["dist/pinfall.js", "serve"], { PORT: "0", AWS_ENDPOINT_URL_DYNAMODB: endpoint });
  let run = serve(proxy.url);
  const url = (await run.prints(/try: curl (http:\S+)\/v1\/games/))[1];
  const signUp = async (name) =>
    new PinfallClient({ url, account: (await new PinfallClient({ url }).me.create({ name })).token });
  const [leaver, friend] = [await signUp(NAME), await signUp("Friend")];
  const { bowlerId } = await leaver.me.get();
  const players = [
    { me: true, notation: "X".repeat(12) },
    { name: "Guest", notation: "9-".repeat(10) },
  ];
  await inParallel([...Array(GAMES).keys()], async (index) => {
    const game = await leaver.me.createGame({ players });
    if (index % 20 > 0) return;
    await leaver.changePlayer(game, 1, { name: `${NAME} II` });
    await friend.me.join((await leaver.invite(game, { player: 2 })).code);
  });
  await vi.waitUntil(async () => (await leaver.me.getStats()).games === GAMES, LONG_WAIT);

  await leaver.me.delete();
  let calls = 0;
  let restarts = 0;
  proxy.fault = () => {
    if (++calls % (2 * GAMES) === 0 && restarts < 2) {
      restarts++;
      run.child.kill("SIGKILL");
      run = serve(proxy.url);
    }
    return calls % 23 === 0 ? FAULTS[calls % FAULTS.length] : undefined;
  };
  const Key = { pk: { S: bowlerId }, sk: { S: "bowler" } };
  const isSwept = async () =>
    (await dynamo.send(new GetItemCommand({ TableName: TABLE_NAME, Key }))).Item.expires;
  await vi.waitUntil(isSwept, LONG_WAIT);
  // The stream is still delivering the deleted games' records, and each one briefly leaves a marker item under
  // the bowler.
  await vi.waitUntil(
    async () => (await everyItem(dynamo)).filter(({ pk }) => pk.S === bowlerId).length === 1,
    LONG_WAIT,
  );

  const items = await everyItem(dynamo);
  expect(restarts).toBe(2);
  expect(items.filter((item) => textOf(item).includes(NAME))).toEqual([]);
  expect(items.filter((item) => item.journal && textOf(item).includes("Player 1"))).toHaveLength(
    Math.ceil(GAMES / 20),
  );
  expect(items.filter(({ journal }) => journal)).toHaveLength(Math.ceil(GAMES / 20));
});
