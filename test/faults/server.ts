// One service process for the cluster to start and kill: the API's handlers on a shared DynamoDB server, with a
// skewed clock.

import { GameCache } from "../../functions/keeper/cache.ts";
import { RUNTIME } from "../../functions/services.ts";
import { connectLocally, TABLE_NAME } from "../../infra/local/database.ts";
import { createGateway, routeRequests } from "../../infra/local/gateway.ts";
import { listen } from "../../infra/local/listen.ts";
import { apiHandlers } from "../../infra/local/service.ts";

const [dynamoUrl, liveUrl, name, skewMs, events] = process.argv.slice(2);
const services = {
  ...RUNTIME,
  log: () => {},
  now: () => Date.now() + Number(skewMs),
  dynamo: connectLocally(dynamoUrl, name),
  tableName: TABLE_NAME,
  raisesEvents: events === "events",
  cache: new GameCache(),
  publicUrl: "",
  liveUrl,
};
const { url } = await listen(routeRequests(createGateway(), apiHandlers(services)), 0, "127.0.0.1");
process.on("disconnect", () => process.exit()).send(url);
