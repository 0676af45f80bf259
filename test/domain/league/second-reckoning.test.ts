// On random leagues, the domain agrees with a second, naive implementation, every point is either won or lost, and no
// change alters the weeks before it.

import fc from "fast-check";
import { expect, test } from "vitest";
import { rosterOf, rulesIn, teamsIn } from "../../../domain/league/past.ts";
import {
  decideLeagueChange,
  decideMemberChange,
  decideNewMember,
  decideNewTeam,
  decideTeamChange,
  judgeLeague,
} from "../../../domain/league/roster.ts";
import { decideSchedule, decideWeek } from "../../../domain/league/schedule.ts";
import { judgeScores } from "../../../domain/league/scores.ts";
import { reckonSeason } from "../../../domain/league/season.ts";
import { standingsOf } from "../../../domain/league/standings.ts";
import { naiveLeague } from "../../harness/naive-league.ts";
import { diceFrom, randomLeague, rulesFrom } from "../../harness/random-league.ts";
import { given } from "../../harness/rulings.ts";

const RUNS = { numRuns: 400 };

function reckoned(input, to) {
  const scheduled = input.weeks.reduce(
    (league, { number, ...plan }) => given(decideWeek(league, number, plan)),
    given(judgeLeague(input)),
  );
  const league = input.changes.reduce(
    (before, { member, ...change }) =>
      given(member ? decideMemberChange(before, member, change) : decideLeagueChange(before, change)),
    { ...scheduled, splitAfter: input.splitAfter },
  );
  const scoresOf = (week, team) => {
    const scores = input.scores.find((each) => each.week === week && each.team === team);
    return scores && { entered: given(judgeScores(league, scores)) };
  };
  return { league, scoresOf, weeks: reckonSeason(league, scoresOf, to) };
}

const exact = (points) => Number(points.toFixed(3));
const figuresOf = (game) =>
  game?.total === undefined ? null : [game.member, game.average, game.handicap, game.total];
const pinsOf = (game) => (!game || game.unfinished ? null : [game.scratch, game.withHandicap]);

function sheetOf({ team, points, lost, games, lines }, count) {
  const eachOf = (all, read) => Array.from({ length: count }, (_, game) => read(all[game]));
  return {
    team,
    points,
    lost,
    games: eachOf(games, pinsOf),
    lines: lines.map((line) => ({ points: line.points, games: eachOf(line.games, figuresOf) })),
  };
}

function rowOf({ highs: { scratch, withHandicap }, ...row }) {
  return {
    ...row,
    highGame: scratch.game ?? undefined,
    highSeries: scratch.series ?? undefined,
    highGameWithHandicap: withHandicap.game ?? undefined,
    highSeriesWithHandicap: withHandicap.series ?? undefined,
  };
}

test("every week has the naive reckoning's pairings, averages, handicaps, pins and points", () => {
  const agrees = (input) => {
    const { games } = input.rules;
    const second = naiveLeague(input);
    for (const { number, matches } of reckoned(input).weeks) {
      const naive = second.week(number);
      expect(matches.map(({ teams }) => teams.map((side) => sheetOf(side, games)))).toEqual(
        naive.map((sides) => sides.map((side) => sheetOf(side, games))),
      );
    }
  };
  fc.assert(fc.property(randomLeague, agrees), RUNS);
});

test("the standings of any stretch of weeks are the naive reckoning's", () => {
  const week = (min) => fc.option(fc.integer({ min, max: 7 }), { nil: undefined, freq: 2 });
  const agrees = (input, from, to) => {
    const { league, weeks } = reckoned(input, to);
    const { teams, members } = naiveLeague(input).standings(from, to);
    expect(standingsOf(league, weeks, from, { to })).toMatchObject({
      teams: teams.map(rowOf),
      members: members.map(rowOf),
    });
  };
  fc.assert(fc.property(randomLeague, week(1), week(0), agrees), RUNS);
});

test("the points at stake are all won or lost, and what one team wins the other loses", () => {
  const addsUp = (input) => {
    const { league, weeks } = reckoned({
      ...input,
      scores: input.scores.map(({ points, ...scores }) => scores),
    });
    for (const { teams, number } of weeks.flatMap(({ number, matches }) =>
      matches.map((match) => ({ number, ...match })),
    )) {
      const { teamSize, games, points } = rulesIn(league, number);
      const isWhole = (_, game) => teams.every((side) => pinsOf(side.games[game]));
      const counting = Array.from({ length: games }).filter(isWhole).length;
      const series = counting === games ? points.teamSeries + teamSize * points.bowlerSeries : 0;
      const atStake = exact(counting * (points.teamGame + teamSize * points.bowlerGame) + series);
      for (const side of teams) expect(exact(side.points + side.lost)).toBe(atStake);
      const won = exact(teams.reduce((sum, side) => sum + side.points, 0));
      const isContested = teams.length === 2 && !teams.some((side) => side.games.some((game) => game.forfeit));
      if (isContested) expect(won).toBe(atStake);
      else expect(won).toBeLessThanOrEqual(atStake);
    }
  };
  fc.assert(fc.property(randomLeague, addsUp), RUNS);
});

