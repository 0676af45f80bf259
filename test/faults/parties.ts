// Three people with accounts bowl a series under faults, each on their own phone, and one then deletes their account.

import { PinfallClient } from "../../clients/client/index.ts";
import { attempt, bowlLine, differs, rollsOn, totalOf } from "./lines.ts";

const KIND = "parties";
const GAMES = 2;

/**
 * Returns a check to call once the faults have stopped, which returns a message for each thing that is wrong.
 */
export async function runParty(run) {
  const { client, options, random } = run;
  const tryChange = (change, ...codes) => attempt(run, KIND, change, ...codes);
  const people = await Promise.all(
    ["Ann", "Bob", "Cy"].map(async (name) => {
      const { bowlerId, token } = await tryChange(client.me.create({ name }));
      return { name, bowlerId, token, phone: new PinfallClient({ ...options, account: token }), lines: [] };
    }),
  );
  const [host, ...friends] = people;
  const players = [{ me: true }, ...friends.map(({ name }) => ({ name }))];
  const first = await tryChange(host.phone.me.createGame({ players, order: "free" }));
  const ids = [first.id];

  // The processes' clocks are so far apart that a code just made by one may look expired to another. This then
  // invites again.
  async function join({ phone }, player) {
    const { code } = await tryChange(client.invite({ id: first.id, token: host.token }, { player }));
    return (await tryChange(phone.me.join(code), "not-found")) ?? join({ phone }, player);
  }
  await Promise.all(friends.map((friend, index) => join(friend, index + 2)));

  for (let number = 1; number <= GAMES; number++) {
    const id = ids.at(-1);
    await Promise.all(
      people.map(async ({ token, lines }, index) =>
        lines.push(await bowlLine(run, { id, token }, index + 1, KIND)),
      ),
    );
    if (number === GAMES) break;
    const asked = await Promise.all(
      [host.token, first.scorerToken].map((token) => tryChange(client.next({ id, token }))),
    );
    ids.push(...new Set(asked.map((game) => game.id)));
  }
  const leaver = people[random(people.length)];
  await tryChange(leaver.phone.me.delete());
  return (reliableClient, url) => checkParty(reliableClient, url, people, leaver, ids);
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

async function checkAccount(url, { token, lines }, ids) {
  const { me } = new PinfallClient({ url, account: token });
  const [results, listed, { games, pinfall }] = await Promise.all([
    me.listResults(),
    me.listGames(),
    me.getStats(),
  ]);
  const totals = lines.map(totalOf);
  return [
    ...differs("an account's results", results.items.map(({ total }) => total).sort(), totals.toSorted()),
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
