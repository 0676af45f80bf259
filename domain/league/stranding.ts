// Checks that a team's scores always belong to a match: a change to the league must not take the match away,
// and scores cannot be entered for a week in which the team has no match.

import { scoringOf } from "../bowling/scoring.ts";
import { allow, mapRulings, type Ruling, refuse } from "../ruling.ts";
import { isOpen, type League, type Team } from "./league.ts";
import { isTeamIn, rulesIn } from "./past.ts";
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
  /** The day on which the team bowled, if the secretary gave one. */
  readonly bowledOn?: string;
}

/**
 * Needs the league before and after a change. Returns `after`, or a refusal if the change would upset any of
 * `commitments`: by changing that week's match, by changing the game or the size of a team, or by leaving a night too few
 * games.
 */
export function judgeScoresStillFit(
  before: League,
  after: League,
  commitments: readonly Commitment[],
): Ruling<League> {
  const kept = mapRulings(commitments, (commitment) => {
    const conflict =
      conflictWithRules(commitment, before, after) ?? conflictWithMatch(commitment, before, after, commitments);
    const { week, team, started } = commitment;
    const has = started ? "has been started on the lanes" : "has scores";
    const name = before.teams[team - 1]?.name;
    return conflict ? refuse("has-scores", `${name} ${has} in week ${week}, so ${conflict}`) : allow(0);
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
  return (isOpen(scheduled.value) && isTeamIn(entered.value, week)) || pairingOf(league, week, team)
    ? allow(league)
    : impossible(`${entered.value.name} has no match in week ${week}.`);
}

/** Returns the weeks that were bowled on their own date, by any team. A night off does not move those. */
export function weeksBowledOnTheDay({ schedule }: League, commitments: readonly Commitment[]): number[] {
  return schedule
    .filter(({ number, date }) =>
      commitments.some(({ week, bowledOn = date }) => week === number && bowledOn === date),
    )
    .map(({ number }) => number);
}

// Returns the end of a refusal's sentence, or undefined if the new rules fit the commitment.
function conflictWithRules({ week, games }: Commitment, before: League, after: League): string | undefined {
  const was = rulesIn(before, week);
  const is = rulesIn(after, week);
  const wayOut = "Make the change from a later week.";
  if (scoringOf(is) !== scoringOf(was))
    return "the league cannot change to another game. Clear the scores and delete any started match first, or start a new league.";
  if (is.teamSize !== was.teamSize) return `the size of a team cannot change in that week. ${wayOut}`;
  if (is.games < Math.min(games, was.games))
    return `that night cannot have fewer than ${games} games. ${wayOut}`;
  return undefined;
}

function conflictWithMatch(
  commitment: Commitment,
  before: League,
  after: League,
  commitments: readonly Commitment[],
): string | undefined {
  const { week, team, started } = commitment;
  const matchIn = (league: League): string => {
    const teams = pairingOf(league, week, team)?.teams ?? [];
    return (started ? teams : [...teams].sort()).join();
  };
  const keepsWeek = judgeMatchFor(after, week, team).ok || !judgeMatchFor(before, week, team).ok;
  if (keepsWeek && matchIn(after) === matchIn(before)) return undefined;
  if (pairingOf(after, week, team) && mayChangeOpponent(commitment, before, after, commitments))
    return undefined;
  return "its match cannot change. Its date can, and so can the matches of later weeks.";
}

// A team's scores have decided nothing while its opponent has none. So a team that bowled ahead can be drawn against
// somebody else, and one whose opponent leaves the league can have a bye, until that opponent is brought back.
function mayChangeOpponent(
  { week, team, started, bowledOn }: Commitment,
  before: League,
  after: League,
  commitments: readonly Commitment[],
): boolean {
  const opponent = opponentOf(before, week, team);
  if (started || commitments.some((each) => each.week === week && each.team === opponent?.number)) return false;
  const date = before.schedule.find(({ number }) => number === week)?.date ?? "";
  const leavesOrReturns = ({ number }: Team): boolean =>
    isTeamIn(before.teams[number - 1], week) !== isTeamIn(after.teams[number - 1], week);
  const opponents = [opponent, opponentOf(after, week, team)].filter((each) => each !== undefined);
  return opponents.some(leavesOrReturns) || (bowledOn !== undefined && bowledOn < date);
}

function opponentOf(league: League, week: number, team: number): Team | undefined {
  return league.teams[(pairingOf(league, week, team)?.teams.find((each) => each !== team) ?? 0) - 1];
}
