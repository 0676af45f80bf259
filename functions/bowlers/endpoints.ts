// The endpoints that read a bowler, their results and their statistics.

import { statisticsFrom } from "../../domain/bowling/statistics.ts";
import { scorecardOf } from "../../domain/bowling/total-only.ts";
import { open } from "../http/endpoint.ts";
import { readPage } from "../http/paging.ts";
import { json } from "../http/replies.ts";
import type { BowlerResult } from "./answers.ts";
import { findBowler } from "./bowler.ts";
import * as routes from "./contract.ts";
import { type DatedResult, resultIn, resultsOf } from "./results.ts";
import { loadTally } from "./tally.ts";

export const getBowler = /* @__PURE__ */ open(routes.getBowler, async ({ params }, services) => {
  const { id, name } = await findBowler(services, params.id);
  return json({ id, name });
});

export const listResults = /* @__PURE__ */ open(routes.listResults, async ({ params, query }, services) => {
  const { id } = await findBowler(services, params.id);
  return json(await readPage(services, resultsOf(id), query, async (item) => shownResult(resultIn(item))));
});

export const getStats = /* @__PURE__ */ open(routes.getStats, async ({ params, query }, services) => {
  const { id, name } = await findBowler(services, params.id);
  return json({ name, ...statisticsFrom(await loadTally(services, id, query)) });
});

function shownResult(result?: DatedResult): BowlerResult | undefined {
  if (!result) return undefined;
  const { line, total, ...about } = result;
  const card = scorecardOf({ line, total }, result.scoring);
  return { ...about, totalWithHandicap: card.total + (result.handicap ?? 0), ...card };
}
