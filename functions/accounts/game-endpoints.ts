// The endpoints of an account's games: starting and joining them, and saying which player it is.

import { judgeDate } from "../../domain/bowling/game-date.ts";
import { seatOfPlayer } from "../../domain/bowling/roster.ts";
import { scoringOf } from "../../domain/bowling/scoring.ts";
import { judgeSetup } from "../../domain/bowling/setup.ts";
import type { Tags } from "../../domain/bowling/tags.ts";
import { asDisputed, underClaim, withCounted } from "../bowlers/results.ts";
import { GAME_GATE } from "../games/access.ts";
import { changeGuests, type Guests, withClaim, withJoined } from "../games/guests.ts";
import type { GameServices, HostServices } from "../games/hosts.ts";
import { type OpenInvitation, openInvitation, withInvitationUsed } from "../games/invitations.ts";
import { everyBowlerOf, games } from "../games/keeper.ts";
import { requireWithinLimits } from "../games/limits.ts";
import { gameListOf, loadListedGame } from "../games/lists.ts";
import { everyGameOf, positionInSeries } from "../games/series.ts";
import { settleGame } from "../games/settling.ts";
import { guarded } from "../http/endpoint.ts";
import { readPage } from "../http/paging.ts";
import { changed, created, deleted, done, json } from "../http/replies.ts";
import { changeOf, creationOf } from "../http/request.ts";
import { type Change, internalChange, scoped } from "../keeper/changes.ts";
import type { GameRecord } from "../keeper/record.ts";
import { isLive } from "../keeper/record.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { PENDING } from "../table/keys.ts";
import { ACCOUNT_GATE, VISITOR_GATE } from "./access.ts";
import { owningAccountAttribute, owningAccountOf } from "./account.ts";
import type { MyEntry, MyGame } from "./answers.ts";
import { applyClaims, holdersOf, requireUnclaimed, withFirstClaim, withSeatFreed } from "./claims.ts";
import * as routes from "./contract.ts";
import {
  editResults,
  findEntry,
  leaveSeries,
  logRetagging,
  placeOf,
  seriesFor,
  seriesOfEntry,
} from "./entries.ts";
import { addAsOnlooker } from "./games.ts";
import { myResult } from "./history.ts";
import { changeTags, tagLoader } from "./tags.ts";

export const createMyGame = /* @__PURE__ */ guarded(
  routes.createMyGame,
  ACCOUNT_GATE,
  async (request, services: HostServices) => {
    const { subject: account, body } = request;
    requireWithinLimits(body, scoringOf(body));
    const made = await games.create(services, creationOf(request, account.id), () => {
      const named = body.players.map((player) => ({ name: account.state.name, ...player }));
      const setup = allowed(judgeSetup({ ...body, players: named }));
      const players = setup.players.map((player, index) =>
        named[index]?.me ? { ...player, account: account.id } : player,
      );
      return {
        setup: { ...setup, players },
        playedAt: allowed(judgeDate(body)),
        attributes: { ...owningAccountAttribute(account.id), ...PENDING },
      };
    });
    await settleGame(services, made.record);
    return created(made, "/v1/games");
  },
);

export const listMyGames = /* @__PURE__ */ guarded(
  routes.listMyGames,
  ACCOUNT_GATE,
  async ({ subject: { id }, query }, services) => {
    const tagsOf = tagLoader(services, id);
    const page = await readPage(services, gameListOf(id), query, async (item) => {
      const record = await loadListedGame(services, item);
      return isLive(record) ? myGame(services, id, record, await tagsOf(placeOf(record))) : undefined;
    });
    return json(page);
  },
);

export const getMyGame = /* @__PURE__ */ guarded(routes.getMyGame, ACCOUNT_GATE, async (request, services) =>
  json(await myEntry(services, request.subject.id, request.params.id)),
);

export const changeMyGame = /* @__PURE__ */ guarded(
  routes.changeMyGame,
  ACCOUNT_GATE,
  async (request, services) => {
    const {
      subject: { id: account },
      params,
      body: { tags, counted },
    } = request;
    const change = changeOf(request);
    const entry = await findEntry(services, account, params.id);
    if (counted === false && !entry.result?.disputed)
      throw new Problem(
        "invalid-request",
        "/counted: Only a disputed result can be left out of the statistics.",
      );
    // The idempotency key is stored with the tags even if none changes, so that a late retry is recognised.
    const { replayed, isLatest } = await changeTags(services, account, entry.place, change, tags ?? {});
    if (counted !== undefined && isLatest)
      await editResults(services, seriesOfEntry(account, entry), (item) => withCounted(item, counted));
    if (tags) await logRetagging(services, account, entry, change);
    return done({ value: await myEntry(services, account, params.id), replayed });
  },
);

export const setMyPlayer = /* @__PURE__ */ guarded(
  routes.setMyPlayer,
  ACCOUNT_GATE,
  async (request, services: GameServices) => {
    const {
      subject: { id: account },
      params,
      body,
    } = request;
    const record = await games.find(services, params.id);
    const { guests, replayed } = await moveClaim(services, account, record, body.player, changeOf(request));
    await reviseKeptResults(services, account, record, guests);
    const tags = await tagLoader(services, account)(placeOf(record));
    return changed({ value: myGame(services, account, await games.find(services, record.id), tags), replayed });
  },
);

