// `pinfall import` and `pinfall score FILE`.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startBadWifi } from "../../harness/bad-wifi.ts";
import { pinfall, runNode, scratchFolder } from "../../harness/child.ts";
import { useWatchedService } from "../../harness/service.ts";

const watched = useWatchedService();
const { api } = watched;
const idsIn = ({ stdout }) => stdout.match(/(?<= as )[\da-f]{24}/g);
const gamesWritten = () =>
  new Set(watched.proxy.calls.filter(({ operation, status }) => operation === "PutItem" && status === 200));

function fileOf(content) {
  const path = join(scratchFolder(), "games.csv");
  writeFileSync(path, content);
  return path;
}

test("our own CSV comes back unchanged", async () => {
  const players = [
    { name: "=1+1", notation: "9 S8/ F9 -- X X X X X X9S7", handicap: 12, lineup: ["@a", 'B, "b"'] },
    { name: "'-x;山田", notation: "7" },
    { name: "007" },
  ];
  const game = await api.start(players, { scoring: "no-tap", order: "free" });
  const { body: original } = await api.change(game, "PATCH", "/players/2", { withdrawn: true });
  const csvOf = async (id) => (await api.send("GET", `/v1/games/${id}/scoresheet?format=csv`)).text;
  const run = await pinfall(["import", fileOf(`\ufeff${await csvOf(game.id)}`.repeat(2)), "--url", api.url()]);
  expect([run.code, run.stderr, idsIn(run).length]).toEqual([
    0,
    expect.stringMatching(/^Each row is .*\n$/),
    2,
  ]);
  expect(await csvOf(idsIn(run)[1])).toBe(await csvOf(game.id));
  expect((await api.read({ id: idsIn(run)[0] })).body.players).toEqual(original.players);
});

test("a game on a pair comes back in pair order, with everyone's side", async () => {
  const players = [{ name: "Ann", startsOn: "right", notation: "X" }, { name: "Bob" }];
  const game = await api.start(players, { order: "pair" });
  const { text } = await api.send("GET", `/v1/games/${game.id}/scoresheet?format=csv`);
  const run = await pinfall(["import", fileOf(text.replace(",right", ",Right")), "--url", api.url()]);
  expect((await api.read({ id: idsIn(run)[0] })).body).toMatchObject({
    order: "pair",
    players: [{ startsOn: "right" }, { startsOn: "right" }],
    turns: [
      { lane: "left", player: 1 },
      { lane: "right", player: 2 },
    ],
  });
});

test("an import that was cut off is run again without doubling a game, and another machine's keys differ", async () => {
  const wifi = await startBadWifi(api.url);
  onTestFinished(wifi.stop);
  const env = { PINFALL_DATA: scratchFolder() };
  const lines = "Jo: XXXXXXXXXXXX\nJo: XXXXXXXXXXXX\nAl: 9- 9-\n";
  const cut = runNode(["dist/pinfall.js", "import", fileOf(lines), "--url", wifi.url], env);
  wifi.fault = () => (wifi.requests.length === 2 ? cut.child.kill("SIGKILL") && "drop-reply" : undefined);
  await cut.exit;
  await expect.poll(() => gamesWritten().size).toBeGreaterThan(0);
  const again = await pinfall(["import", fileOf(`Mei: X\r\n${lines}`), "--url", api.url()], [], env);
  // The games were sent in parallel, so how many arrived before the cut depends on timing.
  expect([gamesWritten().size, again.stdout]).toEqual([
    4,
    expect.stringMatching(/stored, and [123] stored before/),
  ]);
  const elsewhere = await pinfall(["import", fileOf(lines), "--url", api.url()]);
  expect(new Set([...idsIn(again), ...idsIn(elsewhere)]).size).toBe(7);
});

test("nothing is stored unless the whole file can be", async () => {
  const path = fileOf(
    `name,date,marks\nJo,2024-02-06,X\nAl,2024-02-06,X 78\n${"n".repeat(41)},2024-02-06,X\nMei,2/6/2024,X\n`,
  );
  const { code, stderr } = await pinfall(["import", path, "--url", api.url()]);
  expect([code, watched.proxy.calls]).toEqual([1, []]);
  expect(stderr).toMatch(
    /^Each .*\nLine 3: .*frame 2.*\nLine 4: .*40 characters.*\nLine 5: .*day first.*\nNothing was stored.\n.*--dates.*\n$/,
  );
});

test("score shows what it can read, reports the rest, and keeps a name from reaching the terminal as a command", async () => {
  const { code, stdout, stderr } = await pinfall([
    "score",
    fileOf("name,marks,total\nJo\u001b[2J,X 7/ 9-,50\nAl,X ?\n"),
  ]);
  expect([code, stdout, stderr]).toEqual([
    1,
    expect.stringContaining("| 20| 39| 48|"),
    expect.stringMatching(/^Each .*\nLine 2: .*unfinished.*\nLine 2: .*50.*48.*\nLine 3: Frame 2/),
  ]);
  expect(stdout).not.toContain("\u001b");
  expect((await pinfall(["score", "missing.csv"])).stderr).toBe("There is no file missing.csv.\n");
});

