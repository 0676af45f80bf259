// The schemas of the leagues' responses, with examples. The rules calculate the examples, so they stay correct.

import * as v from "valibot";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { BLIND_CONTESTS, HANDICAP_METHODS, ROUNDINGS, TIE_BREAKS } from "../../domain/league/league.ts";
import { judgeLeague } from "../../domain/league/roster.ts";
import { decideSchedule } from "../../domain/league/schedule.ts";
import { reckonSeason } from "../../domain/league/season.ts";
import { seasonOf, standingsOf } from "../../domain/league/standings.ts";
import {
  about,
  DAY,
  EXAMPLE_TOKENS,
  INTEGER,
  type Infer,
  MOMENT,
  openEnum,
  PROBLEM,
  pageOf,
  shape,
  TRUE,
  VERSION,
} from "../http/answers.ts";
import { allowed } from "../problem.ts";

const POINTS = v.number();
const NUMBERS = v.array(INTEGER);
const MAYBE = v.optional(INTEGER);

export const LeagueHandicap = shape("How a league gives handicap.", {
  by: v.optional(openEnum(HANDICAP_METHODS)),
  basis: MAYBE,
  percent: v.number(),
  max: MAYBE,
});

export const Stakes = shape("What each contest of a match is worth.", {
  teamGame: POINTS,
  teamSeries: POINTS,
  bowlerGame: POINTS,
  bowlerSeries: POINTS,
});

export const NewcomerRule = shape(
  "What a team gets for a member with no entering average, for their first games.",
  {
    games: INTEGER,
    score: INTEGER,
    handicap: MAYBE,
  },
);

export const Dues = shape("What each member of a team pays a night, and the alley's part of that, in cents.", {
  perNight: INTEGER,
  lineage: MAYBE,
});

export const LeagueRules = shape("A league's rules, with the defaults filled in.", {
  scoring: v.optional(about("If it is absent, traditional.", openEnum(SCORING_NAMES))),
  teamSize: INTEGER,
  games: INTEGER,
  handicap: v.optional(LeagueHandicap),
  enteringAverageGames: INTEGER,
  rounding: v.optional(openEnum(ROUNDINGS)),
  blindPenalty: INTEGER,
  blindPercent: v.optional(v.number()),
  blindScore: MAYBE,
  blindHandicap: MAYBE,
  blindFreeNights: MAYBE,
  blindAgainstBlind: v.optional(openEnum(BLIND_CONTESTS)),
  newcomer: v.optional(NewcomerRule),
  unknownAverage: INTEGER,
  vacancy: INTEGER,
  legalLineup: INTEGER,
  earnWithin: MAYBE,
  points: Stakes,
  tieBreak: openEnum(TIE_BREAKS),
  dues: v.optional(Dues),
});

const TO_WEEK = about("The last week to which this applied.", INTEGER);
const JOINED = v.optional(about("Their first week, if that was not week 1.", INTEGER));
const LEFT = v.optional(about("They have left the league.", TRUE));
const EARLIER = "What they had in earlier weeks, oldest first. The other fields have the latest values.";

export const EarlierRules = shape("Rules that have since been changed.", {
  toWeek: TO_WEEK,
  rules: LeagueRules,
});

export const TeamRecord = shape("What a team brought into the season.", {
  won: v.optional(POINTS),
  lost: v.optional(POINTS),
  scratchPins: MAYBE,
  handicapPins: MAYBE,
});

const TEAM_STATUS = {
  left: LEFT,
  order: v.optional(
    about("The bowling order. Skip anybody who is not on the team. Others follow, by number.", NUMBERS),
  ),
};

export const EarlierTeam = shape("A team as it was.", { toWeek: TO_WEEK, ...TEAM_STATUS });

export const Team = shape("A team.", {
  number: INTEGER,
  name: v.string(),
  carriedIn: v.optional(TeamRecord),
  joined: JOINED,
  ...TEAM_STATUS,
  earlier: v.optional(about(EARLIER, v.array(EarlierTeam))),
});

export const Tally = shape("Pins over a number of games.", { pins: INTEGER, games: INTEGER });

const MEMBER_STATUS = { team: v.optional(about("A substitute has none.", INTEGER)), basis: MAYBE, left: LEFT };

