// The endpoints that read leagues.

import type { Member } from "../../domain/league/league.ts";
import { memberNumbered } from "../../domain/league/roster.ts";
import { weekNumbered } from "../../domain/league/schedule.ts";
import { csvStandings, seasonOf, standingsOf } from "../../domain/league/standings.ts";
import { ALLEY_GATE } from "../alleys/gates.ts";
import { listingIn, listingsOf } from "../games/listings.ts";
import { guarded, open } from "../http/endpoint.ts";
import { readPage } from "../http/paging.ts";
import { json, type Reply, text, unlessCached } from "../http/replies.ts";
import { allowed, Problem } from "../problem.ts";
import { unlessUnreadable } from "../table/attributes.ts";
import type { MemberRecord, Standings } from "./answers.ts";
import * as routes from "./contract.ts";
import { findLeague, isLive, loadLeague } from "./items.ts";
import { loadMatches, type StoredMatch } from "./match-items.ts";
import { Season } from "./season.ts";
import { gameIdsFrom, gameView, leagueView, loadWeek, weekView } from "./views.ts";

const AS_FILE = { "content-disposition": 'attachment; filename="standings.csv"' };

export const getLeague = open(routes.getLeague, async (request, services) => {
  const record = await findLeague(services, request.params.id);
  return unlessCached(request, record.version, () => json(leagueView(record)));
});

export const listLeagues = guarded(routes.listLeagues, ALLEY_GATE, async ({ subject, query }, services) => {
  const page = await readPage(services, listingsOf(subject.id, "league"), query, async (item) => {
    const { id } = listingIn(item);
    const record = await unlessUnreadable(services, id, () => loadLeague(services, id));
    return isLive(record) ? leagueView(record) : undefined;
  });
  return json(page);
});

export const getWeek = open(routes.getWeek, async (request, services) => {
  const { id, number } = request.params;
  const record = await findLeague(services, id);
  allowed(weekNumbered(record.league.schedule, number));
  const [season, matches] = await loadWeek(services, record, number);
  return unlessCached(request, versionOf(season, matches), () => json(weekView(season, matches, number)));
});

export const getStandings = open(routes.getStandings, async (request, services) => {
  const { from, to, format } = request.query;
  if ((from ?? 0) > (to ?? Infinity)) throw new Problem("invalid-request", "?from: Must not be after `to`.");
  const record = await findLeague(services, request.params.id);
  const season = await Season.load(services, record, to);
  return unlessCached(request, season.version, (): Reply<Standings | string> => {
    const standings = standingsOf(record.league, season.weeks, from);
    return format === "csv" ? text(csvStandings(standings), "text/csv", AS_FILE) : json(standings);
  });
});

export const getMember = open(routes.getMember, async (request, services) => {
  const { id, number } = request.params;
  const record = await findLeague(services, id);
  const member = allowed(memberNumbered(record.league, number));
  const [season, matches] = await Promise.all([Season.load(services, record), loadMatches(services, id)]);
  return unlessCached(request, versionOf(season, matches), () => json(memberRecord(season, matches, member)));
});

function memberRecord(
  { record: { league }, weeks }: Season,
  matches: readonly StoredMatch[],
  member: Member,
): MemberRecord {
  const { nights, ...standing } = seasonOf(league, weeks, member);
  const linked = nights.map((night) => {
    const match = matches.find(
      ({ week, teams, gameId }) => gameId && week === night.week && teams.includes(night.team),
    );
    const gameIds = gameIdsFrom(match?.gameId);
    return {
      ...night,
      games: night.games.map(({ game, ...score }) => ({ game, ...gameView(score, gameIds[game - 1]) })),
    };
  });
  return { ...standing, nights: linked };
}

function versionOf(season: Season, matches: readonly StoredMatch[]): number {
  return matches.reduce((sum, { version }) => sum + version, season.version);
}
