// Reads all of an alley's regulars, in the order of their names.

import type { Bowler } from "../../client/index.ts";
import { type Polled, usePolled } from "../shared/old-polling.ts";
import { regularsQuery } from "../shared/queries.ts";
import { useDesk } from "./desk.ts";

export function useRegulars(): Polled<readonly Bowler[]> {
  const { client, ticket } = useDesk();
  return usePolled(() => regularsQuery(ticket).read(client));
}