test("with no owner, each week's bare scores are new, and a deleted game can be imported again", async () => {
  const env = { PINFALL_DATA: scratchFolder() };
  const run = (...scores) =>
    pinfall(
      [
        "import",
        fileOf(`Bowler,Score\n${scores.map((score) => `Jo,${score}\n`).join("")}`),
        "--url",
        api.url(),
      ],
      [],
      env,
    );
  const [, id, token] = /as (\w+), token (\w+)/.exec((await run(150, 160)).stdout);
  expect((await run(150, 170)).stdout).toMatch(/2 games stored, and 0 stored before/);
  await api.send("DELETE", `/v1/games/${id}`, { token });
  expect((await run(150, 160, 150)).stdout).toMatch(/2 games stored, and 1 stored before/);
});

test("an account's import is previewed, corrected, listed and undone from the command", async () => {
  const ann = await api.openAccount("Ann");
  const run = (words, typed = []) =>
    pinfall([...words, "--account", "--url", api.url()], typed, { PINFALL_ACCOUNT_TOKEN: ann.token });
  const stranger = await pinfall(["imports", "--account", "--url", api.url()], [], {
    PINFALL_ACCOUNT_TOKEN: "old",
  });
  expect(stranger.stderr).toMatch(/^PINFALL_ACCOUNT_TOKEN opens no account/);
  const first = fileOf("Date,Score\n2026-03-03,150\n2026-03-10,160\n2026-03-17,170\n");
  expect((await run(["import", first, "--dry-run"])).stdout).toMatch(
    /^3 new games, 0 already there, 0 changed. Dated 2026-03-03 to 2026-03-17. Average 160. Read as ten-pin.\n.*nothing was stored/,
  );
  expect((await run(["import", first])).stdout).toMatch(/3 games stored, and 0 stored before/);
  const { stdout } = await run(["import", fileOf("Date,Score\n2026-03-03,150\n2026-03-10,165\n")]);
  expect(stdout).toMatch(
    /1 already there, 1 changed.*\n.*160 becomes 165\n.*--remove-missing:\n {2}2026-03-17 {2}Ann: 170\n/,
  );
  expect(stdout).toMatch(/Line 3: Ann 165: stored as [\da-f]{24}\n/);
  const [, id] = /--undo (\w+)/.exec(stdout);
  expect((await run(["imports", "--undo", id], ["n"])).stdout).toMatch(
    /remove 165, and bring back 160\n.*\nNothing was changed/,
  );
  expect((await run(["imports", "--undo", id], ["y"])).stdout).toMatch(
    /Undone. 1 game removed, and 1 brought back/,
  );
  expect((await run(["imports"])).stdout).toMatch(
    /games.csv: 1 game, 2026-03-10, undone\n.*games.csv: 3 games, 2026-03-03 to 2026-03-17\n$/,
  );
});

test("a series that does not add up stores nothing, and the error gives the flag that gets past it", async () => {
  const path = fileOf("Bowler,Game 1,Game 2,Series\nJo,150,160,310\nAl,140,130,270\nMei,120,130,205\n");
  const { code, stderr } = await pinfall(["import", path, "--url", api.url()]);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/Line 4: .*\nNothing was stored.\n.*--columns ".*column 4=\?/),
  ]);
  const { stdout } = await pinfall(["import", path, "--url", api.url(), "--columns", "column 4=ignore"]);
  expect(stdout).toMatch(/6 games stored/);
});

test("an alley's file is of its usual game, and stays in that game when the usual one changes", async () => {
  const { body: alley } = await api.create({ name: "A", laneCount: 2, scoring: "candlepin" }, {}, "/v1/alleys");
  const file = fileOf("Date,Bowler,String 1,String 2\n2026-03-03,Jo,101,95");
  const run = async (...flags) => {
    const args = ["import", file, "--alley", alley.id, "--add-regulars", "--url", api.url(), ...flags];
    return (await pinfall(args, [], { PINFALL_ALLEY_TOKEN: alley.token })).stdout;
  };
  expect(await run()).toMatch(/^2 new games.*Read as candlepin/);
  await api.send("PATCH", `/v1/alleys/${alley.id}`, { body: { scoring: "duckpin" }, token: alley.token });
  expect(await run()).toMatch(/^0 new games, 2 already there, 0 changed.*Read as candlepin/);
  expect(await run("--scoring", "duckpin")).toMatch(/2 changed.*Read as duckpin/);
});
