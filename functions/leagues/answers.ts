// The schemas of the leagues' responses, with examples. The rules calculate the examples, so they stay correct.

import * as v from "valibot";
import { HANDICAP_METHODS, TIE_BREAKS } from "../../domain/league/league.ts";
import { judgeLeague } from "../../domain/league/roster.ts";
import { decideSchedule } from "../../domain/league/schedule.ts";
import { reckonSeason } from "../../domain/league/season.ts";
import { seasonOf, standingsOf } from "../../domain/league/standings.ts";
import {
  about,
  EXAMPLE_TOKENS,
  INTEGER,
  type Infer,
  openEnum,
  PROBLEM,
  pageOf,
  shape,
  TRUE,
} from "../http/answers.ts";
import { allowed } from "../problem.ts";

const DAY = v.pipe(v.string(), v.metadata({ format: "date" }));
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

export const LeagueRules = shape("A league's rules, with the defaults filled in.", {
  teamSize: INTEGER,
  games: INTEGER,
  handicap: v.optional(LeagueHandicap),
  enteringAverageGames: INTEGER,
  blindPenalty: INTEGER,
  unknownAverage: INTEGER,
  vacancy: INTEGER,
  legalLineup: INTEGER,
  earnWithin: MAYBE,
  points: Stakes,
  tieBreak: openEnum(TIE_BREAKS),
});

export const TeamRecord = shape("What a team brought into the season.", {
  won: v.optional(POINTS),
  lost: v.optional(POINTS),
  scratchPins: MAYBE,
  handicapPins: MAYBE,
});

export const Team = shape("A team.", { number: INTEGER, name: v.string(), carriedIn: v.optional(TeamRecord) });

export const Tally = shape("Pins over a number of games.", { pins: INTEGER, games: INTEGER });

export const Member = shape("A member of a league.", {
  number: INTEGER,
  name: v.string(),
  team: v.optional(about("A substitute has none.", INTEGER)),
  enteringAverage: MAYBE,
  basis: MAYBE,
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
  name: v.string(),
  atAlley: v.optional(about("Its matches start on an alley's lanes.", TRUE)),
  rules: LeagueRules,
  teams: v.array(Team),
  members: v.array(Member),
  schedule: v.array(ScheduledWeek),
  splitAfter: NUMBERS,
  firstLane: MAYBE,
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
});

const LINE_GAME = {
  member: MAYBE,
  average: INTEGER,
  handicap: INTEGER,
  total: v.optional(about("Without handicap. A gap has none.", INTEGER)),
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
});

export const Week = shape("A week's matches.", { ...WEEK, matches: v.array(Match) });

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
  won: POINTS,
  lost: POINTS,
  scratchPins: INTEGER,
  handicapPins: about("Pins with handicap.", INTEGER),
  ...HIGHS,
});

const MEMBER_STANDING = {
  member: INTEGER,
  name: v.string(),
  team: MAYBE,
  games: INTEGER,
  pins: INTEGER,
  average: about("What they would take into the next week.", INTEGER),
  handicap: INTEGER,
  unrated: v.optional(about("They have no average yet, so it is the league's unknownAverage.", TRUE)),
  ...HIGHS,
};

export const MemberStanding = shape("A member's figures.", MEMBER_STANDING);

export const Standings = shape("The standings over some weeks.", {
  week: v.optional(about("The last of them that has a score.", INTEGER)),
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
  ...allowed(decideSchedule(allowed(judgeLeague(FOUNDING)), PLAN)),
};
const SCORES = { lines: [{ member: 1, games: [{ total: 177 }, { blind: true }] }] };
const SEASON = reckonSeason(SINGLES, (_, team) => (team === 1 ? { entered: SCORES } : undefined));

export const EXAMPLES = {
  NewLeague: FOUNDING,
  CreatedLeague: { ...SINGLES, token: EXAMPLE_TOKENS.token },
  League: SINGLES,
  LeaguePage: { items: [SINGLES] },
  LeagueChanges: { name: "Tuesday Night Singles" },
  NewTeam: { name: "Pin Pals" },
  TeamChanges: { carriedIn: { won: 12, lost: 4 } },
  NewMember: { name: "Mei", enteringAverage: 154 },
  MemberChanges: { enteringAverage: 160, clear: ["team"] },
  SchedulePlan: PLAN,
  WeekPlan: { date: PLAN.firstDate, matches: [{ lanes: [1, 2], teams: [1, 2] }] },
  NewScores: SCORES,
  NewLineups: { lineups: [{ team: 2, lines: [{ member: 2, blind: true }] }] },
  MatchStart: { lineups: [{ team: 2, lines: [{ member: 2, blind: true }] }] },
  Week: {
    ...SEASON[0],
    matches: SEASON[0]?.matches.map(({ lanes, teams }) => ({
      lanes,
      teams: teams.map((side) => ({ ...side, version: side.lines.length })),
    })),
  },
  Standings: standingsOf(SINGLES, SEASON),
  MemberRecord: SINGLES.members.map((member) => seasonOf(SINGLES, SEASON, member))[0],
};
