// `pinfall play`, on a pipe.

import { statSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { PinfallClient } from "../../../clients/client/index.ts";
import { readBookmark, saveBookmark } from "../../../clients/terminal/session.ts";
import { screenOn } from "../../../clients/terminal/terminal.ts";
import { pinfall, runNode, scratchFolder } from "../../harness/child.ts";
import { useWatchedService } from "../../harness/service.ts";

const watched = useWatchedService();
const enters = (count) => Array(count).fill("");
const ballsIn = (text) => text.match(/^.*(knocked down|gutter ball).*$/gm);

const NEW_DATABASE = expect.stringMatching(/^Made a new, empty database in .*\n$/);

test("the dialogue, to a winner and through a second game with another number of players", async () => {
  const misses = (count) => Array(count).fill("-");
  const typed = [
    2,
    "Jennifer",
    "Austin",
    0,
    7,
    "x",
    1,
    "/",
    4,
    0,
    3,
    0,
    0,
    2,
    ...misses(28),
    "Y",
    1,
    "Solo",
    ...Array(12).fill(10),
    "no",
  ];
  const { code, stdout, stderr } = await pinfall(["play", "--manual"], typed);
  expect([code, stderr]).toEqual([0, NEW_DATABASE]);
  expect(stdout).toMatch(
    /^How many players \(1-5\)\? 2\nEnter Player 1's name: Jennifer\nEnter Player 2's name: Austin\n/,
  );
  expect(ballsIn(stdout).slice(0, 5)).toEqual([
    "Awe, you got a gutter ball, 0 pins.",
    "You knocked down 7 pins.",
    "Strike! You knocked down 10 pins.",
    "You knocked down 1 pin.",
    "Spare! You knocked down 9 pins.",
  ]);
  expect(stdout.match(/pins?\.\nName +\| 1 \|/g)).toHaveLength(ballsIn(stdout).length);
  expect(stdout).toMatch(
    /Jennifer wins with 23!\nPlay again \(y\/n\)\? Y\nType s for the same players.*\nHow many players \(1-5\)\? 1\n/,
  );
  expect(stdout).toContain("Solo wins with 300!");
  expect(stdout).not.toContain("\u001b");
});

test("a script written for the release still gets new players, even with a stray empty line", async () => {
  const { stdout } = await pinfall(
    ["play", "--manual"],
    [1, "Jo", ...Array(12).fill("X"), "y", "", 1, "s", "X"],
  );
  expect(stdout).toMatch(/Enter Player 1's name: s\n[\s\S]*^s +\| X /m);
  expect(stdout).not.toContain("Game 2");
});

test("simulated games make a series too, until it is as long as it may be", async () => {
  const env = { PINFALL_DATA: scratchFolder() };
  const game = await watched.api.start(["Jo"], { maxGames: 2 });
  saveBookmark(join(env.PINFALL_DATA, "play.json"), { ...game, round: 0, url: watched.api.url() });
  const { stdout } = await pinfall(["play", "--resume"], [...enters(21), "y", "s", ...enters(21), "y"], env);
  expect(stdout).toMatch(/Game 2\n[\s\S]*The series so far:\n {2}Jo: \d+ \+ \d+ = \d+\n/);
  expect(stdout.match(/same players/g)).toHaveLength(1);
});

test("a tie names every winner, and Play again has no default", async () => {
  const { stdout } = await pinfall(
    ["play", "--manual"],
    [3, "A", "B", "C", ...Array(36).fill("X"), "", "maybe", "n"],
  );
  expect(stdout).toContain("It's a tie! A, B and C win with 300.");
  expect(stdout.match(/Please answer y or n/g)).toHaveLength(2);
});

test("a wrong answer is explained and asked again", async () => {
  const { stdout } = await pinfall(["play"], ["abc", 0, 6, 2.5, "", " 1\r", " ", "\u001b[2J", "Jo", "go", ""]);
  expect(stdout.match(/Please enter a whole number from 1 to 5/g)).toHaveLength(5);
  expect(stdout).toMatch(/at least one character[\s\S]*control characters/);
  expect(stdout).toContain(
    "Player 1, press enter to bowl.go\nJust press enter, without typing anything.\nPlayer 1, press enter to bowl.\n",
  );
  expect(stdout).not.toContain("\u001b");
  expect(ballsIn(stdout)).toHaveLength(1);
});

test("an impossible ball is explained, and not recorded", async () => {
  const { stdout } = await pinfall(["play", "--manual"], [1, "Jo", "/", "what", "", 11, 7, 4, "X", 3]);
  expect(stdout).toMatch(/Only 3 pins are standing for Jo/);
  expect(ballsIn(stdout)).toEqual(["You knocked down 7 pins.", "Spare! You knocked down 3 pins."]);
});

test("a seed repeats a game exactly, on a deployment too, and across a --resume", async () => {
  const whole = ballsIn((await pinfall(["play", "--seed", "7"], [1, "Jo", ...enters(21)])).stdout);
  const env = { PINFALL_DATA: scratchFolder() };
  const start = await pinfall(
    ["play", "--seed", "7", "--url", watched.api.url()],
    [1, "Jo", ...enters(5)],
    env,
  );
  expect([start.code, start.stdout]).toEqual([
    0,
    expect.stringMatching(/To resume it, run: .*play --resume\n$/),
  ]);
  expect(statSync(join(env.PINFALL_DATA, "play.json")).mode & 0o077).toBe(0);
  const rest = await pinfall(["play", "--resume"], enters(21), env);
  expect([...ballsIn(start.stdout), ...ballsIn(rest.stdout)]).toEqual(whole);
  expect(watched.log.filter(({ route }) => route.endsWith("/bowls"))).toHaveLength(whole.length);
  expect(await pinfall(["play", "--resume"], [], env)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^There is no game to resume/),
  });
  expect(ballsIn((await pinfall(["play", "--seed", "8"], [1, "Jo", ...enters(21)])).stdout)).not.toEqual(whole);
});

