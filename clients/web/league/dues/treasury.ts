// The league's treasury as the Dues tab has it: reading it, and taking and deleting payments.

import { useState } from "preact/hooks";
import type { LeagueTicket, Payment, Treasury } from "../../../client/index.ts";
import { secretKey } from "../../../client/keys.ts";
import { allItems } from "../../../client/pages.ts";
import { type Query, useCache } from "../../shared/cache.tsx";
import { hasStatus } from "../../shared/controls/attempt.tsx";
import { useOpenedLeague } from "../secretary/opened-league.ts";

export type MemberDues = Treasury["members"][number];

export interface Till {
  /** Fails, and records nothing, if another device has taken or deleted a payment of theirs since `dues` was read. */
  readonly take: (dues: MemberDues, cents: number) => Promise<Payment>;
  readonly remove: (payment: Payment) => Promise<void>;
}

/** `tonight` is a week to charge as well, although it has no scores yet. */
export function treasuryQuery(ticket: LeagueTicket, tonight?: number): Query<Treasury> {
  return {
    key: ["treasury", ticket.id, "totals", tonight],
    read: (client) => client.leagues.getTreasury(ticket, { tonight }),
  };
}

export function paymentsQuery(ticket: LeagueTicket, member: number): Query<Payment[]> {
  return {
    key: ["treasury", ticket.id, "payments", member],
    read: ({ leagues }) => allItems((cursor) => leagues.listPayments(ticket, member, { cursor })),
  };
}

/** Each action resolves once the figures on the screen have been read again. */
export function useTill(): Till {
  const { client, ticket } = useOpenedLeague();
  const cache = useCache();
  const refresh = () => cache.refresh(["treasury", ticket.id]);
  // A payment that got no answer keeps its idempotency key, so pressing again cannot record it twice.
  const [unanswered] = useState(() => new Map<string, string | undefined>());
  const explain = async (failure: unknown): Promise<never> => {
    if (!hasStatus(failure, 412)) throw failure;
    await refresh();
    throw new Error(
      "Another device has just changed their payments, so this was not recorded. Check what they owe now.",
    );
  };
  const take = async ({ member, paid: paidBefore }: MemberDues, cents: number) => {
    const which = `${member} ${paidBefore} ${cents}`;
    if (!unanswered.has(which)) unanswered.set(which, secretKey());
    const options = { key: unanswered.get(which) };
    const payment = await client.leagues
      .addPayment(ticket, { member, cents, paidBefore }, options)
      .catch(explain);
    unanswered.delete(which);
    await refresh();
    return payment;
  };
  return { take, remove: ({ id }) => client.leagues.deletePayment(ticket, id).then(refresh) };
}

/** Such as "15.00". It has no currency sign, as a league does not say which currency it uses. */
export function money(cents: number): string {
  return (cents / 100).toLocaleString(undefined, { minimumFractionDigits: 2 });
}

/** "Owes 15.00", "15.00 ahead" or "Paid up". */
export function balanceInWords({ owed, paid }: Pick<MemberDues, "owed" | "paid">): string {
  if (owed === paid) return "Paid up";
  return owed > paid ? `Owes ${money(owed - paid)}` : `${money(paid - owed)} ahead`;
}

/** Such as "Weeks 1–5, 8". */
export function weeksInWords({ weeks }: Treasury): string {
  const firsts = weeks.filter((week) => !weeks.includes(week - 1));
  const lasts = weeks.filter((week) => !weeks.includes(week + 1));
  const runs = firsts.map((first, index) => (first === lasts[index] ? first : `${first}–${lasts[index]}`));
  return weeks.length === 0 ? "No weeks yet" : `${weeks.length === 1 ? "Week" : "Weeks"} ${runs.join(", ")}`;
}
