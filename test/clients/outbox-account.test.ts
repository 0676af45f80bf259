// An outbox that holds an account's games, with a token and with JWTs from a real issuer on this machine.

import { OAuth2Server } from "oauth2-mock-server";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { AS_ME, PinfallClient } from "../../clients/client/index.ts";
import { optionsFrom } from "../../infra/local/serve.ts";
import { startService } from "../../infra/local/service.ts";
import { counts, marksIn, newPhone } from "../harness/phone.ts";

const PARTY = { players: [{ name: "Bob" }, { me: true, handicap: 5 }] };
const provider = new OAuth2Server();
let service = {};

function serviceFor(issuer) {
  const { services } = optionsFrom({ PINFALL_SIGN_IN_ISSUER: issuer, PINFALL_SIGN_IN_AUDIENCE: "app" });
  return startService({ services: { ...services, log: () => {} } });
}

beforeAll(async () => {
  await provider.issuer.keys.generate("RS256");
  await provider.start(0, "127.0.0.1");
  provider.issuer.url = `http://127.0.0.1:${provider.address().port}`;
  service = await serviceFor(provider.issuer.url);
});

afterAll(() => Promise.all([service.stop(), provider.stop()]));

const meOf = (account) => new PinfallClient({ url: service.url, account }).me;
const signUp = (name) => meOf().create({ name });
const gamesOf = async (account) => (await meOf(account).listGames()).items;
const jwt = (sub, expiresIn = 3600) =>
  provider.issuer.buildToken({
    expiresIn,
    scopesOrTransform: (_, claims) => Object.assign(claims, { aud: "app", sub }),
  });

function phone(account, { url = service.url, ...options } = {}) {
  const made = newPhone(url, { account, ...options });
  onTestFinished(() => made.outbox?.close());
  return made;
}

test("a game that starts offline has the account's name, and is stored once through a lost reply and a rename", async () => {
  const ann = await signUp("Ann");
  const here = phone(ann.token).go("offline");
  const outbox = await here.create(PARTY, ann);
  await outbox.bowl(...counts(10, 7));
  expect(outbox.state).toMatchObject({ bowlerId: ann.bowlerId, game: { players: [{}, { name: "Ann" }] } });
  here.network = () => (here.requests.at(-1)?.path === "/v1/me" ? "lost reply" : "online");
  expect((await outbox.flush()).stored).toBe(false);
  expect(await gamesOf(ann.token)).toHaveLength(1);
  await meOf(ann.token).put({ name: "Annie" });
  await here.restart(AS_ME);
  expect(await here.connect()).toMatchObject({ waiting: 0, conflict: undefined });
  const games = await gamesOf(ann.token);
  expect(games).toMatchObject([{ me: 2, made: true, players: [{}, { name: "Ann", handicap: 5 }] }]);
  expect(marksIn(games[0])).toEqual(["X", "7"]);
  expect([...here.storage.items.values()].join()).not.toContain(ann.token);
});

test("`me` is refused at once without an account, or twice", async () => {
  const twice = { players: [{ me: true }, { me: true, name: "Bob" }] };
  await expect(phone().create(PARTY)).rejects.toMatchObject({ code: "missing-token" });
  await expect(phone().create(twice, await signUp("Ann"))).rejects.toThrow("Only one player");
});

test("a listed game opens on another device, and goes on after the token is replaced", async () => {
  const { token } = await signUp("Ann");
  await meOf(token).createGame(PARTY);
  const there = phone(token);
  const outbox = await there.open((await there.client.me.listGames()).items[0]);
  await there.client.me.replaceToken("a-new-token-that-is-long-enough");
  await outbox.bowl({ pins: 10 });
  expect(await there.connect()).toMatchObject({ waiting: 0, conflict: undefined });
  expect((await there.client.me.listGames()).items.map(marksIn)).toEqual([["X", ""]]);
});

test("a game is never sent as another account's, even if the credential changes at every request", async () => {
  const ann = await signUp("Ann");
  const eve = await signUp("Eve");
  let credential = () => eve.token;
  const here = phone(() => credential());
  const outbox = await here.create(PARTY, ann);
  await outbox.bowl({ pins: 10 });
  expect((await outbox.flush()).conflict).toMatchObject({ code: "wrong-token", creating: true });
  credential = () => (here.requests.length % 2 ? eve : ann).token;
  await outbox.retry();
  await outbox.flush();
  expect((await gamesOf(ann.token)).map(marksIn)).toEqual([["X", ""]]);
  expect(await gamesOf(eve.token)).toEqual([]);
});

test("a deleted account's game can be sent as nobody's", async () => {
  const ann = await signUp("Ann");
  await meOf(ann.token).delete();
  const here = phone(ann.token);
  const outbox = await here.create(PARTY, ann);
  await outbox.bowl({ pins: 10 });
  await outbox.flush();
  await outbox.disown();
  const { game, bowlerId } = await outbox.flush();
  expect([bowlerId, marksIn(await here.client.getGame(game.id))]).toEqual([undefined, ["X", ""]]);
});

test.each([
  ["stays expired", (sub) => jwt(sub, -3600)],
  ["cannot be had", () => Promise.reject(new Error("The issuer is down."))],
  ["never comes", () => new Promise(() => {})],
])("while the JWT %s, a creation and a ball only wait", async (sub, broken) => {
  const account = await meOf(await jwt(sub)).put({ name: "Ann" });
  let credential = broken;
  const here = phone(() => credential(sub), { timeoutMs: 500 });
  await here.create(PARTY, account);
  for (const marks of [
    ["X", ""],
    ["X", "X"],
  ]) {
    credential = broken;
    await here.outbox.bowl({ pins: 10 });
    expect(await here.outbox.flush()).toMatchObject({ waitingBalls: 1, offline: true, conflict: undefined });
    credential = jwt;
    await expect.poll(async () => (await here.outbox.flush()).waiting, { timeout: 30_000 }).toBe(0);
    expect((await gamesOf(await jwt(sub))).map(marksIn)).toEqual([marks]);
    await (await here.restart(AS_ME)).flush();
  }
});

test("while the server cannot reach the issuer, a game only waits", async () => {
  const cutOff = await serviceFor(`${provider.issuer.url}/nothing-here`);
  onTestFinished(() => cutOff.stop());
  const outbox = await phone(await jwt("ann"), { url: cutOff.url }).create(PARTY, {
    bowlerId: "1",
    name: "Ann",
  });
  await outbox.bowl({ pins: 10 });
  expect(await outbox.flush()).toMatchObject({ waitingBalls: 1, offline: true, conflict: undefined });
});