export const EarlierMember = shape("A member as they were.", { toWeek: TO_WEEK, ...MEMBER_STATUS });

export const Member = shape("A member of a league. Find one by number, as a removed member leaves a gap.", {
  number: INTEGER,
  name: v.string(),
  enteringAverage: MAYBE,
  joined: JOINED,
  ...MEMBER_STATUS,
  earlier: v.optional(about(EARLIER, v.array(EarlierMember))),
  carriedIn: v.optional(Tally),
  regular: v.optional(about("Their games go to one of the alley's bowlers.", TRUE)),
});

export const Pairing = shape("Who meets, and where. One team alone has a bye.", {
  lanes: NUMBERS,
  teams: NUMBERS,
});

const WEEK = { number: INTEGER, date: DAY, positionRound: v.optional(TRUE) };

export const ScheduledWeek = shape("A week of the schedule.", {
  ...WEEK,
  matches: about("A position round has none until it has a score.", v.array(Pairing)),
});

const LEAGUE = {
  id: about("Anyone who knows it may read the league.", v.string()),
  version: VERSION,
  name: v.string(),
  atAlley: v.optional(about("Its matches start on an alley's lanes.", TRUE)),
  rules: LeagueRules,
  earlierRules: v.optional(
    about("Oldest first. `rules` applies after the last of them.", v.array(EarlierRules)),
  ),
  teams: v.array(Team),
  members: v.array(Member),
  schedule: v.array(ScheduledWeek),
  splitAfter: NUMBERS,
  firstLane: MAYBE,
  skipDates: about("The nights off.", v.array(DAY)),
  time: v.optional(about("When a night begins, such as 18:30.", v.string())),
  minutes: v.optional(about("For how long a night holds its lanes.", INTEGER)),
  nextSeasons: v.optional(
    about(
      "How many next seasons were made with its token, and depend on it. The version does not cover this.",
      INTEGER,
    ),
  ),
};

export const League = shape("A league.", {
  ...LEAGUE,
  tokenEnded: v.optional(about("Only in its alley's list: its token has ended, and it needs a new one.", TRUE)),
});

export const CreatedLeague = shape("A new league, with its token.", {
  ...LEAGUE,
  token: about("The secretary's token. It is given only here.", v.string()),
});

export const LeaguePage = pageOf(League);

export const StaleLeague = shape("A problem, with the league as it is now.", { ...PROBLEM, league: League });

const FLAG = v.optional(v.boolean());

export const GameScore = shape("One game of a line, as it was given. An empty one is a gap.", {
  total: MAYBE,
  blind: FLAG,
  vacant: FLAG,
  member: MAYBE,
  counted: FLAG,
});

export const LineScores = shape("A line, as it was given.", {
  member: MAYBE,
  average: MAYBE,
  handicap: MAYBE,
  games: v.array(GameScore),
});

export const Scores = shape("A team's scores, as they were given.", {
  lines: v.array(LineScores),
  points: v.optional(POINTS),
  bowledOn: v.optional(DAY),
});

export const TeamScores = shape("One team's scores in one week, from the secretary and from the lanes.", {
  week: INTEGER,
  team: INTEGER,
  version: INTEGER,
  entered: v.optional(Scores),
  bowled: v.optional(Scores),
});

export const TeamScoresPage = pageOf(TeamScores);

const ENTERING = v.optional(about("The average is their entering one.", TRUE));

const LINE_GAME = {
  member: MAYBE,
  average: INTEGER,
  handicap: INTEGER,
  total: v.optional(about("Without handicap. A gap has none.", INTEGER)),
  teamTotal: v.optional(about("For a newcomer: the pins that the team gets in place of `total`.", INTEGER)),
  entering: ENTERING,
  provisional: v.optional(
    about("They have no average yet. It comes from tonight's games, and changes with each.", TRUE),
  ),
  blind: v.optional(TRUE),
  vacant: v.optional(TRUE),
  counted: v.optional(about("False if it is kept out of the average.", v.boolean())),
  gameId: v.optional(about("The game in which it was bowled ball by ball.", v.string())),
};

export const LineGame = shape("One game of one line.", LINE_GAME);

