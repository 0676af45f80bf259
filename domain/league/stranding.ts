// Checks that a team's scores always belong to a match: a change to the league must not take the match away,
// and scores cannot be entered for a week in which the team has no match.

import { allow, mapRulings, type Ruling, refuse } from "../ruling.ts";
import { isOpen, type League } from "./league.ts";
import { teamNumbered } from "./roster.ts";
import { pairingOf, weekNumbered } from "./schedule.ts";
import { impossible } from "./scores.ts";

/** A week in which a team has scores, or in which its match has been started on the lanes. */
export interface Commitment {
  readonly week: number;
  readonly team: number;
  /** How many games the team has that week, or will have once its started match is over. */
  readonly games: number;
  /**
   * True if the match has been started on the lanes. Its games record which team is first, so the two teams can
   * no longer swap sides.
   */
  readonly started?: boolean;
}

/**
 * Needs the league before and after a change. Returns `after`, or a refusal if the change would upset any of
 * `commitments`: by changing that week's match, by changing the size of a team, or by leaving a night too few
 * games.
 */
export function judgeScoresStillFit(
  before: League,
  after: League,
  commitments: readonly Commitment[],
): Ruling<League> {
  const kept = mapRulings(commitments, (commitment) => {
    const conflict = conflictWith(commitment, before, after);
    const { week, team, started } = commitment;
    const has = started ? "has been started on the lanes" : "has scores";
    const wayOut = started ? "Delete those games" : "Clear those scores";
    const name = before.teams[team - 1]?.name;
    return conflict
      ? refuse("has-scores", `${name} ${has} in week ${week}, so ${conflict}. ${wayOut} first.`)
      : allow(0);
  });
  return kept.ok ? allow(after) : kept;
}

/**
 * Returns the league if the team has a match in that week, or will have one once the week's position round is
 * fixed. Otherwise returns a refusal.
 */
export function judgeMatchFor(league: League, week: number, team: number): Ruling<League> {
  const scheduled = weekNumbered(league.schedule, week);
  if (!scheduled.ok) return scheduled;
  const entered = teamNumbered(league, team);
  if (!entered.ok) return entered;
  return isOpen(scheduled.value) || pairingOf(league, week, team)
    ? allow(league)
    : impossible(`${entered.value.name} has no match in week ${week}.`);
}

// Returns the rule that the change would break, in words for a refusal, or undefined if it breaks none.
function conflictWith(
  { week, team, games, started }: Commitment,
  before: League,
  after: League,
): string | undefined {
  if (after.rules.teamSize !== before.rules.teamSize) return "the size of a team cannot change";
  if (after.rules.games < Math.min(games, before.rules.games))
    return `a night cannot have fewer than ${games} games`;
  const matchIn = (league: League): string => {
    const teams = pairingOf(league, week, team)?.teams ?? [];
    return (started ? teams : [...teams].sort()).join();
  };
  const keepsWeek = judgeMatchFor(after, week, team).ok || !judgeMatchFor(before, week, team).ok;
  return keepsWeek && matchIn(after) === matchIn(before) ? undefined : "its match cannot change";
}