export const leaveMyGame = /* @__PURE__ */ guarded(
  routes.leaveMyGame,
  ACCOUNT_GATE,
  async (request, services: GameServices) =>
    deleted(await leaveSeries(services, request.subject.id, request.params.id, changeOf(request))),
);

export const freeClaim = /* @__PURE__ */ guarded(routes.freeClaim, GAME_GATE, async (request, services) => {
  const { subject: record, params } = request;
  const change = changeOf(request);
  const { first } = positionInSeries(record);
  const seat = allowed(seatOfPlayer(games.stateOf(record), params.number));
  const series = await everyGameOf(services, first);
  const freed = await changeGuests(services, first, change, (guests) => {
    games.requireVersion(services, record, change);
    return withSeatFreed(guests, series, seat);
  });
  await applyClaims(services, first);
  const release = freed.value.released?.findLast(({ freedFrom }) => freedFrom === seat);
  // The games that still exist have just disputed their results. This reaches the results of deleted games too.
  if (release) await editResults(services, seriesFor(release.account, record), asDisputed);
  return deleted(freed);
});

/** Exchanges an invitation's code for its token. An account also gets the game on its list, or claims its player. */
export const join = /* @__PURE__ */ guarded(
  routes.join,
  VISITOR_GATE,
  async (request, services: GameServices) => {
    const account = request.subject?.id;
    const change = changeOf(request);
    const invitation = await openInvitation(services, request.body, account);
    const { record, token, player, pick } = invitation;
    await (account
      ? joinAsAccount(services, invitation, account, change)
      : joinAsVisitor(services, invitation));
    const current = account ? await games.find(services, record.id) : record;
    return json({ ...games.show(current, services), scorerToken: token, player, pick });
  },
);

async function joinAsAccount(
  services: GameServices,
  invitation: OpenInvitation,
  account: string,
  change: Change,
): Promise<void> {
  const { series, seat, pass, record } = invitation;
  const records = seat === undefined ? [] : await everyGameOf(services, series);
  const joined = await changeGuests(services, series, scoped(change, account), (before) => {
    const used = withInvitationUsed(services, before, invitation);
    const guests = pass.seat === undefined ? withJoined(used, account) : used;
    return seat === undefined ? guests : withFirstClaim(guests, records, { account, seat });
  });
  await (seat === undefined ? addAsOnlooker(services, account, record) : applyClaims(services, series));
  if (seat !== undefined && records.some((each) => everyBowlerOf(each).includes(account)))
    await reviseKeptResults(services, account, record, joined.value);
}

/** The games that still exist follow an account's new claim. This has the results of deleted games follow it too. */
async function reviseKeptResults(
  services: Services,
  account: string,
  record: GameRecord,
  guests: Guests,
): Promise<void> {
  const claim = guests.claims.find((each) => each.account === account);
  if (claim) await editResults(services, seriesFor(account, record), (item) => underClaim(item, claim.seat));
}

/** Writes nothing for a repeat, so that a code that many people use does not push other keys out of the guests. */
async function joinAsVisitor(services: GameServices, invitation: OpenInvitation): Promise<void> {
  const { series, guests, seat, pass, picked } = invitation;
  // Otherwise a guest could sign out, pick the host's name, and change the host's frames.
  if (picked && seat !== undefined)
    requireUnclaimed(holdersOf(guests, await everyGameOf(services, series)), seat);
  const { hash } = picked ?? pass;
  if (guests.passes.some((each) => each.hash === hash && each.joined)) return;
  await changeGuests(services, series, internalChange("join", hash), (before) =>
    withInvitationUsed(services, before, invitation),
  );
}

async function moveClaim(
  services: GameServices,
  account: string,
  record: GameRecord,
  player: number,
  change: Change,
): Promise<{ readonly guests: Guests; readonly replayed: boolean }> {
  const { first } = positionInSeries(record);
  const series = await everyGameOf(services, first);
  const { value: guests, replayed } = await changeGuests(services, first, scoped(change, account), (before) => {
    if (account !== owningAccountOf(record) && !before.joined?.includes(account)) throw notInvited();
    games.requireVersion(services, record, change);
    const seat = allowed(seatOfPlayer(games.stateOf(record), player));
    requireUnclaimed(holdersOf(before, series), seat, account);
    return withClaim(before, account, seat);
  });
  await applyClaims(services, first);
  return { guests, replayed };
}

async function myEntry(services: Services, account: string, id: string): Promise<MyEntry> {
  const { gameId, place, record, result } = await findEntry(services, account, id);
  const tags = await tagLoader(services, account)(place);
  return {
    gameId,
    tags,
    game: record && myGame(services, account, record, tags),
    result: result && myResult(result, gameId, tags),
  };
}

function myGame(services: Services, account: string, record: GameRecord, tags: Tags): MyGame {
  const state = games.stateOf(record);
  return {
    ...games.show(record, services, undefined, state),
    me: state.players.findIndex((player) => player.account === account) + 1 || undefined,
    made: owningAccountOf(record) === account || undefined,
    tags,
  };
}

function notInvited(): Problem {
  return new Problem(
    "wrong-token",
    "This account did not make this series, and has no invitation that lets it pick a player. Join with a new code.",
  );
}
