// Every release must read what format 1 stored. Never regenerate the fixture: a new format gets a fixture of
// its own.

import { PutItemCommand } from "@aws-sdk/client-dynamodb";
import { beforeAll, expect, test } from "vitest";
import { TABLE_NAME as TableName } from "../../infra/local/database.ts";
import { formatOne } from "../harness/format-1.ts";
import { useWatchedService } from "../harness/service.ts";

const { storedAt, items, reads, repeats, nextBall } = formatOne();
const watched = useWatchedService({ now: () => Date.parse(storedAt) });
const { api } = watched;

beforeAll(async () => {
  for (const Item of items) await watched.service.dynamo.send(new PutItemCommand({ TableName, Item }));
  await watched.service.settled();
});

test.each([...reads, ...repeats])(
  "$method $path answers as it did",
  async ({ method, path, options, status, body }) => {
    const answer = await api.send(method, path, options);
    expect(answer).toMatchObject(body ? { status, body } : { status });
    expect(answer.headers.has("idempotent-replayed")).toBe(method !== "GET");
  },
);

test("the game can be bowled on", async () => {
  expect((await api.bowl(nextBall.game, nextBall.bowl)).body.version).toBe(nextBall.version);
});
