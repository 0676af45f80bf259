// The codes with which an account claims a league's member. A code ends with the credential that made it.

import { memberOf } from "../../domain/league/league.ts";
import type { Credential } from "../access/permissions.ts";
import { endAtAlley } from "../alleys/alley.ts";
import { CODE_SECONDS, codeTextIn, deriveCodeText, invitationEnded, noSuchCode } from "../games/codes.ts";
import { deriveId } from "../ids.ts";
import { type Change, type ChangeResult, createOnce } from "../keeper/changes.ts";
import type { Store } from "../services.ts";
import { formatted, getKnownItem, numberIn, numeric, textIn, unlessDamaged } from "../table/attributes.ts";
import { putItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey } from "../table/keys.ts";
import { daysFromNow, hasExpired, nowInSeconds } from "../time.ts";
import { type ActiveLeague, endOfToken, loadActiveLeague } from "./league.ts";

const MEMBER_CODE = "member-code";

export interface MemberInvitation {
  readonly league: string;
  readonly member: number;
  readonly madeWith: Credential;
}

interface StoredCode extends MemberInvitation {
  /** When the code stops working, in epoch seconds. */
  readonly until: number;
  /** The digest of the request that made it, by which a retry is recognised. */
  readonly request: number;
}

/** The same token, league and idempotency key always give the same code, so a retry makes no second one. */
export async function makeCode(
  services: Store,
  token: string,
  change: Change,
  invitation: MemberInvitation,
): Promise<ChangeResult<{ readonly code: string; readonly until: number }>> {
  const code = deriveCodeText(token, [MEMBER_CODE, invitation.league, change.key]);
  const { value, replayed } = await createOnce<StoredCode>(change, {
    load: () => loadCode(services, code),
    make: () => ({
      ...invitation,
      until: nowInSeconds(services) + CODE_SECONDS,
      request: change.stamp.request,
    }),
    save: (stored) => saveCode(services, code, stored),
    requestOf: ({ request }) => request,
  });
  if (hasExpired(services, value.until)) invitationEnded();
  return { value: { code, until: value.until }, replayed };
}

/** Looks up a code as a person typed it. Throws `not-found` unless it still works. */
export async function openCode(
  services: Store,
  typed: string,
): Promise<{ readonly record: ActiveLeague; readonly member: number }> {
  const text = codeTextIn(typed);
  const code = text === undefined ? undefined : await loadCode(services, text);
  if (!code || hasExpired(services, code.until)) noSuchCode();
  const record = (await loadActiveLeague(services, code.league)) ?? noSuchCode();
  const { serial, league } = code.madeWith;
  const end = await (league
    ? endOfToken(services, record, serial)
    : endAtAlley(services, record.alley ?? "", serial));
  if (end !== undefined || !memberOf(record.league, code.member)) noSuchCode();
  return { record, member: code.member };
}

async function loadCode(services: Store, text: string): Promise<StoredCode | undefined> {
  const item = await getKnownItem(services, keyOf(text));
  if (!item || hasExpired(services, numberIn(item, "expires"))) return undefined;
  return unlessDamaged(() => JSON.parse(textIn(item, "invitation")) as StoredCode);
}

// The item outlasts its code, so that a late retry does not bring the code back to life.
function saveCode(services: Store, text: string, stored: StoredCode): Promise<boolean> {
  const item = {
    ...keyOf(text),
    ...formatted(2),
    invitation: { S: JSON.stringify(stored) },
    expires: numeric(daysFromNow(services, 1)),
  };
  return putItem(services, item, {
    ConditionExpression: "attribute_not_exists(pk) OR expires <= :now",
    ExpressionAttributeValues: { ":now": numeric(nowInSeconds(services)) },
  });
}

function keyOf(text: string): ItemKey {
  return itemKey(deriveId(text, [MEMBER_CODE]), MEMBER_CODE);
}
