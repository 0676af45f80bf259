// Whose history a league's games go to: a member's regular, and the account that has claimed the member.

import { isCounted } from "./averages.ts";
import { type League, memberOf } from "./league.ts";
import { returningMembers } from "./next-season.ts";
import { standingScores, type TeamScores } from "./scores.ts";

export interface MemberClaim {
  readonly member: number;
  readonly account: string;
}

/** A regular or an account, with the member whose games they get. */
export interface Recipient {
  readonly member: number;
  readonly bowler: string;
  readonly isAccount?: true;
}

/** One game of a team's night, for one recipient. */
export interface MemberGame extends Recipient {
  readonly game: number;
  /** Absent if the member bowled the game on the lanes, and the secretary has entered somebody else or a blind. */
  readonly total?: number;
  /** The total is the one that was bowled on the lanes. */
  readonly onLanes?: boolean;
}

/** Leaves out the claim of a member who has been removed. */
export function recipientsOf(
  { members }: Pick<League, "members">,
  claims: readonly MemberClaim[],
): Recipient[] {
  const accounts = new Map(claims.map(({ member, account }) => [member, account]));
  return members.flatMap(({ number: member, bowlerId }): Recipient[] => {
    const account = accounts.get(member);
    return [
      ...(bowlerId ? [{ member, bowler: bowlerId }] : []),
      ...(account ? [{ member, bowler: account, isAccount: true as const }] : []),
    ];
  });
}

/** Returns the `last` season's claims with their members' numbers in the `next`. */
export function claimsCarriedTo(next: League, last: League, claims: readonly MemberClaim[]): MemberClaim[] {
  return returningMembers(last).flatMap(({ number, name }, index) => {
    const account = claims.find(({ member }) => member === number)?.account;
    // Either roster may have changed since the next season was made, and a claim must never pass to somebody else.
    return account && memberOf(next, index + 1)?.name === name ? { member: index + 1, account } : [];
  });
}

/** Returns the recipients' counted games among a team's scores, and then their games that the secretary struck out. */
export function memberGamesOf(recipients: readonly Recipient[], scores: TeamScores = {}): MemberGame[] {
  const standing = gamesBowledIn(scores);
  const struck = gamesBowledIn({ bowled: scores.bowled })
    .filter(({ member, game }) => !standing.some((each) => each.member === member && each.game === game))
    .map(({ member, game }) => ({ member, game }));
  return [...standing, ...struck].flatMap((game) =>
    recipients.filter(({ member }) => member === game.member).map((recipient) => ({ ...recipient, ...game })),
  );
}

function gamesBowledIn(scores: TeamScores): Omit<MemberGame, "bowler">[] {
  return standingScores(scores).lines.flatMap(({ games }) =>
    games.flatMap((game, index) =>
      isCounted(game) ? { member: game.member, game: index + 1, total: game.total, onLanes: game.onLanes } : [],
    ),
  );
}
