// The endpoints by which an account becomes a league's member, finds its leagues, and stops being one.

import { memberOf } from "../../domain/league/league.ts";
import { memberNumbered } from "../../domain/league/roster.ts";
import { seasonOf } from "../../domain/league/standings.ts";
import { ACCOUNT_GATE } from "../accounts/access.ts";
import { removeLeagueResults } from "../bowlers/league-results.ts";
import { guarded } from "../http/endpoint.ts";
import { readPage } from "../http/paging.ts";
import { deleted, done, json } from "../http/replies.ts";
import { changeOf } from "../http/request.ts";
import { scoped } from "../keeper/changes.ts";
import { listingIn, listingsOf } from "../owners/listings.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { queryAll } from "../table/query.ts";
import { isoTime } from "../time.ts";
import {
  type Claims,
  changeClaims,
  listingAccounts,
  loadClaims,
  withClaim,
  withMemberFreed,
  withoutAccount,
} from "./claims.ts";
import { type ActiveLeague, LEAGUE_GATE, loadActiveLeague, loadListedLeague, noSuchLeague } from "./league.ts";
import type { MyLeague } from "./member-answers.ts";
import { makeCode, openCode } from "./member-codes.ts";
import * as routes from "./member-contract.ts";
import { Season } from "./season.ts";

// Each average takes a whole season's scores.
const LEAGUES_A_PAGE = 10;

export const inviteMember = /* @__PURE__ */ guarded(
  routes.inviteMember,
  LEAGUE_GATE,
  async (request, services) => {
    const { subject: record, params, caller, token = "" } = request;
    const { number } = allowed(memberNumbered(record.league, params.number));
    const invitation = { league: record.id, member: number, madeWith: caller.credential ?? { serial: 0 } };
    const { value, replayed } = await makeCode(services, token, changeOf(request), invitation);
    return done({ value: { code: value.code, expiresAt: isoTime(value.until) }, replayed }, 201);
  },
);

export const getLeagueClaims = /* @__PURE__ */ guarded(
  routes.getLeagueClaims,
  LEAGUE_GATE,
  async ({ subject: record }, services) => {
    const claimed = new Set((await loadClaims(services, record.id)).claims.map(({ member }) => member));
    return json({
      members: record.league.members.map(({ number }) => number).filter((number) => claimed.has(number)),
    });
  },
);

export const freeMember = /* @__PURE__ */ guarded(routes.freeMember, LEAGUE_GATE, async (request, services) => {
  const { subject: record, params } = request;
  const { number } = allowed(memberNumbered(record.league, params.number));
  const freed = await changeClaims(services, record.id, changeOf(request), (claims) =>
    withMemberFreed(claims, number),
  );
  if (!freed) throw noSuchLeague();
  return deleted(freed);
});

export const joinLeague = /* @__PURE__ */ guarded(
  routes.joinLeague,
  ACCOUNT_GATE,
  async (request, services) => {
    const { record, member } = await openCode(services, request.body.code);
    const claim = { member, account: request.subject.id };
    const decide = (claims: Claims): Claims => withClaim(claims, claim, record.league);
    // The claim is tried first, so that a refused one writes nothing.
    decide(await loadClaims(services, record.id));
    const claimed = await listingAccounts(services, record, [claim.account], () =>
      changeClaims(services, record.id, scoped(changeOf(request), claim.account), decide),
    );
    const value = await myLeague(services, record, member);
    if (!claimed || !value) throw noSuchLeague();
    return done({ value, replayed: claimed.replayed });
  },
);

// A listing stays after its claim has ended, as the account may still have results from that league to remove.
export const listMyLeagues = /* @__PURE__ */ guarded(
  routes.listMyLeagues,
  ACCOUNT_GATE,
  async ({ subject: { id }, query }, services) => {
    const limit = Math.min(query.limit ?? LEAGUES_A_PAGE, LEAGUES_A_PAGE);
    const page = await readPage(services, listingsOf(id, "league"), { ...query, limit }, async (item) => {
      const record = await loadListedLeague(services, item);
      const own =
        record && (await loadClaims(services, record.id)).claims.find(({ account }) => account === id);
      return own && myLeague(services, record, own.member);
    });
    return json(page);
  },
);

export const leaveLeague = /* @__PURE__ */ guarded(
  routes.leaveLeague,
  ACCOUNT_GATE,
  async (request, services) => {
    const [account, { id }] = [request.subject.id, request.params];
    const listings = await queryAll(services, listingsOf(account, "league"));
    if (!listings.some((item) => listingIn(item).id === id)) throw notMyLeague();
    const change = scoped(changeOf(request), account);
    const left =
      (await loadActiveLeague(services, id)) &&
      (await changeClaims(services, id, change, (claims) => withoutAccount(claims, account)));
    if (!left) await removeLeagueResults(services, account, id);
    return deleted(left ?? { replayed: false });
  },
);

/** Returns undefined if the member has been removed. */
async function myLeague(services: Store, record: ActiveLeague, number: number): Promise<MyLeague | undefined> {
  const { id, league } = record;
  const member = memberOf(league, number);
  if (!member) return undefined;
  const { average, unrated } = seasonOf(league, (await Season.load(services, record)).weeks, member);
  return { id, name: league.name, member: number, memberName: member.name, average, unrated };
}

function notMyLeague(): Problem {
  return new Problem("not-found", "This account is no member of a league with this id.");
}
