// An independent league calculator to check the domain against, written from the rules as the API states them.
// It shares no code with the domain, keeps no running totals, and works out every figure from the scores each
// time.

// The sum is rounded, so that points of 0.1 and 0.2 tie with 0.3.
const sum = (numbers) => Number(numbers.reduce((total, each) => total + each, 0).toFixed(3));
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const isGap = (game) => game === undefined || (game.total === undefined && !game.blind && !game.vacant);

/**
 * `plain` has a league's rules, teams, members, weeks and `splitAfter`, and `scores`: a list of { week, team,
 * lines, points }.
 */
export function naiveLeague(plain) {
  const rules = {
    enteringAverageGames: 1,
    blindPenalty: 10,
    unknownAverage: 120,
    vacancy: 120,
    legalLineup: 1,
    tieBreak: "handicap-pins",
    ...plain.rules,
    points: { teamGame: 1, teamSeries: 1, bowlerGame: 0, bowlerSeries: 0, ...plain.rules.points },
  };
  const league = { ...plain, rules };
  return { week: (number) => week(league, number), standings: (from, to) => standings(league, from, to) };
}

/** Returns the totals that count towards a member's average, in the weeks that `inWeek` accepts. */
function countedTotals(league, member, inWeek) {
  const totals = [];
  for (const scores of league.scores.filter((each) => inWeek(each.week))) {
    for (const line of scores.lines) {
      for (const game of line.games) {
        const theirs = (game.member ?? line.member) === member;
        if (theirs && game.total !== undefined && game.counted !== false) totals.push(game.total);
      }
    }
  }
  return totals;
}

function averageFor(league, member, number, countTonight = true) {
  const { enteringAverage, carriedIn } = league.members.find((each) => each.number === member);
  const earlier = countedTotals(league, member, (each) => each < number);
  const games = earlier.length + (carriedIn?.games ?? 0);
  const tooFew = games === 0 || games < league.rules.enteringAverageGames;
  if (enteringAverage !== undefined && tooFew) return enteringAverage;
  if (games > 0) return Math.floor((sum(earlier) + (carriedIn?.pins ?? 0)) / games);
  const tonight = countTonight ? countedTotals(league, member, (each) => each === number) : [];
  return tonight.length > 0 ? Math.floor(sum(tonight) / tonight.length) : league.rules.unknownAverage;
}

function percentOf(league, pins) {
  const { percent, max = Infinity } = league.rules.handicap;
  const exact = (BigInt(Math.max(pins, 0)) * BigInt(percent.toFixed(2).replace(".", ""))) / 10_000n;
  return Math.min(Number(exact), max);
}

function handicapFor(league, member, average) {
  const { handicap } = league.rules;
  if (!handicap || handicap.by === "difference") return 0;
  const basis = league.members.find((each) => each.number === member)?.basis ?? handicap.basis;
  return percentOf(league, basis - average);
}

/**
 * Returns one game of one line, or null if it is not entered yet. An average or handicap that is set on the
 * line applies only to the line's own member, and not to a substitute.
 */
function box(league, number, line, index) {
  const game = line.games[index];
  if (isGap(game)) return null;
  const member = game.vacant ? undefined : (game.member ?? line.member);
  const overrides = member === line.member ? line : {};
  const average =
    overrides.average ?? (game.vacant ? league.rules.vacancy : averageFor(league, member, number));
  const handicap = overrides.handicap ?? handicapFor(league, member, average);
  const absent = game.blind ? Math.max(average - league.rules.blindPenalty, 0) : average;
  const real = game.total !== undefined;
  return {
    member,
    average,
    handicap,
    total: game.total ?? absent,
    real,
    counted: real && game.counted !== false,
  };
}

/**
 * Returns a team's score boxes for a week, both by line and by game. A game's column is null until all its
 * boxes are filled.
 */
function sheet(league, number, team) {
  const scores = league.scores.find((each) => each.week === number && each.team === team);
  const lines = (scores?.lines ?? []).map((line) =>
    upTo(league.rules.games).map((game) => box(league, number, line, game)),
  );
  const columns = upTo(league.rules.games).map((game) => {
    const boxes = lines.map((line) => line[game]);
    if (boxes.length === 0 || boxes.includes(null)) return null;
    return { boxes, forfeit: boxes.filter((each) => each.real).length < league.rules.legalLineup };
  });
  return { team, lines, columns, overriddenPoints: scores?.points };
}

function teamGame(league, column, opposite) {
  if (column === null) return null;
  if (column.forfeit) return { scratch: 0, withHandicap: 0, forfeit: true };
  const of = ({ boxes }, field) => sum(boxes.map((each) => each[field]));
  const byDifference = league.rules.handicap?.by === "difference" && opposite;
  const spot = byDifference ? percentOf(league, of(opposite, "average") - of(column, "average")) : 0;
  return { scratch: of(column, "total"), withHandicap: of(column, "total") + of(column, "handicap") + spot };
}

/**
 * Returns the share (0, ½ or 1) of the points for `games` that `us` wins. The points are one line's if `line`
 * is given, and otherwise the team's.
 */
function share(league, us, them, games, line) {
  const bowled = games.filter((game) => !us.columns[game].forfeit);
  if (bowled.length === 0) return 0;
  if (!them || games.every((game) => them.columns[game].forfeit)) {
    const boxes = bowled.flatMap((game) =>
      us.columns[game].boxes.filter((_, at) => line === undefined || at === line),
    );
    const { earnWithin = Infinity } = league.rules;
    return sum(boxes.map((each) => each.total)) >= sum(boxes.map((each) => each.average - earnWithin)) ? 1 : 0;
  }
  const [ours, theirs] = [pins(league, us, them, games, line), pins(league, them, us, games, line)];
  if (ours === theirs) return 0.5;
  return ours > theirs ? 1 : 0;
}

