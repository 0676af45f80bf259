// A league as a host of games: its secretary controls a match's games, which take their lineups from it, give
// their totals to it, and close a day after the match's last ball.

import { scoreboardOf } from "../../domain/bowling/scoreboard.ts";
import { closingTime, type TimedLog } from "../../domain/league/closing.ts";
import { MATCH_CLOSED } from "../../domain/league/fixture.ts";
import { isFinished } from "../../domain/league/lane-scores.ts";
import { alleyOf } from "../alleys/alley.ts";
import type { HostRules, HostSteps } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { gamesAfter, gamesBefore, positionInSeries } from "../games/series.ts";
import { isSeriesUnderADayOld, starterAttributesOfNext, starterOf } from "../games/starter.ts";
import type { GameRecord } from "../keeper/record.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { HAS_TOTALS, PENDING } from "../table/keys.ts";
import { hasExpired } from "../time.ts";
import { endOfToken, loadActiveLeague, loadLeague, secretaryOf } from "./league.ts";
import { applyLineups, reserveMatch, withMatchLineups } from "./match-games.ts";
import { matchAttribute, matchOf } from "./matches.ts";
import { recordTotals } from "./totals.ts";

export const LEAGUE_RULES: HostRules = {
  identify: async (services, game, token) => {
    const match = matchOf(game);
    const record = match && (await loadActiveLeague(services, match.league));
    const secretary = record && (await secretaryOf(services, record, token));
    return secretary && { ...secretary, role: "owner", isOrganiser: true };
  },
  endOf: async (services, game, { serial, league }) => {
    // A match from an earlier release does not say who started it. Without an alley, only its league's token can have.
    const id = league ?? (alleyOf(game) ? undefined : matchOf(game)?.league);
    if (id === undefined) return undefined;
    const record = await loadLeague(services, id);
    return record ? endOfToken(services, record, serial) : 0;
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
  attributesOfNext: (_services, previous, setup) => ({
    ...matchAttribute(setup),
    ...((matchOf(previous) ?? starterOf(previous).league) && starterAttributesOfNext(previous)),
  }),
  accept: async (services, game) => positionInSeries(game).number > 1 || reserveMatch(services, game),
  catchUp: (services, game) => applyLineups(services, matchOf(game)),
  afterChange: recordTotals,
  afterDeletion: recordTotals,
  afterUndoing: recordTotals,
};

/** Refuses a change to a match's game once the match has closed. A match that is under a day old costs no read. */
async function requireMatchOpen(services: Store, record: GameRecord): Promise<void> {
  if (!matchOf(record) || isSeriesUnderADayOld(services, record)) return;
  const others = await Promise.all([gamesBefore(services, record), gamesAfter(services, record)]);
  const logs = [record, ...others.flat()].filter(matchOf).map(timedLogOf);
  if (hasExpired(services, closingTime(logs))) throw new Problem("wrong-token", MATCH_CLOSED);
}

function timedLogOf(record: GameRecord): TimedLog {
  const times = record.entries.map(({ at }) => at);
  return games.fromEvents(record, (setup, events) => ({ setup, events, times }));
}
