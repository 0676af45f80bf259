// `pinfall/domain`: the rules that an app may call. Every later release must keep all that is exported here.

export { averageOf, type HandicapRule, handicapFor } from "./bowling/average.ts";
export type { Ball, Outcome } from "./bowling/ball.ts";
export type { Bowl } from "./bowling/bowl.ts";
export { whoIsAway } from "./bowling/coming-back.ts";
export { decideCorrection, decideTakeBack } from "./bowling/correction.ts";
export { FRAMES } from "./bowling/frame.ts";
export { type Line, readRolls } from "./bowling/line.ts";
export { type MarkedBall, readNotation, writeFrame } from "./bowling/notation.ts";
export { previewBowls, previewChange, previewNext } from "./bowling/preview.ts";
export { decideEnd, decideLatecomer, decidePlayerChange } from "./bowling/roster.ts";
export { type LaneTurn, type PlayerCard, type Scoreboard, wasEndedEarly } from "./bowling/scoreboard.ts";
export { type Scorecard, type ScoredFrame, scoreLine } from "./bowling/scorecard.ts";
export { SCORINGS, type ScoringName } from "./bowling/scoring.ts";
export {
  type Latecomer,
  MAX_GAMES,
  type Series,
  type SeriesBoard,
  type SeriesPlayer,
  seatOf,
  seriesOf,
  withGame,
} from "./bowling/series.ts";
export type { Side } from "./bowling/sides.ts";
export { isSplit } from "./bowling/split.ts";
export { type Statistics, statisticsOfGames, statisticsOfResults } from "./bowling/statistics.ts";
export type { Fixture } from "./bowling/teams.ts";
export { judgeTotal } from "./bowling/total-only.ts";
export { PINS } from "./bowling/variants/ten-pin.ts";
export type { Random } from "./chance.ts";
export {
  COMBINATIONS,
  type Combination,
  compareHands,
  countFaces,
  DICE,
  type Dice,
  type Hand,
  handOf,
  judgeDice,
  rollDice,
} from "./cslam/hand.ts";
export { blindScore, earnsPoints } from "./league/absences.ts";
export { averageForWeek, bowlerHandicap, teamHandicap } from "./league/averages.ts";
export { type RunningTeam, runningTotals } from "./league/fixture.ts";
export { isForfeit } from "./league/forfeit.ts";
export type { League, LeagueRules, NewRules, ScheduledWeek, Tally } from "./league/league.ts";
export { type MatchSide, reckonMatch } from "./league/match.ts";
export { winningsOf } from "./league/points.ts";
export { judgeLeague, type NewLeague } from "./league/roster.ts";
export { decideSchedule, decideWeek, type SchedulePlan } from "./league/schedule.ts";
export { judgeScores, type Scores, standingScores, type TeamScores } from "./league/scores.ts";
export { type ReckonedWeek, reckonSeason, reckonWeek } from "./league/season.ts";
export { csvStandings, type Standings, standingsOf } from "./league/standings.ts";
export { judgeName, MAX_PLAYERS } from "./names.ts";
export type { Refusal, RefusalCode, Ruling } from "./ruling.ts";
