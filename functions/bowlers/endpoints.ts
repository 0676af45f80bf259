// The endpoints that read a bowler, their results and their statistics.

import { statisticsFrom } from "../../domain/bowling/statistics.ts";
import { open } from "../http/endpoint.ts";
import { readPage } from "../http/paging.ts";
import { json, versioned } from "../http/replies.ts";
import { findBowler, shownBowler } from "./bowler.ts";
import * as routes from "./contract.ts";
import { resultIn, resultsOf, shownResult } from "./results.ts";
import { loadTallies } from "./tally.ts";

export const getBowler = /* @__PURE__ */ open(routes.getBowler, async ({ params }, services) =>
  versioned(shownBowler(await findBowler(services, params.id))),
);

export const listResults = /* @__PURE__ */ open(routes.listResults, async ({ params, query }, services) => {
  const { id } = await findBowler(services, params.id);
  const page = await readPage(services, resultsOf(id), query, async (item) => {
    const result = resultIn(item);
    return result && shownResult(result);
  });
  return json(page);
});

export const getStats = /* @__PURE__ */ open(routes.getStats, async ({ params, query }, services) => {
  const { id, name } = await findBowler(services, params.id);
  return json({ name, ...statisticsFrom(await loadTallies(services, id, query), query.scoring) });
});
