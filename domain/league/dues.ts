// A league's money, in cents: the dues that its members owe, what they have paid, the lineage and the prize fund.

import { allow, type Ruling, refuse } from "../ruling.ts";
import { sumOf } from "../sum.ts";
import { type Dues, isOpen, type League, type ScheduledWeek } from "./league.ts";
import { isUnderWay } from "./nights.ts";
import { membersIn, rulesIn, teamsIn } from "./past.ts";
import type { Commitment } from "./stranding.ts";

/** Two for each week of the longest season, with some to spare for those that are deleted. */
export const MAX_PAYMENTS_OF_A_MEMBER = 150;

export interface Payment {
  readonly id: string;
  readonly cents: number;
  /** When it was taken, in epoch milliseconds. */
  readonly at: number;
  /** A deleted payment keeps its id, so that a late retry of the request that made it cannot bring it back. */
  readonly deleted?: true;
}

export interface MemberDues {
  readonly member: number;
  /** All that the member has been charged. They are behind by `owed` less `paid`. */
  readonly owed: number;
  readonly paid: number;
}

export interface Treasury {
  /** The numbers of the weeks that were charged. */
  readonly weeks: readonly number[];
  readonly members: readonly MemberDues[];
  /** What the league owes the alley. */
  readonly lineage: number;
  /** The dues less the lineage, whether or not the dues have been paid. */
  readonly prizeFund: number;
}

export interface Books {
  /** Which teams have scores in which weeks. */
  readonly scored: readonly Pick<Commitment, "week" | "team" | "bowledOn">[];
  readonly paymentsOf: (member: number) => readonly Payment[];
  readonly today: string;
  /** A week to charge even if it has no scores yet, as dues are collected before the bowling. */
  readonly tonight?: number;
}

/**
 * Returns the league's treasury. A week that has scores is charged at its own rate, to everybody who was then on a team
 * that has a match, present or not. Substitutes pay nothing.
 */
export function treasuryOf(league: League, books: Books): Treasury {
  const charges = league.schedule.flatMap((week) => chargesFor(league, week, books));
  const owed = new Map<number, number>();
  for (const { member, perNight } of charges) owed.set(member, (owed.get(member) ?? 0) + perNight);
  const lineage = sumOf(charges.map((charge) => charge.lineage));
  return {
    weeks: [...new Set(charges.map(({ week }) => week))],
    members: league.members.map(({ number: member }) => ({
      member,
      owed: owed.get(member) ?? 0,
      paid: totalPaid(books.paymentsOf(member)),
    })),
    lineage,
    prizeFund: sumOf([...owed.values()]) - lineage,
  };
}

/** Needs one member's payments. Returns them with one more, or a refusal if the member has too many. */
export function decidePayment(payments: readonly Payment[], payment: Payment): Ruling<readonly Payment[]> {
  if (payments.length < MAX_PAYMENTS_OF_A_MEMBER) return allow([...payments, payment]);
  return refuse(
    "too-many-changes",
    `A member can have ${MAX_PAYMENTS_OF_A_MEMBER} payments in a season, counting deleted ones.`,
  );
}

/** Returns the sum of the payments that have not been deleted. */
export function totalPaid(payments: readonly Payment[]): number {
  return sumOf(payments.map(({ cents, deleted }) => (deleted ? 0 : cents)));
}

function chargesFor(
  league: League,
  week: ScheduledWeek,
  books: Books,
): (Required<Dues> & { week: number; member: number })[] {
  const { perNight = 0, lineage = 0 } = rulesIn(league, week.number).dues ?? {};
  const teams = teamsCharged(league, week, books);
  const payers = membersIn(league, week.number).filter(({ team = 0 }) => teams.includes(team));
  return payers.map(({ number }) => ({ week: week.number, member: number, perNight, lineage }));
}

// If one team has bowled ahead for a week that is still to come, the other teams do not owe for that week yet.
function teamsCharged(league: League, week: ScheduledWeek, { scored, today, tonight }: Books): number[] {
  const { number, matches } = week;
  const nights = scored.filter((night) => night.week === number);
  const hasBeenBowled = isUnderWay(
    week,
    nights.map(({ bowledOn }) => bowledOn),
    today,
  );
  if (!hasBeenBowled && number !== tonight) return nights.map(({ team }) => team);
  return isOpen(week)
    ? teamsIn(league, number).map((team) => team.number)
    : matches.flatMap(({ teams }) => teams);
}
