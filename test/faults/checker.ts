// Checks the responses that the clients got against what was stored. It shares no code with the domain.

import { naiveScores } from "../harness/naive-scorer.ts";

const pinsIn = (balls) => balls.map(({ pins }) => pins);
const formatLines = (lines) =>
  lines.map((frames) => frames.filter((balls) => balls.length > 0).join("|")).join(" ");

export const ballsOn = ({ players }) =>
  formatLines(players.map(({ frames }) => frames.map(({ balls }) => pinsIn(balls))));

/** Returns a message for each thing that is wrong with one game. */
export async function checkGame(client, game, receiver) {
  const [stored, events] = [await client.getGame(game.id), await historyOf(client, game.id)];
  const faults = [
    ...checkChanges(game.changes, events),
    ...checkRefusals(game.changes),
    ...(await checkResults(client, game, stored, receiver)),
    ...checkFinishes(events, receiver.dataOf("game.finished", { gameId: game.id })),
  ];
  if (stored.version !== events.length || ballsOn(stored) !== ballsByVersion(events).at(-1))
    faults.push("the game is not its history");
  if (game.watcher && game.watcher.version !== stored.version)
    faults.push(`a watcher ended on ${game.watcher.version}, not ${stored.version}`);
  return faults.map((fault) => `${game.id}: ${fault}`);
}

function checkChanges(changes, events) {
  const faults = [];
  const balls = ballsByVersion(events);
  const claimed = new Set();
  for (const change of changes.filter(({ outcome }) => outcome === "acknowledged")) {
    const { version, after, ifMatch } = change;
    if (claimed.has(version)) faults.push(`lost: two changes were acknowledged as version ${version}`);
    else if (!isRecordOf(events[version - 1], change))
      faults.push(`lost: version ${version} is not the change that was acknowledged`);
    else if (change.balls !== balls[version])
      faults.push(`misscored: version ${version} was answered with other balls`);
    if (version <= after) faults.push(`out of order: version ${version} was sent after ${after} was seen`);
    if (ifMatch !== undefined && version !== ifMatch + 1)
      faults.push(`out of order: version ${version} was meant for ${ifMatch}`);
    claimed.add(version);
  }
  // An event that no client saw acknowledged must come from a change that had no idempotency key and got no
  // response. Each such change can explain one event.
  const unknown = changes.filter(({ outcome }) => outcome === "unknown");
  if (unknown.some(({ keyless }) => !keyless)) faults.push("a change with a key never got an answer");
  for (const event of events.filter(({ version }) => !claimed.has(version))) {
    const index = unknown.findIndex((change) => isRecordOf(event, change) && event.version > change.after);
    if (index >= 0) unknown.splice(index, 1);
    else faults.push(`doubled or refused: nobody was told of version ${event.version}`);
  }
  return faults;
}

// `after` is a version that had been acknowledged before the change was sent, so no true refusal is based on an earlier one.
function checkRefusals(changes) {
  return changes
    .filter(({ outcome }) => outcome === "refused")
    .flatMap(({ code, shown, ifMatch, after }) => {
      if (code === "stale-version" && (shown < after || shown === ifMatch))
        return `refused from memory: a change for ${ifMatch} was shown version ${shown}, after ${after} was seen`;
      if (code !== "stale-version" && ifMatch < after)
        return `refused from memory: a change for ${ifMatch} got ${code}, after ${after} was seen`;
      return [];
    });
}

function checkFinishes(events, announced) {
  const isComplete = (frames) => frames[9].length === (frames[9][0] + frames[9][1] >= 10 ? 3 : 2);
  const totals = linesByVersion(events).map(
    (lines) => lines.every(isComplete) && String(lines.map((frames) => naiveScores(frames.flat())[9])),
  );
  const expected = totals.flatMap((now, version) =>
    now && now !== totals[version - 1] ? `${version}: ${now}` : [],
  );
  const got = announced
    .toSorted((one, other) => one.version - other.version)
    .map((data) => `${data.version}: ${data.totals}`);
  return String(got) === String(expected)
    ? []
    : [`undelivered or doubled: the finishes were [${expected}], not [${got}]`];
}

function isRecordOf(event, { type, body, player, frame }) {
  if (event?.type !== type) return false;
  if (type === "correction")
    return (
      String([event.player, event.frame, pinsIn(event.balls)]) === String([player, frame, pinsIn(body.bowls)])
    );
  const [ball] = event.bowls ?? [];
  return (
    !ball ||
    (JSON.stringify(ball.standing) === JSON.stringify(body.standing) && ball.pins === (body.pins ?? ball.pins))
  );
}

const ballsByVersion = (events) => linesByVersion(events).map(formatLines);

function linesByVersion(events) {
  const past = [[0, 1].map(() => Array(10).fill([]))];
  return [
    past[0],
    ...events.map(({ type, bowls = [], player, frame, balls }) => {
      const lines = past.at(-1).map((frames) => [...frames]);
      for (const ball of bowls)
        lines[ball.player - 1][ball.frame - 1] = [...lines[ball.player - 1][ball.frame - 1], ball.pins];
      if (type === "correction") lines[player - 1][frame - 1] = pinsIn(balls);
      if (type === "undo") past.pop();
      else past.push(lines);
      return past.at(-1);
    }),
  ];
}

async function checkResults(client, { bowlers }, { status, players }, receiver) {
  const faults = [];
  for (const [index, { id }] of bowlers.entries()) {
    const rolls = players[index].frames.flatMap(({ balls }) => pinsIn(balls));
    const expected = status === "finished" ? [naiveScores(rolls)[9]] : [];
    const totals = (await client.alleys.listResults(id)).items.map(({ total }) => total);
    if (String(totals) !== String(expected))
      faults.push(`a bowler's results are [${totals}], not [${expected}]`);
    const announced = receiver.dataOf("result.recorded", { bowlerId: id }).map(({ total }) => total);
    if (!expected.every((total) => announced.includes(total)))
      faults.push(`undelivered: a result of ${expected}`);
  }
  return faults;
}

async function historyOf(client, id, cursor) {
  const { items, next } = await client.listEvents(id, { cursor });
  return next ? [...items, ...(await historyOf(client, id, next))] : items;
}