function pins(league, us, them, games, line) {
  let total = 0;
  for (const game of games) {
    const column = us.columns[game];
    if (line === undefined) total += teamGame(league, column, them.columns[game]).withHandicap;
    else if (!column.forfeit) total += column.boxes[line].total + column.boxes[line].handicap;
  }
  return total;
}

/**
 * Lists every contest that has been decided in a match: what it was worth, how much `us` won, and its line
 * unless it was the team's.
 */
function contests(league, us, them) {
  const { games, teamSize, points } = league.rules;
  const counting = upTo(games).filter((game) => us.columns[game] && (!them || them.columns[game]));
  const stretches = counting.map((game) => [[game], points.teamGame, points.bowlerGame]);
  if (counting.length === games) stretches.push([counting, points.teamSeries, points.bowlerSeries]);
  return stretches.flatMap(([over, forTeam, forLine]) => [
    { worth: forTeam, won: forTeam * share(league, us, them, over) },
    ...upTo(teamSize).map((line) => ({
      line,
      worth: forLine,
      won: forLine * share(league, us, them, over, line),
    })),
  ]);
}

function side(league, us, them) {
  const decided = contests(league, us, them);
  const atStake = sum(decided.map((each) => each.worth));
  const points = us.overriddenPoints ?? sum(decided.map((each) => each.won));
  const lines = us.lines.map((games, line) => ({
    games,
    points: sum(decided.filter((each) => each.line === line).map((each) => each.won)),
  }));
  const games = us.columns.map((column, game) => teamGame(league, column, them?.columns[game]));
  return { team: us.team, points, lost: Math.max(sum([atStake, -points]), 0), games, lines };
}

function pairings(league, number) {
  const { matches } = league.weeks.find((each) => each.number === number);
  if (matches) return matches.map((match) => match.teams);
  const split = Math.max(0, ...league.splitAfter.filter((each) => each < number));
  const order = teamStandings(league, split === 0 ? undefined : split + 1, number - 1).map((each) => each.team);
  return upTo(Math.ceil(order.length / 2)).map((match) => order.slice(match * 2, match * 2 + 2));
}

/** Returns a week's matches, each as a list of its teams' results. */
function week(league, number) {
  return pairings(league, number).map((teams) => {
    const sheets = teams.map((team) => sheet(league, number, team));
    return sheets.map((us, at) => side(league, us, sheets[1 - at]));
  });
}

function sidesBetween(league, from = 1, to = Infinity) {
  const weeks = league.weeks.filter(({ number }) => number >= from && number <= to);
  return weeks.map(({ number }) => week(league, number).flat());
}

/**
 * Returns the high game and series. `nights` lists each night's games as { scratch, withHandicap }. A night
 * counts as a series only if it has all its games.
 */
function highs(league, nights) {
  const best = (numbers) => (numbers.length > 0 ? Math.max(...numbers) : null);
  const series = nights.filter((games) => games.length === league.rules.games);
  const of = (field) => ({
    game: best(nights.flat().map((game) => game[field])),
    series: best(series.map((games) => sum(games.map((game) => game[field])))),
  });
  return { scratch: of("scratch"), withHandicap: of("withHandicap") };
}

function teamStandings(league, from, to) {
  const sides = sidesBetween(league, from, to).flat();
  const rows = league.teams.map(({ number, carriedIn }) => {
    const carried = (from === undefined && carriedIn) || {};
    const ours = sides.filter((each) => each.team === number);
    const nights = ours.map((each) => each.games.filter((game) => game !== null && !game.forfeit));
    return {
      team: number,
      won: sum([carried.won ?? 0, ...ours.map((each) => each.points)]),
      lost: sum([carried.lost ?? 0, ...ours.map((each) => each.lost)]),
      scratchPins: (carried.scratchPins ?? 0) + sum(nights.flat().map((game) => game.scratch)),
      handicapPins: (carried.handicapPins ?? 0) + sum(nights.flat().map((game) => game.withHandicap)),
      highs: highs(league, nights),
    };
  });
  const tie = league.rules.tieBreak === "scratch-pins" ? "scratchPins" : "handicapPins";
  rows.sort((a, b) => b.won - a.won || b[tie] - a[tie] || a.team - b.team);
  return rows.map((row, index) => ({ place: index + 1, ...row }));
}

function standings(league, from, to) {
  const boxesByWeek = sidesBetween(league, from, to).map((sides) =>
    sides.flatMap((each) => each.lines).flatMap((line) => line.games),
  );
  const members = league.members.map(({ number, carriedIn }) => {
    const carried = (from === undefined && carriedIn) || { pins: 0, games: 0 };
    const nights = boxesByWeek.map((boxes) =>
      boxes
        .filter((each) => each?.member === number && each.counted)
        .map((each) => ({ scratch: each.total, withHandicap: each.total + each.handicap })),
    );
    const average = averageFor(league, number, (to ?? Infinity) + 1, false);
    return {
      member: number,
      games: carried.games + nights.flat().length,
      pins: carried.pins + sum(nights.flat().map((game) => game.scratch)),
      average,
      handicap: handicapFor(league, number, average),
      highs: highs(league, nights),
    };
  });
  return { teams: teamStandings(league, from, to), members };
}
