// The endpoints that found, read and delete a league, and replace its token.

import { holderOf } from "../../domain/alley/access.ts";
import { type League as DomainLeague, MAX_WEEKS, type Member } from "../../domain/league/league.ts";
import { nextSeasonOf } from "../../domain/league/next-season.ts";
import { judgeLeague, memberNumbered, type NewLeague } from "../../domain/league/roster.ts";
import { weekNumbered } from "../../domain/league/schedule.ts";
import { csvStandings, seasonOf, standingsOf } from "../../domain/league/standings.ts";
import type { Admission } from "../access/gate.ts";
import { wrongToken } from "../access/permissions.ts";
import { DEPLOYMENT_GATE, fingerprintOf } from "../access/tokens.ts";
import { ALLEY_GATE, withAlleysScoring } from "../alleys/alley.ts";
import { writeLog } from "../alleys/log.ts";
import { guarded, open } from "../http/endpoint.ts";
import { MAX_PAGE } from "../http/fields.ts";
import { cursorAt, readCursor, readPage } from "../http/paging.ts";
import { created, deleted, done, json, type Reply, text, unlessCached } from "../http/replies.ts";
import { type ApiRequest, changeOf, creationOf, ifMatchAllows } from "../http/request.ts";
import { createOnce, internalChange } from "../keeper/changes.ts";
import { unsavedLedger } from "../keeper/ledger.ts";
import { listingsOf } from "../owners/listings.ts";
import { replacingToken } from "../owners/owner.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import { queryFirst } from "../table/query.ts";
import type { League, MemberRecord, Standings } from "./answers.ts";
import { carryClaims } from "./claims.ts";
import { staleLeague } from "./commitments.ts";
import * as routes from "./contract.ts";
import { requireRegular } from "./edits.ts";
import { updateHolds } from "./lane-holds.ts";
import {
  type ActiveLeague,
  findLeague,
  isActiveLeague,
  LEAGUE_GATE,
  LEAGUE_GATE_EVEN_DELETED,
  type LeagueState,
  leagues,
  loadLeague,
  loadListedLeague,
  markLeagueDeleted,
  orNoSuchLeague,
} from "./league.ts";
import { loadMatches, type StoredMatch } from "./matches.ts";
import { postBeforeDeletion } from "./member-results.ts";
import { scoresIn, scoresOf } from "./scores.ts";
import { gameIdsFrom, gameView, leagueView, loadWeek, Season, todayAnywhere, weekView } from "./season.ts";
import { listLeague } from "./sweep.ts";
import { giveLeagueToken, passTokenOn } from "./token.ts";

const AS_FILE = { "content-disposition": 'attachment; filename="standings.csv"' };

const MAX_NEXT_SEASONS = 20;

/** What a new league is made from. */
type Founding = Pick<LeagueState, "league" | "madeWith" | "lastSeasonSerial">;

export const createLeague = /* @__PURE__ */ guarded(routes.createLeague, DEPLOYMENT_GATE, (request, services) =>
  foundLeague(request, services, undefined, async () => ({
    league: await judgeFounding(services, request.body),
  })),
);

export const createAlleyLeague = /* @__PURE__ */ guarded(
  routes.createAlleyLeague,
  ALLEY_GATE,
  (request, services) =>
    foundLeague(request, services, request.subject.id, async () => ({
      league: await judgeFounding(
        services,
        { ...request.body, rules: withAlleysScoring(request.body.rules, request.subject) },
        request.subject.id,
      ),
      madeWith: request.caller.credential?.serial,
    })),
);

export const createNextSeason = /* @__PURE__ */ guarded(
  routes.createNextSeason,
  LEAGUE_GATE,
  async (request, services) => {
    const { subject: last, caller, body } = request;
    const reply = await foundLeague(request, services, last.alley, async (id) => {
      const { weeks } = await Season.load(services, last);
      const league = allowed(judgeLeague(nextSeasonOf(last.league, weeks, body.name)));
      if (caller.role !== "secretary") return { league, madeWith: caller.credential?.serial };
      await addNextSeason(services, last, id);
      return { league, madeWith: last.madeWith, lastSeasonSerial: last.serial ?? 0 };
    });
    // If last season's token was replaced a moment ago, that request may not have found the new league yet.
    await passTokenOn(services, (await loadLeague(services, last.id)) ?? last);
    await carryClaims(services, last, reply.answer?.id ?? "");
    return reply;
  },
);

export const getLeague = /* @__PURE__ */ open(routes.getLeague, async (request, services) => {
  const record = await findLeague(services, request.params.id);
  return unlessCached(request, record.revision ?? 0, () => json(leagueView(record)));
});

export const listLeagues = /* @__PURE__ */ guarded(
  routes.listLeagues,
  ALLEY_GATE,
  async ({ subject, query }, services) => {
    const page = await readPage(services, listingsOf(subject.id, "league"), query, async (item) => {
      const record = await loadListedLeague(services, item);
      const hasEnded = !holderOf(subject.access, record?.madeWith ?? 0, "leagues");
      return record && { ...leagueView(record), tokenEnded: hasEnded || undefined };
    });
    return json(page);
  },
);

export const getWeek = /* @__PURE__ */ open(routes.getWeek, async (request, services) => {
  const { id, number } = request.params;
  const record = await findLeague(services, id);
  allowed(weekNumbered(record.league.schedule, number));
  const [season, matches] = await loadWeek(services, record, number);
  return unlessCached(request, versionOf(season, matches), () => json(weekView(season, matches, number)));
});

