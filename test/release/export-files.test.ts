// Exports and CSV scoresheets that earlier releases wrote can be imported with nothing lost.
// Version 0.2.0 was the first to export.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { importOwnerless, importText } from "../harness/importing.ts";
import { useWatchedService } from "../harness/service.ts";
import { LATER, recordOf } from "./records.ts";

const watched = useWatchedService();
const connect = (account = undefined) => new PinfallClient({ url: watched.service.url, account });

describe.each(LATER)("a file that %s wrote", (release) => {
  const { account, alley, scoresheets } = recordOf(release, "export-files");

  const fixture = (name) => readFileSync(`test/fixtures/${release}/exports/${name}`);

  async function importFile(client, name, target) {
    await importText(client, fixture(name), target);
    await watched.service.settled();
  }

  test("brings back an account's games and statistics", async () => {
    const { token, bowlerId } = await connect().me.create({ name: "Jennifer" });
    const client = connect(token);
    await importFile(client, "account.json", { account: true });
    expect((await client.me.listGames()).items).toMatchObject(account.games);
    expect([await client.alleys.getStats(bowlerId)]).toMatchObject(account.statistics);
  });

  test("brings back an alley's games, its regulars and their statistics", async () => {
    const client = connect();
    const copy = await client.alleys.create({ name: "Maple Lanes", laneCount: 2 });
    await importFile(client, "alley.json", { alley: copy });
    expect((await client.alleys.listGames(copy)).items).toMatchObject(alley.games);
    const { items: regulars } = await client.alleys.listBowlers(copy);
    regulars.sort((one, other) => one.name.localeCompare(other.name));
    expect(await Promise.all(regulars.map(({ id }) => client.alleys.getStats(id)))).toMatchObject(
      alley.statistics,
    );
  });

  test.each(scoresheets)("brings back the game in $file", async ({ file, game }) => {
    const client = connect();
    const outcomes = await importOwnerless(client, fixture(file));
    expect(await Promise.all(outcomes.map(({ ticket }) => client.getGame(ticket.id)))).toMatchObject([game]);
  });
});
