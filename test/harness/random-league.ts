// Generates small random leagues as plain data, in which ties, forfeits and other rare cases are common.

import fc from "fast-check";

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** A league's rules, teams, members, weeks, `splitAfter`, `scores` and `changes`, with teams and members numbered. */
export const randomLeague = fc
  .noBias(fc.integer({ min: 1, max: 2 ** 31 - 2 }))
  .map((seed) => leagueFrom(diceFrom(seed)));

/** Returns random-choice functions that make the same choices for the same seed. */
export function diceFrom(seed) {
  let state = seed;
  const between = (low, high) => {
    state = (state * 48_271) % (2 ** 31 - 1);
    return low + (state % (high - low + 1));
  };
  return {
    between,
    pick: (...choices) => choices[between(0, choices.length - 1)],
    sometimes: (percent, value) => (between(1, 100) <= percent ? value : undefined),
    shuffled: (items) =>
      items
        .map((item) => [between(1, 1_000_000), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  };
}

function leagueFrom(dice) {
  const { between, pick, sometimes } = dice;
  // Totals drawn from a short list often tie, and are often exactly enough to earn a point.
  const pins = pick(
    () => between(0, 300),
    () => between(110, 190),
    () => pick(110, 120, 130),
    () => pick(0, 120),
  );
  const rules = rulesFrom(dice);
  const teams = upTo(between(2, 5)).map((number) => {
    const record = { won: pick(0, 2.5, 4), lost: pick(0, 1.5), scratchPins: pins(), handicapPins: pins() };
    return { number, name: `Team ${number}`, carriedIn: sometimes(25, record) };
  });
  const regulars = teams.length * rules.teamSize;
  const members = upTo(regulars + 4).map((number) => {
    const games = between(0, 6);
    return {
      number,
      name: `Member ${number}`,
      team: number <= regulars ? Math.ceil(number / rules.teamSize) : undefined,
      enteringAverage: sometimes(60, pins()),
      basis: sometimes(15, between(100, 250)),
      carriedIn: sometimes(25, { games, pins: upTo(games).reduce((sum) => sum + pins(), 0) }),
    };
  });
  const numbers = upTo(between(1, 7)).filter((number) => number === 1 || !sometimes(10, true));
  const weeks = numbers.map((number) => weekFrom(dice, number, teams));
  const splitAfter = numbers.filter(() => sometimes(20, true));
  const scores = weeks.flatMap((week) => {
    const bowling = week.matches?.flatMap((match) => match.teams) ?? upTo(teams.length);
    // Each substitute is used at most once a week, so that nobody is on two lines of one game.
    const substitutes = dice.shuffled(upTo(4).map((each) => regulars + each));
    return bowling
      .filter(() => sometimes(90, true))
      .map((team) => ({
        week: week.number,
        team,
        bowledOn: sometimes(12, dayFrom(dice)),
        ...scoresFrom(dice, rules, team, substitutes, pins),
      }));
  });
  const changes = upTo(pick(0, 0, 1, 3)).map(() => ({
    fromWeek: between(1, 7),
    ...pick({ rules: rulesFrom(dice, rules) }, { member: between(1, regulars), basis: between(100, 250) }),
  }));
  return { name: "Tuesday Mixed", rules, teams, members, weeks, splitAfter, scores, changes };
}

const dayFrom = ({ between }) => `2026-09-0${between(1, 8)}`;

/** With `shape`, the rules keep its size of team and its number of games, so that the same scores fit them. */
export function rulesFrom({ between, pick, sometimes }, shape) {
  const teamSize = shape?.teamSize ?? between(1, 4);
  const spot = { percent: pick(100, 90, 70, 66.67, 80.1, 0), max: sometimes(40, pick(0, 5, 30)) };
  const stake = () => sometimes(70, pick(0, 1, 2, 0.5, 0.1, 0.33));
  const points = { teamGame: stake(), teamSeries: stake(), bowlerGame: stake(), bowlerSeries: stake() };
  const rules = {
    teamSize,
    games: shape?.games ?? between(1, 4),
    handicap: pick(undefined, { ...spot, basis: pick(130, 200, 220) }, { ...spot, by: "difference" }),
    enteringAverageGames: sometimes(60, between(0, 9)),
    blindPenalty: sometimes(50, pick(0, 20, 125)),
    rounding: sometimes(30, pick("nearest", "nearest", "down")),
    blindPercent: sometimes(20, pick(10, 7.5, 100)),
    blindScore: sometimes(12, pick(0, 125)),
    blindHandicap: sometimes(15, pick(0, 60)),
    blindFreeNights: sometimes(25, between(0, 2)),
    blindAgainstBlind: sometimes(40, pick("team", "team", "pins")),
    newcomer: sometimes(20, { games: between(1, 6), score: pick(120, 150), handicap: sometimes(60, 71) }),
    unknownAverage: sometimes(50, pick(110, 150)),
    vacancy: sometimes(50, pick(0, 130)),
    legalLineup: sometimes(70, between(0, teamSize)),
    earnWithin: sometimes(50, pick(0, 10, 30)),
    points,
    tieBreak: pick(undefined, "handicap-pins", "scratch-pins"),
  };
  return JSON.parse(JSON.stringify(rules));
}

function weekFrom(dice, number, teams) {
  const { sometimes, shuffled } = dice;
  const date = sometimes(15, dayFrom(dice)) ?? `2026-09-0${number}`;
  if (sometimes(25, true)) return { number, date, positionRound: true };
  const waiting = shuffled(upTo(teams.length)).slice(sometimes(10, 1));
  const matches = [];
  while (waiting.length > 0) matches.push({ teams: waiting.splice(0, sometimes(10, 1) ?? 2) });
  return { number, date, matches };
}

function scoresFrom({ between, pick, sometimes, shuffled }, rules, team, substitutes, pins) {
  const points = sometimes(6, pick(0, 1.5, 50));
  if (sometimes(3, true)) return { lines: [], points };
  const absence = pick(0, 15, 15, 60, 100);
  const games = sometimes(15, between(0, rules.games)) ?? rules.games;
  const gameOf = () => {
    if (sometimes(2, true)) return {};
    if (sometimes(absence, true)) return pick({ blind: true }, { blind: true }, { vacant: true });
    const member = sometimes(6, true) && substitutes.pop();
    return { total: pins(), member, counted: sometimes(6, false) };
  };
  const lines = shuffled(upTo(rules.teamSize)).map((place) => {
    const overruled = { average: sometimes(8, pins()), handicap: sometimes(8, between(-20, 40)) };
    if (sometimes(6, true)) return { ...overruled, games: upTo(games).map(() => ({ vacant: true })) };
    const member = (sometimes(8, true) && substitutes.pop()) ?? (team - 1) * rules.teamSize + place;
    return { member, ...overruled, games: upTo(sometimes(4, between(0, games)) ?? games).map(gameOf) };
  });
  return { lines, points };
}