test("Ctrl-C leaves cleanly, and the game resumes, even through a service that is already running", async () => {
  const env = { PINFALL_DATA: scratchFolder(), PORT: "0" };
  const run = runNode(["dist/pinfall.js", "play", "--manual"], env);
  run.child.stdin.write("1\nJo\nX\n");
  await run.prints(/Strike![\s\S]*Player 1/);
  run.child.kill("SIGINT");
  expect([await run.exit, run.stderr, run.stdout]).toEqual([
    0,
    NEW_DATABASE,
    expect.stringContaining("--resume"),
  ]);
  await runNode(["dist/pinfall.js", "serve"], env).prints(/try/);
  expect((await pinfall(["play", "--resume"], [7], env)).stdout).toContain("Jo   | X | 7 |");
});

test("a ball that someone else got in before is not counted", async () => {
  const folder = scratchFolder();
  const game = await watched.api.start();
  saveBookmark(join(folder, "play.json"), { ...game, round: 0, url: watched.api.url() });
  const resumed = runNode(["dist/pinfall.js", "play", "--resume"], { PINFALL_DATA: folder });
  await resumed.prints(/press enter/);
  await watched.api.bowlAll(game, [10]);
  resumed.child.stdin.write("\n");
  await resumed.prints(/did not count[\s\S]*Jennifer \| X [\s\S]*Player 2, press enter/);
  expect((await watched.api.read(game)).body.version).toBe(1);
});

test("after resuming a past series, the same players start a new one", async () => {
  const folder = scratchFolder();
  const client = new PinfallClient({ url: watched.api.url() });
  const players = [{ name: "Jo", notation: "X X X X X X X X X XXX", handicap: 5 }];
  const game = await client.createGame({ players, playedAt: "2025-03-01T20:00Z" });
  saveBookmark(join(folder, "play.json"), { ...game, round: 0, url: watched.api.url() });
  const { stdout } = await pinfall(["play", "--resume"], ["y", "s", ""], { PINFALL_DATA: folder });
  expect(stdout).toContain("Type s to start a new series with the same players.");
  expect((await client.getGame(game.id)).series).toEqual({ number: 1 });
  expect(await client.getGame(readBookmark(join(folder, "play.json")).id)).toMatchObject({
    series: { number: 1 },
    status: "playing",
    players: [{ name: "Jo", handicap: 5 }],
  });
});

test("--max-players lifts the five", async () => {
  const { stdout } = await pinfall(["play", "--max-players", "100"], [101, 6, ..."ABCDEF", ""]);
  expect(stdout).toMatch(/\(1-100\)\? 101\nPlease[\s\S]*^F +\|/m);
});

test.each([
  [["--max-players", "101"], /1 to 100/],
  [["--seed", "abc"], /whole number/],
  [["--seed", "1", "--manual"], /cannot be used with/],
  [["--url", "example.com"], /http/],
])("%j is refused", async (flags, message) => {
  expect(await pinfall(["play", ...flags])).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test.each([
  [true, {}, true],
  [true, { NO_COLOR: "1" }, false],
  [false, { FORCE_COLOR: "1" }, false],
])("on a terminal (%s) with %j, colour is %s", (isTTY, env, coloured) => {
  const output = Object.assign(new PassThrough(), { isTTY });
  screenOn(output, env).say("Strike!", "good");
  expect(String(output.read()).includes("\u001b[")).toBe(coloured);
});

test("on a pair, simulated balls change lane with each frame, to the end of the game", async () => {
  const { code, stdout } = await pinfall(
    ["play", "--order", "pair", "--seed", "1"],
    [2, "Ann", "Bob", ...enters(42)],
  );
  const lanes = stdout.match(/(?<=Player 2, press enter to bowl on the )\w/g).join("");
  expect([code, lanes]).toEqual([0, expect.stringMatching(/^(r+l+){5}$/)]);
  expect(stdout).toMatch(/wins? with/);
});

test.each([
  ["five-pin", 450],
  ["candlepin", 300],
])("a simulated game of %s is played to its end", async (scoring, perfect) => {
  const flags = ["--scoring", scoring, "--seed", "7"];
  const { code, stdout } = await pinfall(["play", ...flags], [1, "Jo", ...enters(30), "no"]);
  const total = Number(/Jo.* (\d+)\D*Play again/s.exec(stdout)?.[1]);
  expect([code, total > 0, total < perfect]).toEqual([0, true, true]);
});
