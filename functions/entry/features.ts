// Joins the features to each other: the hosts of games, the stream's consumers and the WebSocket's topics.

import { CLAIMS_FOLLOW_UP } from "../accounts/claims.ts";
import { ACCOUNT_RULES, ACCOUNT_STEPS } from "../accounts/host.ts";
import { accountSweep } from "../accounts/sweep.ts";
import { AGENDA } from "../alleys/agenda.ts";
import { ALLEY_RULES, ALLEY_STEPS } from "../alleys/host.ts";
import { LANELESS } from "../alleys/laneless.ts";
import { FLOOR_FOLLOW_UP } from "../alleys/placing.ts";
import { SETTINGS_FOLLOW_UP } from "../alleys/settings.ts";
import { alleySweep } from "../alleys/sweep.ts";
import { WAITING_LIST } from "../alleys/waiting-list.ts";
import {
  ALLEY_PUSHES,
  BOARD_TOPIC,
  FLOOR_AUDIENCE,
  FLOOR_PUSHES,
  LANE_TOPIC,
  listPushes,
} from "../alleys/watching.ts";
import { RESULTS_FOLLOW_UP } from "../bowlers/history.ts";
import { type Enqueue, queueingEvents } from "../events/raising.ts";
import { FINISH_RULES, FINISH_STEPS } from "../games/finishes.ts";
import type { HostRules, HostServices, HostSteps } from "../games/hosts.ts";
import { GAME_FOLLOW_UP } from "../games/settling.ts";
import { GAME_TOPIC, gamePushes } from "../games/watching.ts";
import { NIGHT_FOLLOW_UP } from "../imports/night.ts";
import { IMPORT_SWEEP_TASKS, IMPORT_UNDOING } from "../imports/undo.ts";
import { SCORES_FOLLOW_UP } from "../leagues/entries.ts";
import { LEAGUE_RULES, LEAGUE_STEPS } from "../leagues/host.ts";
import { HOLDS_FOLLOW_UP } from "../leagues/lane-holds.ts";
import { MATCH_EVENTS } from "../leagues/match-events.ts";
import { LINEUPS_FOLLOW_UP } from "../leagues/match-games.ts";
import { MEMBER_RESULTS } from "../leagues/member-results.ts";
import { LEAGUE_FOLLOW_UP, sweepLeaguesOfAccount, sweepLeaguesOfAlley } from "../leagues/sweep.ts";
import { LINEAGE_RULES, LINEAGE_STEPS } from "../lineage/host.ts";
import { sweepLineage } from "../lineage/shifts.ts";
import { type SocketHandler, socketLambda } from "../live/socket.ts";
import type { LiveServices } from "../live/watchers.ts";
import { HELD_BALLS_FOLLOW_UP, sweepHeldBalls } from "../pinsetters/held-balls.ts";
import type { Services } from "../services.ts";
import { type StreamHandler, streamLambda } from "../table/stream.ts";

const HOST_RULES: readonly HostRules[] = [ALLEY_RULES, ACCOUNT_RULES, LEAGUE_RULES, LINEAGE_RULES];

// The league comes first because it can refuse a match's game, which an alley or an account must then not list.
const HOST_STEPS: readonly HostSteps[] = [
  LEAGUE_STEPS,
  ALLEY_STEPS,
  ACCOUNT_STEPS,
  LINEAGE_STEPS,
  FINISH_STEPS,
];

export function hostRulesFor({ raisesEvents }: Services): readonly HostRules[] {
  return raisesEvents ? [...HOST_RULES, FINISH_RULES] : HOST_RULES;
}

export function withHosts<Given extends Services>(services: Given): Given & HostServices {
  return { ...services, hostRules: hostRulesFor(services), hostSteps: HOST_STEPS };
}

/** Does all the work that follows a write, except pushes. Without `enqueue`, events that are raised wait in the table. */
export function followUpLambda(services: Services, enqueue?: Enqueue): StreamHandler {
  const consumers = [
    RESULTS_FOLLOW_UP,
    GAME_FOLLOW_UP,
    FLOOR_FOLLOW_UP,
    SETTINGS_FOLLOW_UP,
    HELD_BALLS_FOLLOW_UP,
    alleySweep([sweepLineage, sweepHeldBalls, sweepLeaguesOfAlley, ...IMPORT_SWEEP_TASKS]),
    accountSweep([sweepLeaguesOfAccount, ...IMPORT_SWEEP_TASKS]),
    NIGHT_FOLLOW_UP,
    IMPORT_UNDOING,
    CLAIMS_FOLLOW_UP,
    HOLDS_FOLLOW_UP,
    LEAGUE_FOLLOW_UP,
    SCORES_FOLLOW_UP,
    LINEUPS_FOLLOW_UP,
    ...MEMBER_RESULTS,
    MATCH_EVENTS,
    ...(enqueue ? [queueingEvents(enqueue)] : []),
  ];
  return streamLambda(consumers, withHosts(services));
}

export function pushLambda(services: LiveServices): StreamHandler {
  return streamLambda(
    [gamePushes([FLOOR_AUDIENCE]), FLOOR_PUSHES, ALLEY_PUSHES, listPushes([LANELESS, AGENDA, WAITING_LIST])],
    services,
  );
}

export function watchLambda(services: LiveServices): SocketHandler {
  return socketLambda({ game: GAME_TOPIC, lane: LANE_TOPIC, board: BOARD_TOPIC }, services);
}
