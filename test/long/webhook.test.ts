// The webhook on one machine, with a real receiver that fails, hangs and redirects.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import { RUNTIME } from "../../functions/services.ts";
import { NotDelivered, secondsUntilRetry, sendWebhook } from "../../functions/webhooks/webhook.ts";
import { optionsFrom } from "../../infra/local/serve.ts";
import { startService } from "../../infra/local/service.ts";
import { caller } from "../harness/caller.ts";
import { pinfall, runNode, scratchFolder } from "../harness/child.ts";
import { everyItem } from "../harness/every-item.ts";
import { startReceiver } from "../harness/receiver.ts";
import { openSocket } from "../harness/socket.ts";

const DELIVERY = { id: "evt_1", event: { type: "account.deleted", timestamp: "", data: { bowlerId: "山" } } };
const until = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 20 });
const finished = (total) => [{ name: "Ann", total }];

async function useReceiver() {
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  return receiver;
}

async function useService(webhook, settings) {
  const log = [];
  const service = await startService({ webhook, services: { log: (entry) => log.push(entry), ...settings } });
  onTestFinished(service.stop);
  return { service, log, api: caller(() => service.url) };
}

async function serve(env) {
  const run = runNode(["dist/pinfall.js", "serve"], { PORT: "0", PINFALL_BACKUPS: "off", ...env });
  const [, url] = await run.prints(/try: curl (http:\S+)\/v1\/games/);
  return { run, url, api: caller(() => url), stop: (signal) => run.child.kill(signal) && run.exit };
}

test("a failure or a redirect is tried again with the same id, and a success is not", async () => {
  const receiver = await useReceiver();
  const { api, log } = await useService(receiver.webhook);
  const failures = new Map([
    [101, 500],
    [102, [307, { location: "/elsewhere" }]],
    [103, "drop"],
    [104, 410],
    [105, 200],
  ]);
  receiver.answer = ({ id, data }) =>
    receiver.attempts.filter((each) => each.id === id).length > 1 ? 204 : failures.get(data.totals[0]);
  for (const total of failures.keys()) await api.start(finished(total));
  await until(() => receiver.accepted.length === failures.size);
  const tries = receiver.accepted.map(({ id, data }) => [
    data.totals[0],
    receiver.attempts.filter((each) => each.id === id).length,
  ]);
  expect(tries.sort()).toEqual([
    [101, 2],
    [102, 2],
    [103, 2],
    [104, 2],
    [105, 1],
  ]);
  expect([receiver.forged, [...new Set(receiver.attempts.map(({ path }) => path))]]).toEqual([0, ["/hook"]]);
  const warnings = JSON.stringify(log.filter(({ level }) => level === "WARN"));
  expect(warnings).toMatch(/answered 307\. Redirects are not followed/);
  expect(warnings).not.toContain("/hook");
});

test("while the receiver hangs, results and pushes go on, and so do other events", async () => {
  const receiver = await useReceiver();
  const { api, service } = await useService(receiver.webhook);
  receiver.answer = ({ type }) => (type === "game.finished" ? "hang" : 204);
  const ann = await api.openAccount("Ann");
  await api.start(finished(150));
  await until(() => receiver.attempts.length > 0);
  const game = await ann.start({ players: [{ me: true, notation: "X".repeat(11) }] });
  const socket = await openSocket(game);
  await socket.watch(game);
  await api.bowlAll(game, [10]);
  await service.settled();
  await socket.hears((push) => push.game?.status === "finished");
  expect((await ann.at("GET", "/stats")).body.highGame).toBe(300);
  await until(() => receiver.accepted.length > 0);
  // Had anything waited for the first attempt to time out, that event would have been tried again by now.
  expect(receiver.attempts.filter(({ data }) => data.totals?.[0] === 150)).toHaveLength(1);
});

test("an attempt that is not answered in time fails", async () => {
  const receiver = await useReceiver();
  receiver.answer = () => "hang";
  await expect(sendWebhook(RUNTIME, receiver.webhook, DELIVERY, AbortSignal.timeout(100))).rejects.toThrow(
    /did not answer in time/,
  );
});

test.each([
  ["120", 120],
  ["Thu, 01 Jan 2099 00:00:00 GMT", 3600],
  ["soon", 3],
])("Retry-After: %s makes the first wait %d seconds", async (header, seconds) => {
  const receiver = await useReceiver();
  receiver.answer = () => [429, { "retry-after": header }];
  const error = await sendWebhook(RUNTIME, receiver.webhook, DELIVERY).catch((failure) => failure);
  expect(secondsUntilRetry({ random: () => 0 }, 1, error)).toBe(seconds);
});

test("the first wait is under 5 seconds, and later ones grow to an hour", () => {
  const waits = (random) =>
    [1, 2, 3, 11, 12, 2000].map((attempt) => secondsUntilRetry({ random }, attempt, new NotDelivered("")));
  expect(waits(() => 0)).toEqual([3, 6, 12, 3072, 3600, 3600]);
  expect(waits((outcomes) => outcomes - 1)).toEqual([4, 8, 15, 3840, 4500, 4500]);
});

