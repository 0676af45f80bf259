// A league as a host of games: its secretary controls a match's games, which take their lineups from it, give
// their totals to it, and close a day after the match ends.

import { evolve, startGame } from "../../domain/bowling/game.ts";
import { scoreboardOf } from "../../domain/bowling/scoreboard.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import { isFinished, MATCH_CLOSED } from "../../domain/league/fixture.ts";
import type { HostRules, HostSteps } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { gamesAfter, positionInSeries } from "../games/series.ts";
import type { GameRecord } from "../keeper/record.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { HAS_TOTALS, PENDING } from "../table/keys.ts";
import { daysFromNow } from "../time.ts";
import { isSecretary, loadLeague } from "./league.ts";
import { applyLineups, reserveMatch, withMatchLineups } from "./match-games.ts";
import { matchAttribute, matchOf } from "./matches.ts";
import { recordTotals } from "./totals.ts";

export const LEAGUE_RULES: HostRules = {
  identify: async (services, game, token) => {
    const match = matchOf(game);
    const isOrganiser = match && isSecretary(await loadLeague(services, match.league), token);
    return isOrganiser ? { role: "owner", isOrganiser } : undefined;
  },
  requireOpen: requireMatchOpen,
  // Until a player has finished, a ball gives the league nothing to do. The flag is never removed after that:
  // if the player's line is reopened, the stream must still be invoked, to withdraw the total.
  attributesOnChange: (state) =>
    state.league && scoreboardOf(state).players.some(isFinished) ? HAS_TOTALS : {},
  attributesOnDeletion: (game) => (matchOf(game) ? PENDING : {}),
};

export const LEAGUE_STEPS: HostSteps = {
  setUpNext: withMatchLineups,
  attributesOfNext: (_services, _previous, setup) => matchAttribute(setup),
  accept: async (services, game) => positionInSeries(game).number > 1 || reserveMatch(services, game),
  catchUp: (services, game) => applyLineups(services, matchOf(game)),
  afterChange: recordTotals,
  afterDeletion: recordTotals,
  afterUndoing: recordTotals,
};

/** Refuses a change to a match's game once the match has been over for a day. A newer game costs no read. */
async function requireMatchOpen(services: Store, record: GameRecord): Promise<void> {
  const dayAgo = daysFromNow(services, -1);
  if (!matchOf(record) || (record.entries[0]?.at ?? 0) > dayAgo) return;
  const last = (await gamesAfter(services, record)).filter(matchOf).at(-1) ?? record;
  if ((firstFinished(last) ?? Infinity) > dayAgo) return;
  throw new Problem("wrong-token", MATCH_CLOSED);
}

// Returns when the game was first over, in epoch seconds. The latest time would not do: a secretary who reopens
// an old game to correct it would open it to everybody.
function firstFinished(record: GameRecord): number | undefined {
  return games.fromEvents(record, (setup, events) => {
    let game = startGame(setup);
    for (const [version, entry] of record.entries.entries()) {
      const event = events[version - 1];
      if (event) game = evolve(game, event);
      if (!whoseTurn(game)) return entry.at;
    }
    return undefined;
  });
}
