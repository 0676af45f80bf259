// An independent league calculator to check the domain against, written from the rules as the API states them.
// It shares no code with the domain, keeps no running totals, and works out every figure from the scores each
// time.

// The sum is rounded, so that points of 0.1 and 0.2 tie with 0.3.
const sum = (numbers) => Number(numbers.reduce((total, each) => total + each, 0).toFixed(3));
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const isGap = (game) => game === undefined || (game.total === undefined && !game.blind && !game.vacant);

const withDefaults = (rules) => ({
  enteringAverageGames: 1,
  blindPenalty: 10,
  unknownAverage: 120,
  vacancy: 120,
  legalLineup: 1,
  tieBreak: "handicap-pins",
  ...rules,
  points: { teamGame: 1, teamSeries: 1, bowlerGame: 0, bowlerSeries: 0, ...rules.points },
});

/**
 * `plain` has a league's rules, teams, members, weeks and `splitAfter`. Its `scores` are a list of { week, team, lines,
 * points, bowledOn }. Its `changes` are a list of { fromWeek, rules } and { fromWeek, member, basis }, as they were made.
 */
export function naiveLeague(plain) {
  // A position round needs every earlier week, so each week is kept once it has been worked out.
  const league = { ...plain, known: {} };
  return { week: (number) => week(league, number), standings: (from, to) => standings(league, from, to) };
}

/** Returns the league with the rules and the members' bases of one week: the last that were set from that week or before. */
function inWeek(league, number) {
  const plain = league.plain ?? league;
  const made = (plain.changes ?? []).filter(({ fromWeek }) => fromWeek <= number);
  const members = plain.members.map((member) => ({
    ...member,
    basis: made.findLast((change) => change.member === member.number)?.basis ?? member.basis,
  }));
  return {
    ...plain,
    plain,
    members,
    rules: withDefaults(made.findLast(({ rules }) => rules)?.rules ?? plain.rules),
  };
}

const dayOf = (league, scores) =>
  scores.bowledOn ?? league.weeks.find(({ number }) => number === scores.week).date;

/** Returns the member's games, real or blind, in the teams' scores that `counts` accepts. */
function gamesOf(league, member, counts) {
  const found = [];
  for (const scores of league.scores)
    for (const line of scores.lines)
      for (const [index, game] of line.games.entries())
        if (!game.vacant && (game.member ?? line.member) === member && counts(scores))
          found.push({ ...game, index, night: `${dayOf(league, scores)} ${scores.week}` });
  return found;
}

const counted = (games) => games.filter((game) => game.total !== undefined && game.counted !== false);

/** Divides whole numbers, and rounds as the league does. */
function divide(league, pins, divisor) {
  const half = league.rules.rounding === "nearest" ? BigInt(divisor) : 0n;
  return Number((2n * BigInt(pins) + half) / (2n * BigInt(divisor)));
}

function averageFrom(league, member, earlier, tonight = []) {
  const { enteringAverage, carriedIn } = league.members.find((each) => each.number === member);
  const pinsIn = (games) => sum(games.map(({ total }) => total));
  const games = earlier.length + (carriedIn?.games ?? 0);
  const tooFew = games === 0 || games < league.rules.enteringAverageGames;
  if (enteringAverage !== undefined && tooFew) return enteringAverage;
  if (games > 0) return divide(league, pinsIn(earlier) + (carriedIn?.pins ?? 0), games);
  return tonight.length > 0 ? divide(league, pinsIn(tonight), tonight.length) : league.rules.unknownAverage;
}

const hundredths = (percent) => Number(percent.toFixed(2).replace(".", ""));

function percentOf(league, pins) {
  const { percent, max = Infinity } = league.rules.handicap;
  return Math.min(divide(league, Math.max(pins, 0) * hundredths(percent), 10_000), max);
}

function handicapFor(league, member, average) {
  const { handicap } = league.rules;
  if (!handicap || handicap.by === "difference") return 0;
  const basis = league.members.find((each) => each.number === member)?.basis ?? handicap.basis;
  return percentOf(league, basis - average);
}

function blindFor(league, average, earlier) {
  const { blindScore, blindPercent, blindPenalty, blindFreeNights = 0 } = league.rules;
  const missed = new Set(earlier.filter(({ blind }) => blind).map(({ night }) => night)).size;
  if (blindScore !== undefined) return blindScore;
  if (missed < blindFreeNights) return average;
  if (blindPercent !== undefined) return divide(league, average * (10_000 - hundredths(blindPercent)), 10_000);
  return Math.max(average - blindPenalty, 0);
}

