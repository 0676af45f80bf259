// Checks an evening's games, pinsetter balls, results and board against what is stored. It shares no code with
// the domain.

import { naivePinsUp, naiveScores } from "../harness/naive-scorer.ts";

const sorted = (values) => String(values.toSorted());

/** Needs the floor's `writes` in order. Returns a message for each thing that is wrong. */
export async function checkEvening(client, evening, writes) {
  const { alley, games, feeds } = evening;
  const listed = await allOf((cursor) => client.alleys.listGames(alley, { cursor }));
  const stored = new Map(listed.map((game) => [game.id, game]));
  const kept = games.filter(({ deleted }) => !deleted);
  const faults = [];
  if (sorted(listed.map(({ id }) => id)) !== sorted(kept.map(({ id }) => id)))
    faults.push(`${listed.length} games are listed, which are not the ${kept.length} that desks were told of`);
  for (const game of kept.filter(({ id }) => stored.has(id))) {
    const events = await allOf((cursor) => client.listEvents(game.id, { cursor }));
    faults.push(
      ...checkSeries(game, stored.get(game.id), events),
      ...checkBalls(game.id, feeds.flat(), events),
    );
  }
  faults.push(...feeds.flatMap((balls) => checkFeed(balls, writes)));
  return [...faults, ...(await checkResults(client, evening, stored)), ...(await checkBoard(client, evening))];
}

function checkSeries({ id, number, successors = [] }, { series }, events) {
  const links = events.filter(({ type }) => type === "next").length;
  const isRight = successors.every((next) => next === series.next) && links === Math.min(1, successors.length);
  return isRight && series.number === number ? [] : [`${id} is not where its desk was told in its series`];
}

function checkBalls(id, balls, events) {
  const faults = [];
  const unclaimed = new Map(events.flatMap(({ version, bowls }) => (bowls ? [[version, bowls[0].pins]] : [])));
  for (const { version, pins } of balls.filter(({ gameId }) => gameId === id)) {
    if (unclaimed.get(version) !== pins)
      faults.push(`lost: version ${version} of ${id} is not the ball that was fed`);
    unclaimed.delete(version);
  }
  // An attempt that got no response may be stored after its retry was refused. Each such ball can explain one
  // event that no feed saw acknowledged.
  for (const [version, pins] of unclaimed) {
    const ball = balls.find((each) => each.inDoubt && each.pins === pins && !each.landed);
    if (ball) ball.landed = true;
    else faults.push(`doubled or refused: no feed was told of version ${version} of ${id}`);
  }
  return faults;
}

function checkFeed(balls, writes) {
  const versions = new Map();
  return balls.flatMap(({ key, lane, aside, gameId, version, read, scored }) => {
    if (Boolean(aside) === Boolean(gameId)) return [`lost: ball ${key} was not either scored or set aside`];
    if (aside) return [];
    if (version <= versions.get(gameId)) return [`out of order: ball ${key} overtook another`];
    versions.set(gameId, version);
    // Only the time at which each write was sent is known. A write has certainly been replaced by the time that
    // the second write after it is sent.
    const wasThere = ({ began, lanes }, index) =>
      lanes[lane - 1].game === gameId && began < scored && (writes[index + 2]?.began ?? Infinity) > read;
    return writes.some(wasThere) ? [] : [`misplaced: ball ${key} is in a game that was not on its lane`];
  });
}

async function checkResults(client, { regulars, games }, stored) {
  const faults = [];
  for (const id of regulars) {
    const lines = games.flatMap((game) => (game.regular === id && stored.get(game.id)?.players) || []);
    const rolls = lines.map(({ frames }) => frames.flatMap(({ balls }) => balls.map(({ pins }) => pins)));
    const expected = rolls
      .filter((each) => naivePinsUp(each) === undefined)
      .map((each) => naiveScores(each)[9]);
    const totals = (await allOf((cursor) => client.alleys.listResults(id, { cursor }))).map(
      ({ total }) => total,
    );
    if (sorted(totals) !== sorted(expected))
      faults.push(`a regular's results are [${totals}], not [${expected}]`);
  }
  return faults;
}

async function checkBoard(client, { alley, board }) {
  const { lanes } = await client.alleys.getBoard(alley.boardId);
  const received = new Set(board.map((report) => JSON.stringify(report)));
  return lanes.flatMap((lane) =>
    received.has(JSON.stringify(lane)) ? [] : `the board never heard how lane ${lane.number} ended`,
  );
}

async function allOf(read, cursor) {
  const { items, next } = await read(cursor);
  return next ? [...items, ...(await allOf(read, next))] : items;
}