test("an event outlasts a receiver that is down for two days", async () => {
  const receiver = await useReceiver();
  const clock = { skewMs: 0 };
  const { api, log } = await useService(receiver.webhook, { now: () => Date.now() + clock.skewMs });
  // The receiver refuses a request whose time is this far off, so it is down for as long as the clock is skewed.
  clock.skewMs = -48 * 3_600_000;
  const first = await api.start(finished(150));
  const attempts = () => log.filter(({ attempt }) => attempt).map(({ attempt }) => attempt);
  for (let step = 1; step <= 8; step++) {
    await until(() => attempts().includes(step));
    clock.skewMs += 6 * 3_600_000;
    // A new event wakes the queue, which cannot see that its clock has jumped.
    await api.start(finished(step));
  }
  await until(() => receiver.dataOf("game.finished").length === 9);
  expect(receiver.dataOf("game.finished", { gameId: first.id })).toHaveLength(1);
});

test.each([
  [
    "a command on the stopped folder",
    async (data) => expect((await pinfall(["rebuild"], [], data)).code).toBe(0),
  ],
  [
    "a start without the webhook",
    async (data) => {
      const { run, api, stop } = await serve(data);
      expect(run.stdout).toContain("Events are now off");
      await api.start(finished(200));
      await stop("SIGTERM");
    },
  ],
])("events outlast a kill, and then %s", async (_, meanwhile) => {
  const receiver = await useReceiver();
  const data = { PINFALL_DATA: scratchFolder() };
  const env = { ...data, PINFALL_WEBHOOK_URL: receiver.url, PINFALL_WEBHOOK_SECRET: receiver.secret };
  receiver.answer = () => 503;
  const first = await serve(env);
  const ann = await first.api.openAccount("Ann");
  await ann.start({ players: [{ me: true, total: 100 }] });
  await until(() => receiver.attempts.length >= 2);
  await Promise.all([101, 102, 103].map((total) => ann.start({ players: [{ me: true, total }] })));
  await first.stop("SIGKILL");
  await meanwhile(data);
  receiver.answer = () => 204;
  await serve(env);
  await until(
    () => receiver.dataOf("game.finished").length >= 4 && receiver.dataOf("result.recorded").length >= 4,
  );
  expect(
    receiver
      .dataOf("game.finished")
      .map(({ totals }) => totals[0])
      .sort(),
  ).toEqual([100, 101, 102, 103]);
  expect(
    receiver
      .dataOf("result.recorded")
      .map(({ total }) => total)
      .sort(),
  ).toEqual([100, 101, 102, 103]);
  expect(new Set(receiver.attempts.map(({ id }) => id)).size).toBe(8);
});

test("without a webhook, nothing is stored for events", async () => {
  const { api, service } = await useService(undefined);
  const ann = await api.openAccount("Ann");
  await ann.start({ players: [{ me: true, total: 150 }] });
  await service.settled();
  const stored = JSON.stringify(await everyItem(service.dynamo));
  await ann.at("DELETE", "");
  await service.settled();
  expect(stored).toContain('"latest"');
  expect(stored + JSON.stringify(await everyItem(service.dynamo))).not.toMatch(
    /"events"|announceFrom|finishes|"news"/,
  );
});

test("the tutorial's receiver announces a personal best once", async () => {
  const { secret } = await useReceiver();
  const [, program] = /```js\n(.*?)```/s.exec(readFileSync("docs/developer/tutorial.md", "utf8"));
  const outfile = join(scratchFolder(), "receiver.cjs");
  buildSync({
    stdin: { contents: program.replace("4000", "0"), resolveDir: "." },
    bundle: true,
    platform: "node",
    outfile,
  });
  const app = runNode([outfile], { PINFALL_WEBHOOK_SECRET: secret });
  const [, port] = await app.prints(/port (\d+)/);
  const { webhook } = optionsFrom({
    PINFALL_WEBHOOK_URL: `http://127.0.0.1:${port}`,
    PINFALL_WEBHOOK_SECRET: secret,
  });
  const { api, service } = await useService(webhook);
  const ann = await api.openAccount("Ann");
  for (const total of [150, 140, 160])
    await ann.start({ players: [{ me: true, total }] }).then(service.settled);
  await app.prints(/of 160/);
  expect(app.stdout.match(/A personal best.*/g)).toEqual(
    [150, 160].map((total) => `A personal best of ${total} for ${ann.bowlerId}!`),
  );
});

test.each([
  [{ PINFALL_WEBHOOK_URL: "https://a.example" }, /PINFALL_WEBHOOK_SECRET/],
  [{ PINFALL_WEBHOOK_SECRET: "whsec_c2VjcmV0" }, /needs PINFALL_WEBHOOK_URL/],
  [{ PINFALL_WEBHOOK_URL: "a.example/hook", PINFALL_WEBHOOK_SECRET: "whsec_c2VjcmV0" }, /must start with http/],
  [
    { PINFALL_WEBHOOK_URL: "https://me:hunter2@a.example", PINFALL_WEBHOOK_SECRET: "whsec_c2VjcmV0" },
    /no user name or password/,
  ],
  [
    { PINFALL_WEBHOOK_URL: "https://a.example", PINFALL_WEBHOOK_SECRET: "hunter2" },
    /must be whsec_ and then base64/,
  ],
])("the settings %j are refused, without being quoted", (env, message) => {
  expect(() => optionsFrom(env)).toThrow(message);
  expect(() => optionsFrom(env)).not.toThrow(/hunter2|c2VjcmV0/);
});
