// The read that a deployed function makes while it is initialised.

import { expect, onTestFinished, test } from "vitest";
import { RUNTIME } from "../../functions/services.ts";
import { prime } from "../../functions/table/dynamo.ts";
import { connectLocally, TABLE_NAME } from "../../infra/local/database.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();

function storeAt(url) {
  const dynamo = connectLocally(url);
  onTestFinished(() => dynamo.destroy());
  return { ...RUNTIME, dynamo, tableName: TABLE_NAME };
}

test("it is one read, and writes nothing", async () => {
  await prime(storeAt(watched.proxy.url));
  await expect.poll(() => watched.proxy.calls).toMatchObject([{ operation: "GetItem", status: 200 }]);
});

test.each(["deny", "fail", "throttle", "drop-request", "drop-reply"])(
  "it ends quietly on %s",
  async (fault) => {
    watched.proxy.fault = () => fault;
    await expect(prime(storeAt(watched.proxy.url))).resolves.toBeUndefined();
    expect(watched.proxy.calls).not.toEqual([]);
  },
);

test.each(["hang", "stall"])("on a %s it gives up before the SDK would try again", async (fault) => {
  watched.proxy.fault = () => fault;
  await prime(storeAt(watched.proxy.url));
  expect(watched.proxy.calls).toHaveLength(1);
});

test("it does not wait for an SDK that is deaf to its signal", async () => {
  const store = storeAt(watched.proxy.url);
  store.dynamo.middlewareStack.add(() => () => new Promise(() => {}));
  await expect(prime(store)).resolves.toBeUndefined();
});
