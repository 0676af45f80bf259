// The schemas of the leagues' request bodies.

import * as v from "valibot";
import { MAX_LANES } from "../../domain/alley/floor.ts";
import { HIGHEST_SCORE, SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { MAX_PAYMENTS_OF_A_MEMBER } from "../../domain/league/dues.ts";
import {
  BLIND_CONTESTS,
  HANDICAP_METHODS,
  MAX_GAMES_A_NIGHT,
  MAX_MEMBERS,
  MAX_TEAM_SIZE,
  MAX_TEAMS,
  MAX_WEEKS,
  ROUNDINGS,
  TIE_BREAKS,
} from "../../domain/league/league.ts";
import { CLEARABLE } from "../../domain/league/roster.ts";
import { isDay } from "../../domain/league/schedule.ts";
import { LOWEST_HANDICAP } from "../../domain/league/scores.ts";
import { DISPLACING } from "../alleys/contract.ts";
import { SCORE_IN_ANY_GAME } from "../games/limits.ts";
import type { Infer } from "../http/answers.ts";
import {
  FLAG,
  fields,
  ID,
  listOf,
  NAME,
  oneOf,
  optional,
  TEXT,
  twoDecimals,
  wholeNumber,
} from "../http/fields.ts";

const SCORE = SCORE_IN_ANY_GAME;
const TEAM = wholeNumber(1, MAX_TEAMS);
const MEMBER = wholeNumber(1, MAX_MEMBERS);
const WEEK = wholeNumber(1, MAX_WEEKS);
const WEEKS = listOf(WEEK, 0, MAX_WEEKS);
const MAX_CENTS = 100_000_000;
const MINUTES_A_DAY = 24 * 60;
const FROM_WEEK = optional(
  WEEK,
  "The first week of the change. The default is the week after the latest that has come and has a score.",
);
const LEFT = optional(FLAG, "True leaves the league from `fromWeek` on. False is in it from that week on.");
const LANE = wholeNumber(1, MAX_LANES);
const STAKE = v.optional(twoDecimals(0, 100));
const POINTS = v.optional(twoDecimals(0, 1_000_000));
const PINS = wholeNumber(0, 10_000_000);
const DAY = v.pipe(
  TEXT,
  v.trim(),
  v.check(isDay, "Must be a day, such as 2026-09-08."),
  v.metadata({ format: "date" }),
);

export const NewLeagueHandicap = fields({
  by: optional(oneOf(HANDICAP_METHODS), "With difference, the weaker team gets it, and there is no basis."),
  basis: v.optional(SCORE),
  percent: twoDecimals(0, 100),
  max: v.optional(wholeNumber(0, HIGHEST_SCORE * MAX_TEAM_SIZE)),
});

export const NewStakes = fields({ teamGame: STAKE, teamSeries: STAKE, bowlerGame: STAKE, bowlerSeries: STAKE });

export const NewNewcomerRule = fields({
  games: wholeNumber(1, 1000),
  score: SCORE,
  handicap: optional(SCORE, "The default is the league's handicap for an average of `score`."),
});

export const NewDues = fields({
  perNight: v.pipe(wholeNumber(0, MAX_CENTS), v.description("In cents, for each member of a team.")),
  lineage: optional(wholeNumber(0, MAX_CENTS), "The part of it that goes to the alley. The default is 0."),
});

export const NewRules = fields({
  scoring: optional(
    oneOf(SCORING_NAMES),
    "The game. The default is the alley's, or else traditional. A change that leaves it out keeps it, and it cannot change once there are scores.",
  ),
  teamSize: wholeNumber(1, MAX_TEAM_SIZE),
  games: wholeNumber(1, MAX_GAMES_A_NIGHT),
  handicap: v.optional(NewLeagueHandicap),
  enteringAverageGames: optional(
    wholeNumber(0, 1000),
    "An entering average stands until so many games. The default is 1.",
  ),
  blindPenalty: optional(SCORE, "What a blind is below the average. The default is 10."),
  blindPercent: optional(
    twoDecimals(0, 100),
    "In place of `blindPenalty`: the percent that comes off the average.",
  ),
  blindScore: optional(SCORE, "In place of both: the score of every blind."),
  blindHandicap: optional(SCORE, "The handicap of every blind."),
  blindFreeNights: optional(
    wholeNumber(0, MAX_WEEKS),
    "A member's first nights as a blind that have no penalty.",
  ),
  blindAgainstBlind: optional(
    oneOf(BLIND_CONTESTS),
    "With team, the points between two blinds go the way of their teams' game. The default is pins.",
  ),
  rounding: optional(oneOf(ROUNDINGS), "Of averages and handicaps. The default is down."),
  newcomer: v.optional(NewNewcomerRule),
  dues: v.optional(NewDues),
  unknownAverage: optional(SCORE, "For a member who has no average. The default is that of `vacancy`."),
  vacancy: optional(
    SCORE,
    "A vacancy's score and average. The default depends on the game, and is 120 in ten-pin.",
  ),
  legalLineup: optional(
    wholeNumber(0, MAX_TEAM_SIZE),
    "With fewer real scores, a game is forfeit. The default is 1.",
  ),
  earnWithin: optional(SCORE, "Against a forfeit or a bye, how near its average each line must come."),
  points: v.optional(NewStakes),
  tieBreak: v.optional(oneOf(TIE_BREAKS)),
});

export const NewTeamRecord = fields({
  won: POINTS,
  lost: POINTS,
  scratchPins: v.optional(PINS),
  handicapPins: optional(PINS, "Pins with handicap."),
});

export const NewTeam = fields({ name: NAME, carriedIn: v.optional(NewTeamRecord) });

export const JoiningTeam = fields({ ...NewTeam.entries, fromWeek: FROM_WEEK });

export const TeamChanges = fields({
  ...JoiningTeam.entries,
  name: v.optional(NAME),
  left: LEFT,
  order: optional(
    listOf(MEMBER, 0, MAX_MEMBERS),
    "All the team's members, in bowling order from `fromWeek` on.",
  ),
});

export const NewTally = fields({ pins: PINS, games: wholeNumber(0, 100_000) });

export const NewMember = fields({
  name: NAME,
  team: optional(TEAM, "A substitute has none."),
  enteringAverage: v.optional(SCORE),
  basis: optional(SCORE, "In place of the league's."),
  carriedIn: v.optional(NewTally),
  bowlerId: optional(ID, "One of the alley's bowlers. It is never shown."),
});

export const JoiningMember = fields({ ...NewMember.entries, fromWeek: FROM_WEEK });

export const MemberChanges = fields({
  ...JoiningMember.entries,
  name: v.optional(NAME),
  left: LEFT,
  tradeWith: optional(
    MEMBER,
    "Swaps teams and places in the order with this member. It takes only `fromWeek` beside it.",
  ),
  clear: optional(listOf(oneOf(CLEARABLE), 0, CLEARABLE.length), "Fields to take off the member."),
});

export const NewLeague = fields({
  name: NAME,
  rules: NewRules,
  teams: v.optional(listOf(NewTeam, 0, MAX_TEAMS)),
  members: v.optional(listOf(NewMember, 0, MAX_MEMBERS)),
});

export const LeagueChanges = fields({
  name: v.optional(NAME),
  rules: v.optional(NewRules),
  fromWeek: optional(
    WEEK,
    "The first week of the new rules. 1 is the whole season. Without it, they must move no points that have been won.",
  ),
});

export const NextSeason = fields({ name: NAME });

const SEASON_SHAPE = {
  weeks: optional(WEEK, "The number of the season's last week."),
  skipDates: optional(listOf(DAY, 0, MAX_WEEKS), "All the nights off."),
  positionRounds: v.optional(WEEKS),
  splitAfter: optional(WEEKS, "Position rounds after one of these weeks count only the weeks since."),
};

export const SchedulePlan = fields({
  fromWeek: optional(
    WEEK,
    "The first week to draw. Earlier ones stay, and so does any field that is left out. Without it, `firstDate` and `weeks` are required.",
  ),
  firstDate: optional(
    DAY,
    "The season's first date. With `fromWeek`, it may instead be a new date for that week.",
  ),
  firstLane: optional(LANE, "The default is 1."),
  ...SEASON_SHAPE,
});

export const ScheduleChanges = fields({
  ...SEASON_SHAPE,
  time: optional(
    v.pipe(
      TEXT,
      v.trim(),
      v.regex(/^([01]\d|2[0-3]):[0-5]\d$/, "Must be a time on a 24-hour clock, such as 18:30."),
    ),
    "When a night begins, in the alley's time zone, such as 18:30.",
  ),
  minutes: optional(
    wholeNumber(0, MINUTES_A_DAY),
    "For how long a night holds its lanes. 0 removes this and `time`.",
  ),
});

export const NewPairing = fields({ lanes: v.optional(listOf(LANE, 0, 2)), teams: listOf(TEAM, 1, 2) });

export const WeekPlan = fields({
  date: DAY,
  matches: optional(listOf(NewPairing, 0, MAX_TEAMS), "A match of one team is a bye."),
  positionRound: optional(FLAG, "In place of matches."),
});

export const NewGameScore = fields({
  total: v.optional(SCORE),
  blind: v.optional(FLAG),
  vacant: v.optional(FLAG),
  member: optional(MEMBER, "A substitute in mid-series."),
  counted: optional(FLAG, "False keeps it out of the average."),
});

export const NewLineScores = fields({
  member: v.optional(MEMBER),
  average: optional(SCORE, "Overrules the member's."),
  handicap: optional(wholeNumber(LOWEST_HANDICAP, HIGHEST_SCORE), "Overrules the member's."),
  games: v.pipe(
    listOf(NewGameScore, 0, MAX_GAMES_A_NIGHT),
    v.description("The games so far. {} leaves one to the lanes."),
  ),
});

export const NewScores = fields({
  lines: v.pipe(
    listOf(NewLineScores, 0, MAX_TEAM_SIZE),
    v.description("One for each place, or none to clear them."),
  ),
  points: optional(twoDecimals(0, 10_000), "Overrules what the team won."),
  bowledOn: optional(DAY, "For a team that bowls ahead or late. The default is the week's date."),
});

export const NewPayment = fields({
  member: MEMBER,
  cents: wholeNumber(1, MAX_CENTS),
  paidBefore: optional(
    wholeNumber(0, MAX_CENTS * MAX_PAYMENTS_OF_A_MEMBER),
    "The member's `paid` as you saw it. If it has changed, the payment is refused.",
  ),
});

export const NewPlace = fields({
  member: v.optional(MEMBER),
  blind: v.optional(FLAG),
  vacant: v.optional(FLAG),
});

export const NewLineup = fields({
  team: TEAM,
  lines: optional(
    listOf(NewPlace, 0, MAX_TEAM_SIZE),
    "The default is the roster. With none, the team does not bowl.",
  ),
});

export const NewLineups = fields({ lineups: v.optional(listOf(NewLineup, 0, 2)) });

export const MatchStart = fields({
  ...NewLineups.entries,
  displacing: DISPLACING,
});

export type NewLeague = Infer<typeof NewLeague>;
export type LeagueChanges = Infer<typeof LeagueChanges>;
export type NewRules = Infer<typeof NewRules>;
export type NewTeam = Infer<typeof NewTeam>;
export type JoiningTeam = Infer<typeof JoiningTeam>;
export type TeamChanges = Infer<typeof TeamChanges>;
export type NewMember = Infer<typeof NewMember>;
export type JoiningMember = Infer<typeof JoiningMember>;
export type MemberChanges = Infer<typeof MemberChanges>;
export type SchedulePlan = Infer<typeof SchedulePlan>;
export type WeekPlan = Infer<typeof WeekPlan>;
export type NewScores = Infer<typeof NewScores>;
export type NewLineup = Infer<typeof NewLineup>;
export type ScheduleChanges = Infer<typeof ScheduleChanges>;
export type NextSeason = Infer<typeof NextSeason>;
export type NewPayment = Infer<typeof NewPayment>;
