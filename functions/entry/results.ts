// The Lambda on the table's stream that does all the work that follows a write, except pushes.

import { noteEventsAreOn } from "../events/raising.ts";
import { traceOf } from "../problem.ts";
import { connectQueue, type DestinationName, enqueueTo } from "../webhooks/queue.ts";
import { deployedServices } from "./deployed.ts";
import { followUpLambda } from "./features.ts";

const { EVENT_QUEUE_URL: queueUrl, EVENT_DESTINATIONS: destinations = "" } = process.env;

const services = await deployedServices(process.env);

// A failure must not stop the function from starting. Its next instance tries again.
if (services.raisesEvents)
  await noteEventsAreOn(services).catch((error) => services.log({ level: "ERROR", error: traceOf(error) }));

export const handler = followUpLambda(
  services,
  queueUrl ? enqueueTo(connectQueue(queueUrl), destinations.split(",") as DestinationName[]) : undefined,
);
