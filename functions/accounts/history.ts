// The endpoints that read an account's history: its results, evenings, statistics, opponents and changes.

import { headToHeadOf } from "../../domain/bowling/account-result.ts";
import { unlessTraditional } from "../../domain/bowling/scoring.ts";
import { statisticsByGroup, statisticsFrom, statisticsOf } from "../../domain/bowling/statistics.ts";
import { hasTag, type Tags, tagIn } from "../../domain/bowling/tags.ts";
import { scoreOf } from "../../domain/bowling/total-only.ts";
import { monthOf, weekOf } from "../../domain/calendar.ts";
import { groupBy } from "../../domain/group-by.ts";
import { changesSince } from "../bowlers/change-log.ts";
import { outcomesIn } from "../bowlers/outcomes.ts";
import { dayIn } from "../bowlers/period.ts";
import {
  type DatedResult,
  hashOf,
  loadResults,
  paperWeekOf,
  resultIn,
  resultsOf,
  shownResult,
} from "../bowlers/results.ts";
import { loadTallies } from "../bowlers/tally.ts";
import { games } from "../games/keeper.ts";
import type { Page } from "../http/answers.ts";
import { guarded } from "../http/endpoint.ts";
import { readPage, slicePage } from "../http/paging.ts";
import { json } from "../http/replies.ts";
import { listingIn, listingsOf } from "../owners/listings.ts";
import type { Store } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import { queryAll } from "../table/query.ts";
import { ACCOUNT_GATE } from "./access.ts";
import { loadAccount } from "./account.ts";
import type { Evening, MyResult } from "./answers.ts";
import type { ResultsQuery, StatsQuery } from "./contract.ts";
import * as routes from "./contract.ts";
import { loadAllTags, tagLoader } from "./tags.ts";

const EVENING_MS = 12 * 60 * 60 * 1000;

type TaggedResult = DatedResult & { readonly tags: Tags };

export const listMyResults = /* @__PURE__ */ guarded(
  routes.listMyResults,
  ACCOUNT_GATE,
  async ({ subject: { id }, query }, services) => {
    const { items, next } = await (query.leagueId === undefined && query.week === undefined
      ? readPage(services, resultsOf(id), query, async (item) => resultIn(item))
      : pageFromPaper(services, id, query));
    const [idOf, tagsOf] = [await gameIdsOf(services, id, items), tagLoader(services, id)];
    const show = async (result: DatedResult): Promise<MyResult> =>
      myResult(result, idOf(result), await tagsOf(result.series));
    return json({ items: await inParallel(items, show), next });
  },
);

// All the results are read, because the games of one series can have any dates, and so be anywhere among them.
export const listMySeries = /* @__PURE__ */ guarded(
  routes.listMySeries,
  ACCOUNT_GATE,
  async ({ subject: { id }, query }, services) => {
    const bySeries = groupBy(await taggedResults(services, id, query), ({ series }) => series.key);
    const evenings = [...bySeries.values()].map((results) => results.sort(byNumber));
    const rankOf = ([first]: readonly DatedResult[]): string => `${first?.playedAt}#${first?.series.key}`;
    const { items, next } = slicePage(evenings, rankOf, { partition: id, prefix: "evenings" }, query);
    const idOf = await gameIdsOf(services, id, items.flat());
    return json({ items: items.map((results) => eveningOf(results, idOf)), next });
  },
);

export const getMyStats = /* @__PURE__ */ guarded(
  routes.getMyStats,
  ACCOUNT_GATE,
  async (
    {
      subject: {
        id,
        state: { name },
      },
      query,
    },
    services,
  ) => {
    if (!query.tag && !query.groupBy)
      return json({ name, ...statisticsFrom(await loadTallies(services, id, query), query.scoring) });
    const results = await taggedResults(services, id, query);
    const groups = query.groupBy ? statisticsByGroup(results, groupKeyFor(query), query.scoring) : undefined;
    return json({ name, ...statisticsOf(results, query.scoring), groups });
  },
);

// A result stores its opponents' ids and no name, so a renamed account shows its new name, and a deleted one is left out.
export const listMyOpponents = /* @__PURE__ */ guarded(
  routes.listMyOpponents,
  ACCOUNT_GATE,
  async ({ subject: { id }, query }, services) => {
    const records = [...headToHeadOf(await withOpponents(services, id, await loadResults(services, id)))];
    // The rank is in the cursor, which must not give away another account's id.
    const rankOf = ([account, { games }]: (typeof records)[number]): string =>
      `${String(games).padStart(9, "0")}#${hashOf(account)}`;
    const { items, next } = slicePage(records, rankOf, { partition: id, prefix: "opponents" }, query);
    const named = await inParallel(items, async ([account, record]) => {
      const name = (await loadAccount(services, account))?.state.name;
      return name === undefined ? [] : [{ name, ...record }];
    });
    return json({ items: named.flat(), next });
  },
);