export const MatchLine = shape("A place in a team's lineup.", { points: POINTS, games: v.array(LineGame) });

export const TeamGame = shape("A team's pins in one game.", {
  scratch: INTEGER,
  withHandicap: INTEGER,
  points: v.optional(about("The team's own, once the game counts.", POINTS)),
  forfeit: v.optional(TRUE),
  unfinished: v.optional(about("A line lacks it, so it has no pins yet.", TRUE)),
});

export const MatchSide = shape("One team's night.", {
  team: INTEGER,
  version: about("Of its scores, for If-Match. 0 before any.", INTEGER),
  bowledOn: v.optional(about("If its scores have a day of their own.", DAY)),
  points: about("All that the team and its lines won.", POINTS),
  lost: POINTS,
  seriesPoints: v.optional(about("The team's own, once the series counts.", POINTS)),
  games: about("As far as the last game that every line has.", v.array(TeamGame)),
  lines: v.array(MatchLine),
  entered: v.optional(Scores),
  bowled: v.optional(Scores),
});

export const Place = shape("A place in a lineup.", { member: MAYBE, blind: FLAG, vacant: FLAG });

export const Lineup = shape("A lineup that was given for games that had not begun.", {
  team: INTEGER,
  revision: INTEGER,
  lines: v.array(Place),
});

export const Match = shape("A match.", {
  lanes: NUMBERS,
  teams: v.array(MatchSide),
  gameId: v.optional(about("Its first game, once it has been started.", v.string())),
  lineups: v.optional(v.array(Lineup)),
  lineupsVersion: about("For If-Match when changing its lineups. 0 before any.", INTEGER),
});

export const Roster = shape("A team's members in one week, in bowling order.", {
  team: INTEGER,
  members: NUMBERS,
});

export const Week = shape("A week's matches.", {
  ...WEEK,
  leagueVersion: about("The league's version, for If-Match when changing the week.", INTEGER),
  rosters: v.array(Roster),
  matches: v.array(Match),
});

export const StaleWeek = shape("A problem, with the week as it is now.", { ...PROBLEM, week: Week });

const HIGHS = {
  highGame: MAYBE,
  highSeries: MAYBE,
  highGameWithHandicap: MAYBE,
  highSeriesWithHandicap: MAYBE,
};

export const TeamStanding = shape("A team in its place.", {
  place: INTEGER,
  team: INTEGER,
  name: v.string(),
  left: LEFT,
  won: POINTS,
  lost: POINTS,
  scratchPins: INTEGER,
  handicapPins: about("Pins with handicap.", INTEGER),
  ...HIGHS,
});

const MEMBER_STANDING = {
  member: INTEGER,
  name: v.string(),
  team: v.optional(about("A substitute has none, and nor has a member who has left.", INTEGER)),
  left: LEFT,
  games: INTEGER,
  pins: INTEGER,
  average: about("What they would take into the next week.", INTEGER),
  handicap: INTEGER,
  entering: ENTERING,
  unrated: v.optional(about("They have no average yet, so it is the league's unknownAverage.", TRUE)),
  ...HIGHS,
};

export const MemberStanding = shape("A member's figures.", MEMBER_STANDING);

export const Standings = shape("The standings over some weeks.", {
  week: v.optional(about("The last of them that has come and has a score.", INTEGER)),
  teams: v.array(TeamStanding),
  members: v.array(MemberStanding),
});

export const MemberGame = shape("One of a member's games.", { game: INTEGER, ...LINE_GAME });

export const MemberNight = shape("What a member had for one team in one week.", {
  week: INTEGER,
  date: DAY,
  team: INTEGER,
  games: v.array(MemberGame),
});

export const MemberRecord = shape("A member's season.", { ...MEMBER_STANDING, nights: v.array(MemberNight) });

export const Payment = shape("Money that a member has paid.", {
  id: v.string(),
  member: INTEGER,
  cents: INTEGER,
  paidAt: MOMENT,
});

export const StalePayment = shape("A problem: the member's payments have changed.", PROBLEM);

export const PaymentPage = pageOf(Payment);

export const MemberDues = shape("A member's dues, in cents. They are behind by `owed` less `paid`.", {
  member: INTEGER,
  owed: about("All that they have been charged.", INTEGER),
  paid: INTEGER,
});

