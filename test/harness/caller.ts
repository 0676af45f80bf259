// Calls the API over HTTP with nothing but fetch, as any program could.

import { randomInt, randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "vitest";
import { expectDocumented } from "./contract.ts";

const MAX_TRIES = 60;

/**
 * A `deployed` service answers 503 when its AWS account runs out of Lambda concurrency. So against one, every
 * change gets an idempotency key and is retried, unless it is sent with `keyless`. A local service has no such
 * limit, so its 503 is returned to the test.
 */
export function caller(baseUrl, creatorToken = undefined, { deployed = false } = {}) {
  const created = [];

  async function send(method, path, options = {}) {
    const repeatable = deployed && !options.keyless;
    const needsKey = repeatable && options.key === undefined && !["GET", "OPTIONS"].includes(method);
    const sent = needsKey ? { ...options, key: randomUUID() } : options;
    let after503 = false;
    for (let tries = 1; ; tries++) {
      const answer = await sendOnce(method, path, sent);
      // A request that got a 429 never reached a function, so it is safe to retry without an idempotency key.
      const again = answer.status === 429 || (answer.status === 503 && repeatable);
      if (!again || tries === MAX_TRIES) return { ...answer, after503 };
      after503 ||= answer.status === 503;
      await pause(randomInt(200, 800));
    }
  }

  async function sendOnce(method, path, options) {
    const { body, raw = JSON.stringify(body), token, key, ifMatch } = options;
    const headers = {
      ...(body !== undefined && { "content-type": "application/json" }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...(key !== undefined && { "idempotency-key": key }),
      ...(ifMatch !== undefined && { "if-match": ifMatch }),
      ...options.headers,
    };
    const response = await fetch(baseUrl() + path, { method, headers, body: raw });
    const text = await response.text();
    const isJson = /json/.test(response.headers.get("content-type") ?? "") && text !== "";
    const answer = {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
    await expectDocumented(baseUrl(), method, path, answer);
    if (answer.status === 201 && response.headers.has("location") && (answer.body.token || answer.body.series))
      created.push([response.headers.get("location"), answer.body.token ?? token]);
    return answer;
  }

  const create = (body, options = {}, path = "/v1/games") =>
    send("POST", path, { body, token: creatorToken, ...options });
  const bowl = (game, body, options = {}) =>
    send("POST", `/v1/games/${game.id}/bowls`, { body, token: game.token, ...options });

  return {
    url: baseUrl,
    deployed,
    send,
    create,
    bowl,
    change: (game, method, rest, body, options) =>
      send(method, `/v1/games/${game.id}${rest}`, { body, token: game.token, ...options }),
    read: (game, options) => send("GET", `/v1/games/${game.id}`, options),
    remove: (game, options) => send("DELETE", `/v1/games/${game.id}`, { token: game.token, ...options }),
    async start(players = ["Jennifer", "Austin"], options = {}) {
      const { status, body } = await create({ players, ...options });
      expect(status).toBe(201);
      return body;
    },
    async bowlAll(game, rolls) {
      let latest = game;
      for (const roll of rolls) {
        const { status, body } = await bowl(game, typeof roll === "number" ? { pins: roll } : roll);
        expect(status, body.detail).toBe(200);
        latest = body;
      }
      return latest;
    },
    /** Makes an invitation to `game`, joins with its code, and returns the scorer token. */
    async invited(game, whom = {}) {
      const { body } = await send("POST", `/v1/games/${game.id}/invites`, { body: whom, token: game.token });
      return (await send("POST", "/v1/joins", { body: { code: body.code } })).body.scorerToken;
    },

    async openAccount(name, options) {
      const { status, body: account } = await create({ name }, options, "/v1/accounts");
      expect(status).toBe(201);
      const { token } = account;
      const at = (method, rest, body, more) => send(method, `/v1/me${rest}`, { body, token, ...more });
      const claim = async (game, player) => {
        const { body } = await send("POST", `/v1/games/${game.id}/invites`, {
          body: { player },
          token: game.token,
        });
        return send("POST", "/v1/joins", { body: { code: body.code }, token });
      };
      return {
        ...account,
        at,
        claim,
        start: async (body, more) => (await at("POST", "/games", body, more)).body,
      };
    },

    async openAlley(laneCount = 4) {
      const { body: alley } = await create({ name: "Star Lanes", laneCount }, {}, "/v1/alleys");
      const at = (method, path, body, options) =>
        send(method, path.startsWith("/v1") ? path : `/v1/alleys/${alley.id}${path}`, {
          body,
          token: alley.token,
          ...options,
        });
      const add = async (path, body, options) => {
        const answer = await at("POST", path, body, options);
        expect(answer.status, answer.body.detail).toBe(201);
        return answer.body;
      };
      return Object.assign(alley, {
        at,
        addBowler: (name = "Jennifer") => add("/bowlers", { name }),
        start: (body, options) => add("/games", body, options),
      });
    },
    async deleteCreated() {
      for (const [path, token] of created) await send("DELETE", path, { token });
    },
  };
}

export function expectProblem(answer, status, code, detail = /./) {
  expect(answer.body).toMatchObject({
    status,
    code,
    title: expect.any(String),
    detail: expect.stringMatching(detail),
  });
  expect(answer.status).toBe(status);
  expect(answer.headers.get("content-type")).toBe("application/problem+json");
}

/**
 * Allows a replay only after a 503: the attempt that got the 503 may have been stored, and the retry is then
 * rightly answered as a replay.
 */
export function expectNotReplayed({ headers, after503 }) {
  expect(after503 ? [null, "true"] : [null]).toContain(headers.get("idempotent-replayed"));
}

export const ballsIn = (game) => game.players.flatMap(({ frames }) => frames.flatMap(({ balls }) => balls));