export const listMyChanges = /* @__PURE__ */ guarded(
  routes.listMyChanges,
  ACCOUNT_GATE,
  async ({ subject, query }, services) => json(await changesSince(services, subject.id, query.cursor)),
);

/** `id` is that of the result's game, or the one that stands in for it. */
export function myResult(result: DatedResult, id: string, tags: Tags): MyResult {
  const week = paperWeekOf(result);
  const source = week ? { ...week, resultId: id } : { gameId: id, gameDeleted: result.gameDeleted };
  return { ...source, fromLeague: result.leagueWeek && true, tags, ...shownResult(result) };
}

async function pageFromPaper(
  services: Store,
  account: string,
  query: ResultsQuery,
): Promise<Page<DatedResult>> {
  const results = (await loadResults(services, account)).filter((result) => {
    const own = paperWeekOf(result);
    return own && own.leagueId === (query.leagueId ?? own.leagueId) && own.week === (query.week ?? own.week);
  });
  const rankOf = ({ playedAt, series }: DatedResult): string => `${playedAt}#${series.key}#${series.number}`;
  return slicePage(results, rankOf, { partition: account, prefix: "paper" }, query);
}

/** Returns the results that are in the query's period and have its tag. */
async function taggedResults(services: Store, account: string, query: StatsQuery): Promise<TaggedResult[]> {
  const [results, tagsOf] = await Promise.all([
    loadResults(services, account, query),
    loadAllTags(services, account),
  ]);
  const tagged = results.map((result) => ({ ...result, tags: tagsOf(result.series) }));
  return tagged.filter(({ tags }) => query.tag === undefined || hasTag(tags, query.tag));
}

function groupKeyFor({ groupBy = "", timeZone }: StatsQuery): (result: TaggedResult) => string | undefined {
  const dayOf = dayIn(timeZone);
  if (groupBy === "week") return (result) => weekOf(dayOf(result));
  if (groupBy === "month") return (result) => monthOf(dayOf(result));
  return ({ tags }) => tagIn(tags, groupBy.slice("tag:".length));
}

function eveningOf(results: readonly TaggedResult[], idOf: (result: DatedResult) => string): Evening {
  const { playedAt = "", playedOn, scoring = "traditional" } = results[0] ?? {};
  const isApart = (result: DatedResult): boolean =>
    Math.abs(Date.parse(result.playedAt) - Date.parse(playedAt)) > EVENING_MS;
  const games = results.map((result) => ({
    id: idOf(result),
    ...paperWeekOf(result),
    number: result.series.number,
    total: scoreOf(result, result.scoring),
    ...(isApart(result) && { playedAt: result.playedAt, playedOn: result.playedOn }),
    counted: result.counted ? undefined : false,
    disputed: result.disputed,
    gameDeleted: result.gameDeleted,
    tags: Object.keys(result.tags).length > 0 ? result.tags : undefined,
  }));
  return {
    playedAt,
    playedOn,
    ...unlessTraditional(scoring),
    games,
    total: games.reduce((sum, { total }) => sum + total, 0),
  };
}

function byNumber(one: DatedResult, other: DatedResult): number {
  return one.series.number - other.series.number;
}

/**
 * Returns a function that gives the id of each result's game. Release 0.2.0 stored only the id's hash, so those ids are
 * looked up in the account's list. If the game has expired from there, the hash stands in for its id.
 */
async function gameIdsOf(
  services: Store,
  account: string,
  results: readonly DatedResult[],
): Promise<(result: DatedResult) => string> {
  const times = results
    .flatMap(({ gameId, leagueWeek, playedAt }) => (gameId || leagueWeek ? [] : playedAt))
    .sort();
  const range = { ...listingsOf(account, "game"), from: times[0], to: times.at(-1) };
  const listed = times.length > 0 ? (await queryAll(services, range)).map(listingIn) : [];
  const byHash = new Map(listed.map(({ id }) => [hashOf(id), id]));
  return ({ gameId, key }) => gameId ?? byHash.get(key) ?? key;
}

/** Release 0.2.0 stored no opponents with a result, so they are read from its game until the results are rebuilt. */
async function withOpponents(
  services: Store,
  account: string,
  results: readonly DatedResult[],
): Promise<DatedResult[]> {
  const idOf = await gameIdsOf(services, account, results);
  return inParallel(results, async (result) => {
    const record =
      result.gameId || result.leagueWeek ? undefined : await games.loadIfReadable(services, idOf(result));
    const outcome = record && outcomesIn(record).find((each) => each.account === account);
    return outcome ? { ...result, opponents: outcome.result?.opponents } : result;
  });
}
