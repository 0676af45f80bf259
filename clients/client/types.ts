// The types of the API's request and response bodies. They are derived from the service's schemas, but only
// types are imported, so the client loads no schema at run time.

import type { PushOfAlley } from "../../functions/alleys/answers.ts";
import type { PushOfGame } from "../../functions/games/answers.ts";
import type { StatusPush } from "../../functions/live/answers.ts";

export type {
  Account,
  Changes,
  CreatedAccount,
  Evening,
  JoinedGame,
  MyEntry,
  MyGame,
  MyResult,
  MyStats,
  Opponent,
} from "../../functions/accounts/answers.ts";
export type {
  AccountChanges,
  Join,
  MyGameChanges,
  MyPlayer,
  NewMyGame,
  ResultsQuery,
  SeriesQuery,
  StatsQuery,
} from "../../functions/accounts/contract.ts";
export type {
  Alley,
  AlleyGame,
  Board,
  BoardLane,
  GamePage,
  Lane,
  LogEntry,
} from "../../functions/alleys/answers.ts";
export type {
  AlleyChanges,
  AlleyPlayer,
  GamesQuery,
  NewAlley,
  NewAlleyGame,
  Placement,
} from "../../functions/alleys/contract.ts";
export type { Booking, WaitingEntry } from "../../functions/bookings/answers.ts";
export type {
  BookingChanges,
  BookingsQuery,
  NewBooking,
  NewWaitingEntry,
} from "../../functions/bookings/contract.ts";
export type { Bowler, BowlerResult, Stats } from "../../functions/bowlers/answers.ts";
export type { BowlerStatsQuery, Period } from "../../functions/bowlers/period.ts";
export type { CslamGame } from "../../functions/cslam/answers.ts";
export type { NewCslamGame } from "../../functions/cslam/contract.ts";
export type { PinfallEvent } from "../../functions/events/answers.ts";
export type { Game, GameEvent, Invitation, Links, Series } from "../../functions/games/answers.ts";
export type {
  BallsToScore,
  GameChanges,
  NewGame,
  NewInvitation,
  NextGame,
} from "../../functions/games/requests.ts";
export type { Page, Stored, Tokens } from "../../functions/http/answers.ts";
export type { PageQuery } from "../../functions/http/fields.ts";
export type { Import, KnownGame, Night } from "../../functions/imports/answers.ts";
export type {
  KnownGamesQuery,
  KnownNightsQuery,
  KnownResultsQuery,
  NewImport,
  NewNight,
} from "../../functions/imports/contract.ts";
export type {
  League,
  LineGame,
  Match,
  MatchSide,
  Member,
  MemberRecord,
  Payment,
  Standings,
  TeamScores,
  Treasury,
  Week,
} from "../../functions/leagues/answers.ts";
export type { Weeks } from "../../functions/leagues/contract.ts";
export type { LeagueClaims, MyLeague } from "../../functions/leagues/member-answers.ts";
export type {
  JoiningMember,
  JoiningTeam,
  LeagueChanges,
  MemberChanges,
  NewLeague,
  NewLineup,
  NewMember,
  NewPayment,
  NewRules,
  NewScores,
  NewTeam,
  NextSeason,
  ScheduleChanges,
  SchedulePlan,
  TeamChanges,
  WeekPlan,
} from "../../functions/leagues/requests.ts";
export type { Lineage } from "../../functions/lineage/answers.ts";
export type { LineageDays } from "../../functions/lineage/contract.ts";
export type { FeedsBalls, HeldBall, HeldBalls } from "../../functions/pinsetters/answers.ts";
export type { HeldReport, LaneBowl, Settlement } from "../../functions/pinsetters/contract.ts";
export type { FieldError, ProblemBody, ProblemCode } from "../../functions/problem.ts";
export type { CreatedStaffMember, Dependents, StaffMember } from "../../functions/staff/answers.ts";
export type { NewStaffMember } from "../../functions/staff/contract.ts";

/** A message from the WebSocket. Its `type` field says what kind of message it is. */
export type Push = PushOfGame | PushOfAlley | StatusPush;
