// The cookies that back up a device's credentials, checked on the headers that are actually sent.

import { expect, test } from "vitest";
import { needsToken } from "../../functions/access/permissions.ts";
import { ROUTES } from "../../functions/entry/api/routes.ts";
import { CORS } from "../../functions/http/gateway.ts";
import { ORIGIN_HEADER } from "../../functions/page/contract.ts";
import { useWatchedService } from "../harness/service.ts";

const { api } = useWatchedService();
const ANN = {
  bowlerId: "b".repeat(24),
  name: "Ann; 山田",
  version: 0,
  token: "a".repeat(43),
  nextToken: "n+/=",
};
const leagueId = (number) => String(number).padStart(24, "0");
const league = (number, name = "Monday Mixed") => ({ id: leagueId(number), name, token: "t".repeat(43) });
const byId = (leagues) => Object.fromEntries(leagues.map((each) => [each.id, each]));

/** Keeps cookies as a browser does, for a page at `origin`. */
function browser(origin = "http://lanes.example", jar = new Map()) {
  const cookie = () => [...jar].map((pair) => pair.join("=")).join("; ");
  const send = async (credentials, headers = { [ORIGIN_HEADER]: origin }) => {
    const body = JSON.stringify({ credentials });
    const reply = await fetch(`${api.url()}/backup`, {
      method: "POST",
      headers: { cookie: cookie(), ...headers },
      body,
    });
    const set = reply.headers.getSetCookie();
    for (const [, name, value] of set.map((line) => /^([^=]+)=([^;]*)/.exec(line)))
      value ? jar.set(name, value) : jar.delete(name);
    return { status: reply.status, headers: reply.headers, set, ...(await reply.json()) };
  };
  return { jar, cookie, send };
}

test.each([
  ["https://lanes.example", "__Secure-pinfall-token.account", "pinfall.account", "; Secure"],
  ["http://192.168.1.5:3000", "pinfall3000-token.account", "pinfall3000.account", ""],
])("at %s a credential is hidden from scripts and sent to one path", async (origin, name, marker, secure) => {
  const { set, headers } = await browser(origin).send({ account: ANN });
  expect(set.map((line) => line.replace(/=ey[\w-]+/, "=…"))).toEqual([
    `${name}=…; Path=/backup; HttpOnly; Max-Age=34560000; SameSite=Strict${secure}`,
    `${marker}=1; Path=/; Max-Age=34560000; SameSite=Strict${secure}`,
  ]);
  expect(headers.get("cache-control")).toBe("no-store");
});

test("a page that has nothing gets everything back, and its cookies are renewed", async () => {
  const { send } = browser();
  const all = {
    account: ANN,
    alley: { id: leagueId(99), token: "d" },
    ...byId([1, 2, 3, 4, 5, 6, 7, 8].map((at) => league(at))),
  };
  const { set } = await send(all);
  expect(await send({})).toMatchObject({ restored: all, leftOut: [], set });
  expect((await send({ ...all, account: { ...ANN, token: "new" } })).restored).toEqual({});
  expect((await send({})).restored.account.token).toBe("new");
});

test("a credential whose marker was deleted is cleared, and the others stay", async () => {
  const { send, jar } = browser();
  await send({ account: ANN, ...byId([league(1)]) });
  jar.delete("pinfall.account");
  expect((await send({})).restored).toEqual(byId([league(1)]));
  expect([...jar.keys()].join()).not.toContain("account");
});

test("a damaged cookie is cleared, and one of another program is left alone", async () => {
  const damaged = [
    ["pinfall-token.account", "bnVsbA"],
    ["pinfall.account", "1"],
    ["pinfall.alley", "1"],
  ];
  const { send, cookie } = browser(undefined, new Map([...damaged, ["pinfall.other", "1"]]));
  expect((await send({})).restored).toEqual({});
  expect(cookie()).toBe("pinfall.other=1");
});

test("two Pinfalls on one host keep their cookies apart", async () => {
  const first = browser("http://lanes.example:3000");
  await first.send({ account: ANN });
  expect(await browser("http://lanes.example:3001", first.jar).send({})).toMatchObject({
    restored: {},
    set: [],
  });
});

test("leagues that do not fit are named, and never push out the account or a league that had room", async () => {
  const { send, cookie } = browser("https://lanes.example");
  const leagues = Array.from({ length: 60 }, (_, at) => league(at, "👨‍👩‍👧‍👦".repeat(40)));
  await send(byId(leagues.slice(-1)));
  const { leftOut, set } = await send({ ...byId(leagues), account: ANN });
  const { restored } = await send({});
  expect([...Object.keys(restored), ...leftOut].sort()).toEqual([...leagues.map(({ id }) => id), "account"]);
  expect(Object.keys(restored).length).toBeGreaterThan(20);
  expect(restored).toMatchObject({ account: ANN, [leagueId(59)]: { name: expect.stringMatching(/^👨.*…$/u) } });
  expect(cookie().length).toBeLessThan(8000);
  expect(Math.max(...set.map((line) => line.length))).toBeLessThan(4096);
});

test("a credential too large for a cookie is named", async () => {
  expect(await browser().send({ account: { token: "a".repeat(3100) } })).toMatchObject({
    leftOut: ["account"],
    set: [],
  });
});

test.each([
  ["without the page's header", {}, {}],
  ["from another port", {}, { [ORIGIN_HEADER]: "http://lanes.example", "sec-fetch-site": "same-site" }],
  ["with a key that is no cookie's name", { "a; Path=/": ANN }, undefined],
  ["with no token", { account: {} }, undefined],
])("a request %s reads, sets and clears nothing", async (_how, credentials, headers) => {
  const { send } = browser();
  await send({ account: ANN });
  const answer = await send(credentials, headers);
  expect(answer).toMatchObject({ status: 400, set: [] });
  expect(answer.restored).toBeUndefined();
});

test("no other origin may send the page's header", () => {
  expect(CORS.allowHeaders).not.toContain(ORIGIN_HEADER);
  expect(CORS.allowHeaders).not.toContain("*");
});

test("the cookies alone open no route of the API", async () => {
  const create = async (path, body) =>
    (await fetch(api.url() + path, { method: "POST", body: JSON.stringify(body) })).json();
  const account = await create("/v1/accounts", { name: "Ann" });
  const alley = await create("/v1/alleys", { name: "Maple Lanes", laneCount: 1 });
  const own = await create("/v1/leagues", { name: "Monday Mixed", rules: { teamSize: 1, games: 3 } });
  const { send, cookie } = browser();
  await send({ account, alley: { id: alley.id, token: alley.token }, [own.id]: { token: own.token } });
  for (const { method, path } of Object.values(ROUTES).filter(({ access }) => needsToken(access))) {
    const address = path
      .replace("{id}", path.startsWith("/v1/leagues") ? own.id : alley.id)
      .replace(/\{\w+\}/g, "1");
    const { status } = await fetch(api.url() + address, { method, headers: { cookie: cookie() } });
    expect(status, `${method} ${path}`).toBe(401);
  }
});
