// Opens a data folder that an earlier release's command wrote: its database, bookmarks, outbox and import
// secret.

import { cpSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { startService } from "../../infra/local/service.ts";
import { pinfall, scratchFolder } from "../harness/child.ts";
import { marksIn, RELEASES, recordOf } from "../release/records.ts";

describe.each(RELEASES)("the data folder of %s", (release) => {
  const { bowling, cslam, imported, missed, owners, imports = [] } = recordOf(release, "data-folder");

  function copyOfFolder() {
    const folder = scratchFolder();
    cpSync(`test/fixtures/${release}/data-folder`, folder, { recursive: true });
    return folder;
  }

  /** Runs the command on a copy of the folder. */
  async function run(args, typed = []) {
    const dataFolder = copyOfFolder();
    const { code, stdout, stderr } = await pinfall(args, typed, { PINFALL_DATA: dataFolder, ...owners });
    expect(code, stderr).toBe(0);
    return { stdout, dataFolder };
  }

  async function clientOf({ dataFolder }) {
    const service = await startService({ dataFolder, services: { log: () => {} } });
    onTestFinished(service.stop);
    return new PinfallClient({ url: service.url });
  }

  test("resumes a game in manual mode, with the balls that were typed offline", async () => {
    const client = await clientOf(await run(["play", "--resume"], bowling.typed));
    expect(marksIn(await client.getGame(bowling.id))).toEqual(bowling.marks);
  });

  test("resumes a game of CSlam", async () => {
    const client = await clientOf(await run(["cslam", "--resume"], cslam.typed));
    expect(await client.cslam.getGame(cslam.id)).toMatchObject({
      status: "finished",
      players: [{ hand: { dice: cslam.dice } }],
    });
  });

  test("doubles no game when a file is imported again", async () => {
    const { stdout } = await run(["import", `test/fixtures/${release}/games.csv`]);
    for (const { id, token } of imported) expect(stdout).toMatch(new RegExp(`before.*${id}.*${token}`));
    expect(stdout).toMatch(/\b0 games stored/);
  });

  test.each(imports)("doubles no game of $what", async ({ file, flags, ids }) => {
    const { stdout } = await run(["import", `test/fixtures/${release}/${file}`, ...flags]);
    for (const id of ids) expect(stdout).toMatch(new RegExp(`before.*${id}`));
    expect(stdout).toMatch(/\b0 games stored/);
  });

  test.runIf(missed)("gives a bowler the result that was on its way when the release was killed", async () => {
    const service = await startService({ dataFolder: copyOfFolder(), services: { log: () => {} } });
    onTestFinished(service.stop);
    const statistics = async () => (await fetch(`${service.url}/v1/bowlers/${missed.bowlerId}/stats`)).json();
    expect(await statistics()).not.toMatchObject(missed.statistics);
    await service.recover();
    expect(await statistics()).toMatchObject(missed.statistics);
  });
});
