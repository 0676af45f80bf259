// Conventions that hold across the API: unknown query parameters, and the versions of things other than games.

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { ROUTES } from "../../functions/entry/api/routes.ts";
import { expectProblem } from "../harness/caller.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();

test("every route refuses a query parameter that it does not know, and names it", async () => {
  // A guarded deployment refuses a creation before it reaches Pinfall.
  for (const { method, path } of Object.values(ROUTES).filter(
    ({ access }) => !api.deployed || access !== "create",
  )) {
    const answer = await api.send(method, `${path.replace(/\{\w+\}/g, "1")}?form=2026-01-01`, { token: "any" });
    expectProblem(answer, 400, "invalid-request", /^\?form: Unknown parameter/);
  }
});

const EDITABLE = {
  account: async () => {
    const { token } = await api.openAccount("Ann");
    const edits = [
      ["PUT", "", { name: "A" }],
      ["PATCH", "", { private: true }],
      ["PUT", "/token", { token }],
    ];
    return { path: "/v1/me", token, edits };
  },
  bowler: async () => {
    const alley = await api.openAlley();
    const edits = [
      ["PATCH", "", { name: "A" }],
      ["PATCH", "", { name: "B" }],
    ];
    return { path: `/v1/bowlers/${(await alley.addBowler()).id}`, token: alley.token, edits };
  },
  alley: async () => {
    const alley = await api.openAlley();
    await alley.start({ players: ["A"], lanes: [1] });
    return {
      path: `/v1/alleys/${alley.id}`,
      token: alley.token,
      edits: [["PUT", "/token", { token: randomUUID() }]],
    };
  },
};

test.each(Object.keys(EDITABLE))("an edit of the %s is refused for a version that is gone", async (name) => {
  let { path, token, edits } = await EDITABLE[name]();
  for (const [version, [method, rest, body]] of [...edits, ["DELETE", ""]].entries()) {
    const read = await api.send("GET", path, { token });
    expect([read.body.version, read.headers.get("etag")]).toEqual([version, `"${version}"`]);
    const key = randomUUID();
    const edit = (ifMatch) => api.send(method, path + rest, { token, body, key, ifMatch: `"${ifMatch}"` });
    const stale = await edit(version + 7);
    expectProblem(stale, 412, "stale-version");
    expect(stale.body[name]).toEqual(read.body);
    const expected = body ? [200, `"${version + 1}"`] : [204, null];
    for (const answer of [await edit(version), await edit(version)])
      expect([answer.status, answer.headers.get("etag")]).toEqual(expected);
    token = body?.token ?? token;
  }
});

test("a lane's ETag is its version", async () => {
  const alley = await api.openAlley();
  await alley.at("PATCH", "/lanes/1", { closed: true });
  expect((await api.send("GET", `/v1/lanes/${alley.lanes[0].laneId}`)).headers.get("etag")).toBe('"1"');
});
