// Invitations: short codes that are exchanged for a token to score a series.

import { seatOfPlayer } from "../../domain/bowling/roster.ts";
import { playerInSeat } from "../../domain/bowling/series.ts";
import type { Caller, Credential } from "../access/permissions.ts";
import { deriveToken, fingerprintOf } from "../access/tokens.ts";
import { guarded } from "../http/endpoint.ts";
import { deleted, done } from "../http/replies.ts";
import { changeOf } from "../http/request.ts";
import { deriveId } from "../ids.ts";
import { keyReused } from "../keeper/changes.ts";
import { type GameRecord, hasRevokedTokens, isLive } from "../keeper/record.ts";
import { allowed, Problem } from "../problem.ts";
import type { Runtime, Store } from "../services.ts";
import { formatted, getKnownItem, numberIn, numeric, textIn } from "../table/attributes.ts";
import { putItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey } from "../table/keys.ts";
import { hasExpired, isoTime, nowInSeconds } from "../time.ts";
import { GAME_GATE } from "./access.ts";
import { CODE_SECONDS, codeTextIn, deriveCodeText, invitationEnded, noSuchCode } from "./codes.ts";
import * as routes from "./contract.ts";
import {
  changeGuests,
  type Guests,
  loadGuests,
  NO_GUESTS,
  type Pass,
  passOf,
  withInvitationsEnded,
  withInviter,
  withPass,
} from "./guests.ts";
import { games } from "./keeper.ts";
import { positionInSeries } from "./series.ts";
import { isSameCredential, starterOf } from "./starter.ts";

export interface Code {
  readonly text: string;
  readonly gameId: string;
  /**
   * A secret that the token also derives from. The code alone is short enough to be guessed offline from a
   * token's hash.
   */
  readonly salt: string;
}

/** What a valid code leads to. */
export interface OpenInvitation {
  readonly record: GameRecord;
  /** The id of the series' first game. */
  readonly series: string;
  /** Everybody who joins with one code, or picks one player with it, gets the same token. An account that picks gets its own. */
  readonly token: string;
  /** The series' guests, as they were when the code was looked up. */
  readonly guests: Guests;
  /** The pass of the code itself. */
  readonly pass: Pass;
  /** The pass for the player who was picked with a code for picking. It may not be stored yet. */
  readonly picked?: Pass;
  /** The player whom the code names or the caller picked, as a number in `record` and as a seat. */
  readonly player?: number;
  readonly seat?: number;
  /** The code is for picking, and no player has been picked. */
  readonly pick?: true;
  /** The account that is joining, if any. */
  readonly account?: string;
}

// Storing the pass is the deciding write. The code's item only points to the game, and a retry writes it again.
export const invite = /* @__PURE__ */ guarded(routes.invite, GAME_GATE, async (request, services) => {
  const { subject: record, caller, token = "", body } = request;
  const change = changeOf(request);
  const code = deriveCode(caller.secret ?? token, record.id, change.key);
  const { first, number } = positionInSeries(record);
  const made = {
    hash: fingerprintOf(tokenOf(code)),
    from: number,
    until: nowInSeconds(services) + CODE_SECONDS,
    pick: body.pick || undefined,
    madeWith: otherThanStarter(record, caller),
  };
  const { value: guests, replayed } = await changeGuests(services, first, change, (before) =>
    withPass(services, before, { ...made, seat: seatIn(record, body.player) }),
  );
  const pass = passOf(guests, tokenOf(code)) ?? invitationEnded();
  if (!(await saveCode(services, code, pass.until))) throw keyReused();
  return done({ value: { code: code.text, expiresAt: isoTime(pass.until) }, replayed }, 201);
});

export const endInvites = /* @__PURE__ */ guarded(routes.endInvites, GAME_GATE, async (request, services) => {
  const { first } = positionInSeries(request.subject);
  return deleted(await changeGuests(services, first, changeOf(request), withInvitationsEnded));
});

/**
 * Looks up a code as a person typed it, with the player whom they picked, if any. Throws `not-found` unless the
 * invitation is still valid.
 */