// Each takes the league, the week from which to change it, and dice.
const CHANGES = {
  "new rules": (league, fromWeek, dice) =>
    decideLeagueChange(league, { fromWeek, rules: rulesFrom(dice, league.rules) }),
  "a move": (league, fromWeek, { between }) =>
    decideMemberChange(league, between(1, 6), { fromWeek, team: between(1, league.teams.length) }),
  "a member becomes a substitute": (league, fromWeek, { between }) =>
    decideMemberChange(league, between(1, 6), { fromWeek, clear: ["team", "basis"] }),
  "a new basis": (league, fromWeek, { between }) =>
    decideMemberChange(league, between(1, 6), { fromWeek, basis: 140 }),
  "a member leaves or comes back": (league, fromWeek, { between, pick }) =>
    decideMemberChange(league, between(1, 6), { fromWeek, left: pick(true, true, false) }),
  "a trade": (league, fromWeek, { between }) =>
    decideMemberChange(league, 1, { fromWeek, tradeWith: between(2, 6) }),
  "a new member": (league, fromWeek) => decideNewMember(league, { name: "New", team: 1, fromWeek }),
  "a new team": (league, fromWeek) => decideNewTeam(league, { name: "New", fromWeek }),
  "a team leaves or comes back": (league, fromWeek, { between, pick }) =>
    decideTeamChange(league, between(1, league.teams.length), { fromWeek, left: pick(true, true, false) }),
  "a new order": (league, fromWeek, { shuffled }) =>
    decideTeamChange(league, 1, {
      fromWeek,
      order: shuffled(rosterOf(league, 1, fromWeek).map(({ number }) => number)),
    }),
  "a new draw": (league, fromWeek) => decideSchedule(league, { fromWeek, splitAfter: [], positionRounds: [] }),
};

test("no change that takes effect from a week alters the results, rosters or standings of a week before it", () => {
  const made = new Set();
  const pastStays = (input, fromWeek, names, dice) => {
    const { league, scoresOf } = reckoned(input);
    // The service refuses a change that takes a match from a team that has bowled it, so later weeks have no scores.
    const pastScores = (week, team) => (week < fromWeek ? scoresOf(week, team) : undefined);
    const pastOf = (each) =>
      Array.from({ length: fromWeek - 1 }, (_, index) => {
        const weeks = reckonSeason(each, pastScores, index + 1);
        const rosters = teamsIn(each, index + 1).map(({ number }) =>
          rosterOf(each, number, index + 1).map(({ name }) => name),
        );
        return { weeks, rosters, standings: standingsOf(each, weeks, undefined, { to: index + 1 }) };
      });
    const changed = names.reduce((before, name) => {
      const ruling = CHANGES[name](before, fromWeek + dice.pick(0, 0, 1), dice);
      if (ruling.ok) made.add(name);
      return ruling.ok ? ruling.value : before;
    }, league);
    // An open position round is shown on the league's lowest lanes, which a new draw gives to a league that had none.
    const withoutLanes = (past) => JSON.stringify(past, (key, value) => (key === "lanes" ? undefined : value));
    expect(withoutLanes(pastOf(changed))).toBe(withoutLanes(pastOf(league)));
  };
  const names = fc.array(fc.constantFrom(...Object.keys(CHANGES)), { minLength: 1, maxLength: 4 });
  const dice = fc.integer({ min: 1, max: 1_000_000 }).map(diceFrom);
  fc.assert(fc.property(randomLeague, fc.integer({ min: 2, max: 7 }), names, dice, pastStays), {
    numRuns: 150,
  });
  expect([...made].sort()).toEqual(Object.keys(CHANGES).sort());
});

const forfeits = (side) => side.games.filter((game) => game.forfeit).length;
const lineGames = (side) => side.lines.flatMap((line) => line.games);
const teamHandicapIn = (side, game) =>
  side.games[game].withHandicap -
  side.lines.reduce(
    (pins, { games }) => pins + (games[game].teamTotal ?? games[game].total) + games[game].handicap,
    0,
  );
const isWhole = (side, game = 0) => side?.games[game]?.points !== undefined && !side.games[game].forfeit;