/** Returns the league's rule for newcomers if it applies to that member's game, which follows the `earlier` ones. */
function newcomerRule(league, member, earlier) {
  const { enteringAverage, carriedIn } = league.members.find((each) => each.number === member);
  const { newcomer } = league.rules;
  const isNew = enteringAverage === undefined && earlier.length + (carriedIn?.games ?? 0) < newcomer?.games;
  return isNew ? newcomer : undefined;
}

/**
 * Returns one game of one line, or null if it is not entered yet. An average or handicap that is set on the
 * line applies only to the line's own member, and not to a substitute.
 */
function box(league, scores, line, index) {
  const game = line.games[index];
  if (isGap(game)) return null;
  const member = game.vacant ? undefined : (game.member ?? line.member);
  const overrides = member === line.member ? line : {};
  const day = dayOf(league, scores);
  const isSameDay = (other) => dayOf(league, other) === day;
  const earlier = gamesOf(
    league,
    member,
    (other) => dayOf(league, other) < day || (isSameDay(other) && other.week < scores.week),
  );
  const tonight = counted(gamesOf(league, member, (other) => isSameDay(other) && other.week === scores.week));
  const average =
    overrides.average ??
    (game.vacant ? league.rules.vacancy : averageFrom(league, member, counted(earlier), tonight));
  const real = game.total !== undefined;
  const before = counted([
    ...earlier,
    ...gamesOf(league, member, (other) => other === scores).filter((each) => each.index < index),
  ]);
  const newcomer = real ? newcomerRule(league, member, before) : undefined;
  const fixed = game.blind ? league.rules.blindHandicap : newcomer?.handicap;
  const total = game.total ?? (game.blind ? blindFor(league, average, earlier) : average);
  return {
    member,
    average,
    handicap: overrides.handicap ?? fixed ?? handicapFor(league, member, newcomer?.score ?? average),
    total,
    forTeam: newcomer?.score ?? total,
    teamAverage: newcomer?.score ?? average,
    real,
    blind: game.blind,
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
    upTo(league.rules.games).map((game) => box(league, scores, line, game)),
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
  const spot = byDifference ? percentOf(league, of(opposite, "teamAverage") - of(column, "teamAverage")) : 0;
  return {
    scratch: of(column, "forTeam"),
    withHandicap: of(column, "forTeam") + of(column, "handicap") + spot,
  };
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
  const isBlind = (column) => column.forfeit || column.boxes[line]?.blind;
  const areBlinds = [us, them].every(({ columns }) => games.every((game) => isBlind(columns[game])));
  if (areBlinds && league.rules.blindAgainstBlind === "team") return share(league, us, them, games);
  const [ours, theirs] = [pins(league, us, them, games, line), pins(league, them, us, games, line)];
  if (ours === theirs) return 0.5;
  return ours > theirs ? 1 : 0;
}

function pins(league, us, them, games, line) {
  let total = 0;
  for (const game of games) {
    const column = us.columns[game];
    if (line === undefined) total += teamGame(league, column, them.columns[game]).withHandicap;
    else if (!column.forfeit) total += column.boxes[line].forTeam + column.boxes[line].handicap;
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
  const order = teamStandings(league, split === 0 ? undefined : split + 1, number - 1, number).map(
    (each) => each.team,
  );
  return upTo(Math.ceil(order.length / 2)).map((match) => order.slice(match * 2, match * 2 + 2));
}

/** Returns a week's matches, each as a list of its teams' results. */
function week(plain, number) {
  const league = inWeek(plain, number);
  league.known[number] ??= pairings(league, number).map((teams) => {
    const sheets = teams.map((team) => sheet(league, number, team));
    return sheets.map((us, at) => side(league, us, sheets[1 - at]));
  });
  return league.known[number];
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

function teamStandings(plain, from, to, asOf) {
  const league = inWeek(plain, asOf);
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

function standings(plain, from, to = Infinity) {
  const asOf = Math.max(to, 1);
  const league = inWeek(plain, asOf);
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
    const average = averageFrom(
      league,
      number,
      counted(gamesOf(league, number, (scores) => scores.week <= to)),
    );
    return {
      member: number,
      games: carried.games + nights.flat().length,
      pins: carried.pins + sum(nights.flat().map((game) => game.scratch)),
      average,
      handicap: handicapFor(league, number, average),
      highs: highs(league, nights),
    };
  });
  return { teams: teamStandings(league, from, to, asOf), members };
}