export const getStandings = /* @__PURE__ */ open(routes.getStandings, async (request, services) => {
  const { from, to, format } = request.query;
  if ((from ?? 0) > (to ?? Infinity)) throw new Problem("invalid-request", "?from: Must not be after `to`.");
  const record = await findLeague(services, request.params.id);
  const season = await Season.load(services, record, to);
  const today = todayAnywhere(services);
  // The standings' `week` moves on as a week's date comes and goes, with nothing written, so the ETag counts that too.
  const dates = record.league.schedule.map(({ date }) => date);
  const passed = dates.filter((date) => date <= today).length + dates.filter((date) => date < today).length;
  return unlessCached(request, season.version * (2 * MAX_WEEKS + 1) + passed, (): Reply<Standings | string> => {
    const standings = standingsOf(record.league, season.weeks, from, { to, today });
    return format === "csv" ? text(csvStandings(standings), "text/csv", AS_FILE) : json(standings);
  });
});

export const getMember = /* @__PURE__ */ open(routes.getMember, async (request, services) => {
  const { id, number } = request.params;
  const record = await findLeague(services, id);
  const member = allowed(memberNumbered(record.league, number));
  const [season, matches] = await Promise.all([Season.load(services, record), loadMatches(services, id)]);
  return unlessCached(request, versionOf(season, matches), () => json(memberRecord(season, matches, member)));
});

export const listScores = /* @__PURE__ */ open(routes.listScores, async ({ params, query }, services) => {
  const { limit = MAX_PAGE, cursor } = query;
  const list = scoresOf((await findLeague(services, params.id)).id);
  const after = cursor && readCursor(cursor, list, /^\d\d#\d{1,3}$/);
  const found = await queryFirst(services, { ...list, after }, limit + 1);
  const last = found.length > limit ? found[limit - 1]?.sk?.S : undefined;
  return json({
    items: found
      .slice(0, limit)
      .map(scoresIn)
      .map(({ scores, ...night }) => ({ ...night, ...scores })),
    next: last && cursorAt(last.slice(list.prefix.length), list),
  });
});

export const replaceLeagueToken = /* @__PURE__ */ replacingToken(
  "secretary",
  routes.replaceLeagueToken,
  LEAGUE_GATE,
  async (request, services) => {
    const { subject: record, caller, body } = request;
    const keepsSeasons = body.keep?.includes("leagues");
    const { value, replayed } = await giveLeagueToken(
      services,
      record,
      changeOf(request),
      body.token,
      caller,
      keepsSeasons,
    );
    if (value.serial)
      await writeLog(services, record.alley, caller, {
        action: "league-token-replaced",
        name: record.league.name,
        once: `${record.id} ${value.serial}`,
      });
    return done({ value: leagueView({ ...record, ...orNoSuchLeague(value) }), replayed });
  },
);

export const deleteLeague = /* @__PURE__ */ guarded(
  routes.deleteLeague,
  LEAGUE_GATE_EVEN_DELETED,
  async ({ subject, caller, headers }, services) => {
    if (isActiveLeague(subject) && !ifMatchAllows(headers, subject.revision ?? 0)) throw staleLeague(subject);
    await postBeforeDeletion(services, subject.id);
    await markLeagueDeleted(services, subject.id);
    await updateHolds(services, subject);
    await writeLog(services, subject.alley, caller, {
      action: "league-deleted",
      name: subject.league?.name,
      once: subject.id,
    });
    return deleted({ replayed: false });
  },
);

async function foundLeague(
  request: ApiRequest<object | undefined, unknown, Pick<NewLeague, "name">> & Admission<unknown>,
  services: Services,
  alley: string | undefined,
  decide: (id: string) => Promise<Founding>,
): Promise<Reply<League & { readonly token: string }>> {
  const creation = creationOf(request);
  const { id, token } = creation.credentials;
  const { value, replayed } = await createOnce<LeagueState>(creation, {
    load: () =>
      loadLeague(services, id).then((stored) => (stored && !isActiveLeague(stored) ? "deleted" : stored)),
    make: async () => ({
      ...(await decide(id)),
      revision: 0,
      secretary: fingerprintOf(token),
      alley,
      created: services.now(),
      request: creation.stamp.request,
    }),
    // The stream puts the league on its alley's list too, in case this request dies first.
    save: (fresh) => leagues.saveNew(services, id, unsavedLedger(fresh)),
    requestOf: (stored) => stored.request,
  });
  await listLeague(services, id, value);
  await writeLog(services, alley, request.caller, {
    action: "league-created",
    name: request.body.name,
    once: id,
  });
  return created(
    { value: { ...leagueView({ ...orNoSuchLeague(value), id }), token }, replayed },
    "/v1/leagues",
  );
}

async function judgeFounding(services: Services, asked: NewLeague, alley?: string): Promise<DomainLeague> {
  const league = allowed(judgeLeague(asked));
  await inParallel(league.members, ({ number, bowlerId }) =>
    requireRegular(services, alley, bowlerId, `/members/${number - 1}/bowlerId`),
  );
  return league;
}

// The next season is listed before it is written, so that it cannot exist without ending with this league's token.
async function addNextSeason(services: Services, last: ActiveLeague, id: string): Promise<void> {
  await leagues.change(services, last.id, internalChange("next season", `${id} ${last.serial}`), (state) => {
    const { nextSeasons = [], serial } = state;
    if (serial !== last.serial) throw wrongToken("league");
    if (nextSeasons.length >= MAX_NEXT_SEASONS)
      throw new Problem(
        "too-many-changes",
        `One league can start ${MAX_NEXT_SEASONS} next seasons. Go on from the latest.`,
      );
    return { ...state, nextSeasons: [...new Set([...nextSeasons, id])] };
  });
}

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