const RARE_NIGHTS = {
  "a tied game": (us, them) => isWhole(us) && us.games[0].withHandicap === them?.games[0].withHandicap,
  "a tied series": (us, them, { points }) =>
    them && points.teamSeries > 0 && us.seriesPoints === points.teamSeries / 2,
  "both teams forfeit": (us, them) => us.games[0]?.forfeit && them?.games[0]?.forfeit,
  "some games forfeited": (us, _, { games }) =>
    us.seriesPoints >= 0 && forfeits(us) > 0 && forfeits(us) < games,
  "a series won despite a forfeit": (us, them) => them && forfeits(us) > 0 && us.seriesPoints > 0,
  "a series earned against forfeits": (us, them, { games, earnWithin }) =>
    earnWithin >= 0 && them && forfeits(them) === games && us.seriesPoints > 0,
  "a game not earned against a forfeit": (us, them, { points }) =>
    points.teamGame > 0 && isWhole(us) && them?.games[0]?.forfeit && us.games[0].points === 0,
  "a bye not earned": (us, them, { points }) =>
    !them && points.teamGame > 0 && isWhole(us) && !us.games[0].points,
  "a bye earned to the pin": (us, them, { earnWithin }) =>
    !them &&
    isWhole(us) &&
    us.games[0].scratch === us.lines.reduce((sum, { games }) => sum + games[0].average - earnWithin, 0),
  "a forfeit on a bye": (us, them) => !them && forfeits(us) > 0,
  "a blind or a vacancy wins its line": (us) =>
    us.lines.some(({ points, games }) => points > 0 && games.every((game) => game.blind || game.vacant)),
  "a blind of 0": (us) => lineGames(us).some((game) => game.blind && game.total === 0 && game.average > 0),
  "a substitute in mid-series": (us) =>
    us.lines.some(({ games }) => games[1]?.member !== games[0]?.member && games[1]?.member > 0),
  "a game that is not counted": (us) => lineGames(us).some((game) => game.counted === false),
  "a negative handicap": (us) => lineGames(us).some((game) => game.handicap < 0),
  "a bowler's handicap at its cap": (us, _, { handicap }) =>
    handicap?.max > 0 && lineGames(us).some((game) => game.handicap === handicap.max),
  "a team's handicap at its cap": (us, _, { handicap }) =>
    handicap?.max > 0 && isWhole(us) && teamHandicapIn(us, 0) === handicap.max,
  "a team that bowled ahead": (us, them) => us.games.length > them?.games.length,
  "a gap before a whole game": (us) => us.games.some((game) => game.unfinished),
  "a newcomer's last fixed score in mid-series": (us) =>
    us.lines.some(
      ({ games }) => games[0]?.teamTotal && games[1]?.total >= 0 && !games[1].blind && !games[1].teamTotal,
    ),
  "a blind against a blind goes with the team": (us, them, { blindAgainstBlind, points }) =>
    blindAgainstBlind === "team" &&
    points.bowlerGame > 0 &&
    isWhole(us) &&
    isWhole(them) &&
    us.lines.some(({ games }, place) => games[0].blind && them.lines[place].games[0].blind),
  "a blind with no penalty": (us, _, { blindFreeNights, blindPenalty }) =>
    blindFreeNights > 0 &&
    blindPenalty > 0 &&
    lineGames(us).some((game) => game.blind && game.total === game.average),
  "the teams bowl on different days": (us, them) => them && us.bowledOn !== them.bowledOn,
  "more points than were at stake": (us) => us.points === 50,
};

const RARE_SEASONS = {
  "a position round after a split": ({ splitAfter }, weeks) =>
    weeks.some(({ number, positionRound }) => positionRound && splitAfter.some((week) => week < number - 1)),
  "a bye in a position round": ({ teams }, weeks) =>
    teams.length % 2 === 1 && weeks.some((week) => week.positionRound),
  "weeks bowled out of order": (_, weeks) => weeks.some(({ date }, at) => date > weeks[at + 1]?.date),
  "two weeks on one day": (_, weeks) => weeks.some(({ date }, at) => date === weeks[at + 1]?.date),
  "rules that change in mid-season": ({ earlierRules }, weeks) =>
    earlierRules?.[0].toWeek < weeks.at(-1).number,
  "a skipped week": (_, weeks) => weeks.at(-1).number > weeks.length,
  "places settled by pins": (league, weeks) =>
    standingsOf(league, weeks).teams.some(
      (team, at, all) => team.won === all[at + 1]?.won && team.team > all[at + 1].team,
    ),
};

test("the random leagues reach each rare case at least three times", () => {
  const seasons = fc.sample(randomLeague, RUNS).map((input) => reckoned(input));
  const nights = seasons.flatMap(({ league, weeks }) =>
    weeks.flatMap(({ number, matches }) =>
      matches.flatMap(({ teams }) => teams.map((us, at) => [us, teams[1 - at], rulesIn(league, number)])),
    ),
  );
  const counts = [
    ...Object.entries(RARE_NIGHTS).map(([name, is]) => [name, nights.filter((night) => is(...night)).length]),
    ...Object.entries(RARE_SEASONS).map(([name, is]) => [
      name,
      seasons.filter(({ league, weeks }) => is(league, weeks)).length,
    ]),
  ];
  expect(counts.filter(([, count]) => count < 3)).toEqual([]);
});