export async function openInvitation(
  services: Store,
  asked: { readonly code: string; readonly player?: number },
  account?: string,
): Promise<OpenInvitation> {
  const code = (await loadCode(services, asked.code)) ?? noSuchCode();
  const record = await games.load(services, code.gameId);
  if (!isLive(record))
    throw new Problem("not-found", "The game that this code was for has been deleted. Ask for a new code.");
  const series = positionInSeries(record).first;
  const guests = hasRevokedTokens(record) ? NO_GUESTS : await loadGuests(services, series);
  const pass = passOf(guests, tokenOf(code)) ?? noSuchCode();
  const seat = seatFor(record, pass, asked.player);
  const player = seat === undefined ? undefined : (playerInSeat(games.stateOf(record), seat) ?? noSuchCode());
  if (!pass.pick || seat === undefined)
    return { record, series, guests, token: tokenOf(code), pass, player, seat, pick: pass.pick, account };
  const token = deriveToken(code.salt, [
    "picked",
    code.text,
    account ?? String(seat),
    String(guests.timesFreed ?? 0),
  ]);
  const picked = {
    hash: fingerprintOf(token),
    from: pass.from,
    until: pass.until,
    madeWith: pass.madeWith,
    seat,
    account,
  };
  return { record, series, guests, token, pass, player, seat, picked, account };
}

/**
 * Returns the guests with the invitation's passes kept for good. It checks the pass again, in the version of the guests
 * that the write replaces, so an invitation that is ended at the same moment cannot still be used.
 */
export function withInvitationUsed(
  runtime: Runtime,
  guests: Guests,
  { pass, picked, account }: OpenInvitation,
): Guests {
  const has = ({ hash }: Pass): boolean => guests.passes.some((each) => each.hash === hash);
  if (!has(pass)) noSuchCode();
  const passes = guests.passes.map(
    (each): Pass => (each.hash === pass.hash ? { ...each, joined: true } : each),
  );
  const used = { ...(account ? withInviter(guests, account, pass.madeWith) : guests), passes };
  return picked && !has(picked) ? withPass(runtime, used, { ...picked, joined: true }) : used;
}

// Suppose that a member of staff invites themselves to a game that somebody else started. That must end with their job.
function otherThanStarter(record: GameRecord, { credential }: Caller): Credential | undefined {
  return credential && !isSameCredential(credential, starterOf(record)) ? credential : undefined;
}

function seatFor(record: GameRecord, pass: Pass, player?: number): number | undefined {
  const seat = seatIn(record, player) ?? pass.seat;
  if (pass.seat === undefined || seat === pass.seat) return seat;
  throw new Problem("wrong-token", "This code is for another player. Ask for a code that lets you pick.");
}

function seatIn(record: GameRecord, player?: number): number | undefined {
  return player === undefined ? undefined : allowed(seatOfPlayer(games.stateOf(record), player));
}

/**
 * The same credential, game and idempotency key always derive the same code, so a retry makes no second one.
 */
function deriveCode(credential: string, gameId: string, key: string): Code {
  const text = deriveCodeText(credential, ["code", gameId, key]);
  return { text, gameId, salt: deriveToken(credential, ["salt", gameId, key]) };
}

function tokenOf({ text, salt }: Code): string {
  return deriveToken(salt, ["invited", text]);
}

async function loadCode(services: Store, typed: string): Promise<Code | undefined> {
  const text = codeTextIn(typed);
  const item = text && (await getKnownItem(services, keyOf(text)));
  if (!text || !item || hasExpired(services, numberIn(item, "expires"))) return undefined;
  return { text, gameId: textIn(item, "game"), salt: textIn(item, "salt") };
}

/** Returns false if another invitation that has not expired happens to have the same code. */
function saveCode(services: Store, { text, gameId, salt }: Code, expires: number): Promise<boolean> {
  const item = {
    ...keyOf(text),
    ...formatted(2),
    game: { S: gameId },
    salt: { S: salt },
    expires: numeric(expires),
  };
  return putItem(services, item, {
    ConditionExpression: "attribute_not_exists(pk) OR salt = :salt OR expires <= :now",
    ExpressionAttributeValues: { ":salt": item.salt, ":now": numeric(nowInSeconds(services)) },
  });
}

function keyOf(text: string): ItemKey {
  return itemKey(deriveId(text, ["code"]), "code");
}
