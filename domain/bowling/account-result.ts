// What a game gives to the accounts that play in it. An alley's regular has a result only while the game is over. An
// account's result is its own, so it is read from the game's whole past, and nobody else's change can take it away.

import { type GameLog, type GameState, versionsOf } from "./game.ts";
import { playerInSeat, seatOf } from "./series.ts";
import { type Result, resultOfLine } from "./statistics.ts";
import { scoreOf } from "./total-only.ts";
import { whoseTurn } from "./turn.ts";

/** Another account that finished the same game, with its scratch score. */
export interface Opponent {
  readonly account: string;
  readonly total: number;
}

export interface AccountResult extends Result {
  /** The seat of the player whose result it is. */
  readonly seat?: number;
  /** The game's owner said that this player was somebody else. */
  readonly disputed?: true;
  readonly opponents?: readonly Opponent[];
}

/** How a game turned out for one account that is, or once was, one of its players. */
export interface AccountOutcome extends Pick<GameState, "playedAt" | "playedOn"> {
  readonly account: string;
  /** The version of the game in which the account stopped being a player. Nothing later changes its outcome. */
  readonly leftAt?: number;
  readonly result?: AccountResult;
}

interface Timeline extends GameLog {
  readonly versions: readonly GameState[];
  /** The first version in which the game was over. */
  readonly firstOver: number;
}

/**
 * Returns an outcome for each account that has ever been a player. An account normally gets its result when the
 * game ends. If the game is reopened, the account keeps that result until its player finishes again. If the
 * game `isBeingDeleted` before its end, or somebody else removes the player, the account gets a result provided
 * that its player had finished. An account that gave its player up has none.
 */
export function accountOutcomesOf(log: GameLog, isBeingDeleted = false): AccountOutcome[] {
  const versions = versionsOf(log);
  const over = versions.findIndex((game) => !whoseTurn(game));
  const timeline = { ...log, versions, firstOver: over < 0 ? Infinity : over };
  const lastVersions = new Map<string, number>();
  for (const [version, { players }] of versions.entries())
    for (const { account } of players) if (account) lastVersions.set(account, version);
  const outcomes = [...lastVersions].map(([account, last]) =>
    outcomeOf(timeline, account, last, isBeingDeleted),
  );
  return isBeingDeleted ? outcomes : withOpponents(outcomes);
}

/** `last` is the last version in which the account was a player. */
function outcomeOf(timeline: Timeline, account: string, last: number, isBeingDeleted: boolean): AccountOutcome {
  const { playedAt, playedOn } = timeline.versions[last] ?? {};
  const leaving = timeline.events[last];
  const outcome = { account, playedAt, playedOn, leftAt: leaving && last + 1 };
  const disputed = leaving?.type === "account-changed" ? leaving.disputed : undefined;
  // The account gave its player up, so it has no result. It keeps the result if the owner freed the player, or
  // if an undo or a league's new lineups removed them.
  if (leaving?.type === "account-changed" && !disputed) return outcome;
  const since = leaving || isBeingDeleted ? Math.min(timeline.firstOver, last) : timeline.firstOver;
  const result = latestResult(timeline.versions.slice(since, last + 1), account);
  return { ...outcome, result: result && { ...result, disputed } };
}

/** Needs consecutive versions of a game, in the last of which the account is a player. */
function latestResult(versions: readonly GameState[], account: string): AccountResult | undefined {
  const { players = [], series } = versions.at(-1) ?? {};
  const index = players.findIndex((player) => player.account === account);
  const seat = seatOf(series?.number ?? 1, { number: index + 1, seat: players[index]?.seat });
  for (const game of [...versions].reverse()) {
    const player = game.players[(playerInSeat(game, seat) ?? 0) - 1];
    if (!player) return undefined;
    // A host withdraws somebody who has gone home, which must not take their finished game out of their average.
    const result = resultOfLine(game, { ...player, withdrawn: false });
    if (result) return { ...result, seat };
  }
  return undefined;
}

function withOpponents(outcomes: readonly AccountOutcome[]): AccountOutcome[] {
  const finishers = outcomes.flatMap(({ account, leftAt, result }) =>
    result && !leftAt ? { account, total: scoreOf(result, result.scoring) } : [],
  );
  return outcomes.map((outcome) => {
    const { account, leftAt, result } = outcome;
    const opponents = finishers.filter((other) => other.account !== account);
    return result && !leftAt ? { ...outcome, result: { ...result, opponents } } : outcome;
  });
}

export interface HeadToHead {
  readonly games: number;
  readonly won: number;
  readonly lost: number;
  readonly tied: number;
}

/** Needs one account's results. Returns its record against each other account, by scratch score. */
export function headToHeadOf(results: readonly AccountResult[]): Map<string, HeadToHead> {
  const records = new Map<string, HeadToHead>();
  for (const result of results) {
    const own = scoreOf(result, result.scoring);
    for (const { account, total } of result.opponents ?? []) {
      const record = records.get(account) ?? { games: 0, won: 0, lost: 0, tied: 0 };
      const verdict = own === total ? "tied" : own > total ? "won" : "lost";
      records.set(account, { ...record, games: record.games + 1, [verdict]: record[verdict] + 1 });
    }
  }
  return records;
}
