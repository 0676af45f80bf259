// Three people with accounts bowl a series under faults, each on their own phone, and one then deletes their account.

import { PinfallClient } from "../../clients/client/index.ts";
import { attempt, bowlLine, differs, rollsOn, totalOf } from "./lines.ts";

const KIND = "parties";
const GAMES = 2;
const DAY = "2026-03-14";

/**
 * Returns a check to call once the faults have stopped, which returns a message for each thing that is wrong.
 */
export async function runParty(run) {
  const { client, options, random } = run;
  const tryChange = (change, ...codes) => attempt(run, KIND, change, ...codes);
  const people = await Promise.all(
    ["Ann", "Bob", "Cy"].map(async (name) => {
      const { bowlerId, token } = await tryChange(client.me.create({ name }));
      const phone = new PinfallClient({ ...options, account: token });
      return { name, bowlerId, token, phone, lines: [], cursor: (await phone.me.listChanges()).cursor };
    }),
  );
  const [host, ...friends] = people;
  const players = [{ me: true }, ...friends.map(({ name }) => ({ name }))];
  const first = await tryChange(host.phone.me.createGame({ players, order: "free" }));
  const ids = [first.id];

  const tagFirstGame = ({ phone, name }) => tryChange(phone.me.changeGame(first.id, { tags: { ball: name } }));

  // The processes' clocks are so far apart that a code just made by one may look expired to another. This then
  // invites again.
  async function join({ phone }, player) {
    const { code } = await tryChange(client.invite({ id: first.id, token: host.token }, { pick: true }));
    return (await tryChange(phone.me.join({ code, player }), "not-found")) ?? join({ phone }, player);
  }
  // Bob picks Cy's player by mistake, and then his own.
  await join(friends[0], 3);
  await Promise.all([
    tryChange(friends[0].phone.me.setPlayer(first.id, 2)).then(() => join(friends[1], 3)),
    ...people.slice(0, 2).map(tagFirstGame),
  ]);
  await tagFirstGame(friends[1]);

  for (let number = 1; number <= GAMES; number++) {
    const id = ids.at(-1);
    await Promise.all(
      people.map(async ({ token, lines }, index) =>
        lines.push(await bowlLine(run, { id, token }, index + 1, KIND)),
      ),
    );
    if (number === GAMES) break;
    // The host taps Play again too soon, and undoes it.
    await tryChange(client.next({ id, token: host.token }, { sitOut: [2] }));
    await tryChange(client.undoNext({ id, token: host.token }));
    const asked = await Promise.all(
      [host.token, first.scorerToken].map((token) => tryChange(client.next({ id, token }))),
    );
    ids.push(...new Set(asked.map((game) => game.id)));
  }
  await tryChange(client.changeGame({ id: first.id, token: host.token }, { playedOn: DAY }));
  const leaver = people[random(people.length)];
  await tryChange(leaver.phone.me.delete());
  return async (reliableClient, url, receiver) => [
    ...(await checkParty(reliableClient, url, people, leaver, ids)),
    ...checkEvents(receiver, people, leaver, ids),
  ];
}

// Mending the first game's date moves its results, which must not announce them again.
function checkEvents({ dataOf }, people, leaver, ids) {
  const finishes = ids.map((gameId) => dataOf("game.finished", { gameId }).map(({ totals }) => totals));
  const totalsIn = (game) => people.map(({ lines }) => totalOf(lines[game]));
  return [
    ...differs(
      "undelivered or doubled: a series' finishes",
      finishes,
      ids.map((_, game) => [totalsIn(game)]),
    ),
    ...people.flatMap((person) => {
      const { bowlerId, lines } = person;
      const totals = ids.map((gameId) =>
        dataOf("result.recorded", { bowlerId, gameId }).map(({ total }) => total),
      );
      return [
        ...differs(
          "undelivered or doubled: a deletion",
          dataOf("account.deleted", { bowlerId }).length,
          Number(person === leaver),
        ),
        ...(person === leaver
          ? []
          : differs(
              "undelivered or doubled: results",
              totals,
              lines.map((line) => [totalOf(line)]),
            )),
      ];
    }),
  ];
}

async function checkParty(client, url, people, leaver, ids) {
  const games = await Promise.all(ids.map((id) => client.getGame(id)));
  const faults = [];
  for (const [index, person] of people.entries()) {
    const cards = games.map(({ players }) => players[index]);
    const name = person === leaver ? `Player ${index + 1}` : person.name;
    faults.push(
      ...differs(`lost or doubled: ${person.name}'s series`, cards.map(rollsOn), person.lines),
      ...differs(
        "a player's name",
        cards.map((card) => card.name),
        Array(GAMES).fill(name),
      ),
      ...(await (person === leaver ? checkGone(client, person) : checkAccount(url, person, ids))),
    );
  }
  return faults;
}

async function checkAccount(url, { name, token, lines, cursor }, ids) {
  const { me } = new PinfallClient({ url, account: token });
  const [results, listed, { games, pinfall }, changes, opponents] = await Promise.all([
    me.listResults(),
    me.listGames(),
    me.getStats(),
    me.listChanges(cursor),
    me.listOpponents(),
  ]);
  const totals = lines.map(totalOf);
  return [
    ...differs("an account's results", results.items.map(({ total }) => total).sort(), totals.toSorted()),
    ...differs(
      "an account's dates and tags",
      results.items.map(({ playedOn, tags }) => [playedOn, tags.ball]),
      [
        [undefined, name],
        [DAY, name],
      ],
    ),
    ...differs("an account's changes", changes.items.map(({ gameId }) => gameId).sort(), ids.toSorted()),
    ...differs(
      "an account's games against its one remaining friend",
      opponents.items.map((record) => record.games),
      [GAMES],
    ),
    ...differs("an account's list of games", listed.items.map(({ id }) => id).sort(), ids.toSorted()),
    ...differs(
      "an account's statistics",
      [games, pinfall],
      [GAMES, totals.reduce((sum, total) => sum + total)],
    ),
  ];
}

async function checkGone(client, { bowlerId }) {
  const outcome = await client.alleys.getStats(bowlerId).catch(({ code }) => code);
  return differs("a deleted account's statistics", outcome, "not-found");
}