export const Treasury = shape("A league's money, in cents.", {
  weeks: about("The weeks that were charged.", NUMBERS),
  members: v.array(MemberDues),
  lineage: about("What the league owes the alley.", INTEGER),
  prizeFund: about("The dues less the lineage, whether or not the dues have been paid.", INTEGER),
});

export type Payment = Infer<typeof Payment>;
export type Treasury = Infer<typeof Treasury>;
export type TeamScores = Infer<typeof TeamScores>;
export type League = Infer<typeof League>;
export type Member = Infer<typeof Member>;
export type Week = Infer<typeof Week>;
export type Match = Infer<typeof Match>;
export type MatchSide = Infer<typeof MatchSide>;
export type LineGame = Infer<typeof LineGame>;
export type Standings = Infer<typeof Standings>;
export type MemberRecord = Infer<typeof MemberRecord>;

const FOUNDING = {
  name: "Tuesday Singles",
  rules: { teamSize: 1, games: 3, handicap: { basis: 220, percent: 90 } },
  teams: [{ name: "Splitters" }, { name: "Turkeys" }],
  members: [
    { name: "Jennifer", team: 1, enteringAverage: 172 },
    { name: "Austin", team: 2 },
  ],
};
const PLAN = { firstDate: "2026-09-08", weeks: 1 };
const SINGLES = {
  id: "7b1d4c3e8a6f0b215f0c2a9e",
  version: 1,
  ...allowed(decideSchedule(allowed(judgeLeague(FOUNDING)), PLAN)),
};
const SCORES = { lines: [{ member: 1, games: [{ total: 177 }, { blind: true }] }] };
const SEASON = reckonSeason(SINGLES, (_, team) => (team === 1 ? { entered: SCORES } : undefined));

const PAYMENT = { id: "00014c3e8a6f0b215f0c2a9e", member: 1, cents: 1500, paidAt: "2026-09-08T23:10:00.000Z" };

export const EXAMPLES = {
  NewLeague: FOUNDING,
  CreatedLeague: { ...SINGLES, token: EXAMPLE_TOKENS.token },
  League: SINGLES,
  LeaguePage: { items: [SINGLES] },
  LeagueChanges: { name: "Tuesday Night Singles" },
  NextSeason: { name: "Tuesday Singles 2027" },
  JoiningTeam: { name: "Pin Pals", fromWeek: 5 },
  TeamChanges: { carriedIn: { won: 12, lost: 4 } },
  JoiningMember: { name: "Mei", enteringAverage: 154 },
  MemberChanges: { enteringAverage: 160, clear: ["team"] },
  SchedulePlan: PLAN,
  ScheduleChanges: { skipDates: ["2026-12-22"], time: "18:30", minutes: 150 },
  WeekPlan: { date: PLAN.firstDate, matches: [{ lanes: [1, 2], teams: [1, 2] }] },
  NewScores: SCORES,
  TeamScoresPage: { items: [{ week: 1, team: 1, version: 1, entered: SCORES }] },
  NewPayment: { member: 1, cents: 1500 },
  Payment: PAYMENT,
  PaymentPage: { items: [PAYMENT] },
  Treasury: {
    weeks: [1],
    members: [1, 2].map((member) => ({ member, owed: 1500, paid: member === 1 ? 1500 : 0 })),
    lineage: 1800,
    prizeFund: 1200,
  },
  NewLineups: { lineups: [{ team: 2, lines: [{ member: 2, blind: true }] }] },
  MatchStart: { lineups: [{ team: 2, lines: [{ member: 2, blind: true }] }] },
  Week: {
    ...SEASON[0],
    leagueVersion: SINGLES.version,
    rosters: [1, 2].map((team) => ({ team, members: [team] })),
    matches: SEASON[0]?.matches.map(({ lanes, teams }) => ({
      lanes,
      lineupsVersion: 0,
      teams: teams.map((side) => ({ ...side, version: side.lines.length })),
    })),
  },
  Standings: standingsOf(SINGLES, SEASON),
  MemberRecord: SINGLES.members.map((member) => seasonOf(SINGLES, SEASON, member))[0],
};
