// A league's payments, and the endpoints that take and delete them and read the treasury. Each member's payments are
// one small item, so that taking one costs the same in the season's last week as in its first.

import {
  decidePayment,
  type Payment as StoredPayment,
  totalPaid,
  treasuryOf,
} from "../../domain/league/dues.ts";
import { memberNumbered } from "../../domain/league/roster.ts";
import { weekNumbered } from "../../domain/league/schedule.ts";
import { guarded } from "../http/endpoint.ts";
import { slicePage } from "../http/paging.ts";
import { created, deleted, json } from "../http/replies.ts";
import { creationOf } from "../http/request.ts";
import { isId } from "../ids.ts";
import { type Change, internalChange, keyReused, sinceDeleted } from "../keeper/changes.ts";
import {
  changeLedger,
  deflated,
  type LedgerItem,
  ledgerIn,
  loadLedger,
  unsavedLedger,
} from "../keeper/ledger.ts";
import { addChild } from "../owners/owner.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { formatted, textIn } from "../table/attributes.ts";
import { deleteItem } from "../table/dynamo.ts";
import { itemKey } from "../table/keys.ts";
import { type KeyRange, queryAll } from "../table/query.ts";
import type { Payment } from "./answers.ts";
import * as routes from "./contract.ts";
import { LEAGUE_GATE, loadActiveLeague, noSuchLeague } from "./league.ts";
import type { NewPayment } from "./requests.ts";
import { loadScores, scoredNights } from "./scores.ts";
import { todayAnywhere } from "./season.ts";

type Payments = readonly StoredPayment[];

const PREFIX = "paid#";

const PACKING = /* @__PURE__ */ deflated<Payments>();

// A payment's id begins with its member's number in this many hex digits, which says which item has the payment.
const MEMBER_DIGITS = 4;

// No member has this number. Its item has no payments, only the league's latest idempotency keys for them.
const EVERYBODY = 0;

export const addPayment = /* @__PURE__ */ guarded(routes.addPayment, LEAGUE_GATE, async (request, services) => {
  const { subject, body } = request;
  const { member, cents } = body;
  allowed(memberNumbered(subject.league, member));
  const creation = creationOf(request);
  const id = member.toString(16).padStart(MEMBER_DIGITS, "0") + creation.credentials.id.slice(MEMBER_DIGITS);
  const before = await loadPayments(services, subject.id, member);
  const earlier = before.find((payment) => payment.id === id);
  const payment =
    earlier ??
    (await storePayment(services, subject.id, body, creation, { id, cents, at: services.now() }, before));
  if (payment.deleted) throw sinceDeleted();
  if (payment.cents !== cents) throw keyReused();
  return created(
    { value: shown(payment, member), replayed: earlier !== undefined },
    `/v1/leagues/${subject.id}/payments`,
  );
});

export const deletePayment = /* @__PURE__ */ guarded(
  routes.deletePayment,
  LEAGUE_GATE,
  async ({ subject, params }, services) => {
    const { paymentId: id } = params;
    const member = Number.parseInt(id.slice(0, MEMBER_DIGITS), 16);
    const payment =
      isId(id) && (await loadPayments(services, subject.id, member)).find((each) => each.id === id);
    if (!payment) throw new Problem("not-found", "This league has no payment with this id.");
    await changePayments(services, subject.id, member, internalChange("delete", id), (payments) =>
      payments.map((each) => (each.id === id ? { ...each, deleted: true } : each)),
    );
    return deleted({ replayed: false });
  },
);

export const listPayments = /* @__PURE__ */ guarded(
  routes.listPayments,
  LEAGUE_GATE,
  async (request, services) => {
    const { subject, params, query } = request;
    const { number } = allowed(memberNumbered(subject.league, params.number));
    const payments = (await loadPayments(services, subject.id, number)).map((payment, index) => ({
      payment,
      index,
    }));
    const list = { partition: subject.id, prefix: PREFIX + number };
    const kept = payments.filter(({ payment }) => !payment.deleted);
    const { items, next } = slicePage(kept, ({ index }) => String(index).padStart(3, "0"), list, query);
    return json({ items: items.map(({ payment }) => shown(payment, number)), next });
  },
);

export const getTreasury = /* @__PURE__ */ guarded(
  routes.getTreasury,
  LEAGUE_GATE,
  async (request, services) => {
    const { id, league } = request.subject;
    const { tonight } = request.query;
    if (tonight) allowed(weekNumbered(league.schedule, tonight));
    const [scores, items] = await Promise.all([loadScores(services, id), queryAll(services, paymentsOf(id))]);
    const byKey = new Map(items.map((item) => [textIn(item, "sk"), ledgerIn(item, PACKING).state]));
    const scored = scoredNights(scores);
    const paid = (member: number): Payments => byKey.get(PREFIX + member) ?? [];
    return json(treasuryOf(league, { scored, paymentsOf: paid, today: todayAnywhere(services), tonight }));
  },
);

/** Loads deleted payments too. */
export async function loadPayments(services: Store, league: string, member: number): Promise<Payments> {
  return (await paymentsItem(services, league, member).load()).state;
}

export function paymentsOf(league: string): KeyRange {
  return { partition: league, prefix: PREFIX };
}

// Returns the payment as it is stored, which is another request's if a retry overtook this one.
async function storePayment(
  services: Store,
  league: string,
  { member, paidBefore }: NewPayment,
  change: Change,
  payment: StoredPayment,
  before: Payments,
): Promise<StoredPayment> {
  const isSame = ({ id }: StoredPayment): boolean => id === payment.id;
  const decide = (payments: Payments): Payments => {
    if (payments.some(isSame)) return payments;
    const paid = totalPaid(payments);
    if ((paidBefore ?? paid) === paid) return allowed(decidePayment(payments, payment));
    throw new Problem(
      "stale-version",
      `This member has now paid ${paid} cents. Look at the treasury, and send again if you still mean to.`,
    );
  };
  // The payment is tried first, so that a refused one writes nothing.
  decide(before);
  // This refuses a key that was used for another member, which that member's item alone could not notice.
  await changePayments(services, league, EVERYBODY, change, (none) => none);
  const stored = await changePayments(services, league, member, change, decide);
  return stored.find(isSame) ?? payment;
}

async function changePayments(
  services: Store,
  league: string,
  member: number,
  change: Change,
  decide: (payments: Payments) => Payments,
): Promise<Payments> {
  const item = paymentsItem(services, league, member);
  let payments: Payments = [];
  const owner = await addChild({
    write: async () => {
      ({ value: payments } = await changeLedger(services, item, change, decide));
    },
    loadOwner: () => loadActiveLeague(services, league),
    undo: () => deleteItem(services, item.key),
  });
  if (!owner) throw noSuchLeague();
  return payments;
}

/** A member's item keeps only its last idempotency key, because a retry is recognised by its payment's id. */
export function paymentsItem(services: Store, league: string, member: number): LedgerItem<Payments> {
  const key = itemKey(league, PREFIX + member);
  return {
    key,
    packing: PACKING,
    recentKeys: member === EVERYBODY ? undefined : 1,
    load: async () => (await loadLedger(services, key, PACKING)) ?? unsavedLedger([]),
    attributesOf: () => formatted(3),
  };
}

function shown({ id, cents, at }: StoredPayment, member: number): Payment {
  return { id, member, cents, paidAt: new Date(at).toISOString() };
}
