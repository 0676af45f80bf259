// Checks the responses that the clients got against what was stored. It shares no code with the domain.

import { naiveScores } from "../harness/naive-scorer.ts";

const pinsIn = (balls) => balls.map(({ pins }) => pins);
const formatLines = (lines) =>
  lines.map((frames) => frames.filter((balls) => balls.length > 0).join("|")).join(" ");

export const ballsOn = ({ players }) =>
  formatLines(players.map(({ frames }) => frames.map(({ balls }) => pinsIn(balls))));

/** Returns a message for each thing that is wrong with one game. */
export async function checkGame(client, game) {
  const [stored, events] = [await client.getGame(game.id), await historyOf(client, game.id)];
  const faults = [...checkChanges(game.changes, events), ...(await checkResults(client, game, stored))];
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

function ballsByVersion(events) {
  const past = [[0, 1].map(() => Array(10).fill([]))];
  return [
    formatLines(past[0]),
    ...events.map(({ type, bowls = [], player, frame, balls }) => {
      const lines = past.at(-1).map((frames) => [...frames]);
      for (const ball of bowls)
        lines[ball.player - 1][ball.frame - 1] = [...lines[ball.player - 1][ball.frame - 1], ball.pins];
      if (type === "correction") lines[player - 1][frame - 1] = pinsIn(balls);
      if (type === "undo") past.pop();
      else past.push(lines);
      return formatLines(past.at(-1));
    }),
  ];
}

async function checkResults(client, { bowlers }, { status, players }) {
  const faults = [];
  for (const [index, { id }] of bowlers.entries()) {
    const rolls = players[index].frames.flatMap(({ balls }) => pinsIn(balls));
    const expected = status === "finished" ? [naiveScores(rolls)[9]] : [];
    const totals = (await client.alleys.listResults(id)).items.map(({ total }) => total);
    if (String(totals) !== String(expected))
      faults.push(`a bowler's results are [${totals}], not [${expected}]`);
  }
  return faults;
}

async function historyOf(client, id, cursor) {
  const { items, next } = await client.listEvents(id, { cursor });
  return next ? [...items, ...(await historyOf(client, id, next))] : items;
}
