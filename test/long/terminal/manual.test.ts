// `pinfall play --manual`: typed balls, corrections, changes to the roster, outages and conflicts.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../../clients/client/index.ts";
import { saveBookmark } from "../../../clients/terminal/session.ts";
import { startBadWifi } from "../../harness/bad-wifi.ts";
import { pinfall, runNode, scratchFolder } from "../../harness/child.ts";
import { marksOf } from "../../harness/rulings.ts";
import { useWatchedService } from "../../harness/service.ts";

const service = useWatchedService();
const { api } = service;
const bookmarked = async ({ PINFALL_DATA }) =>
  (await api.read(JSON.parse(readFileSync(join(PINFALL_DATA, "play.json"))))).body;

test("named pins, fouls, corrections, undo and the roster", async () => {
  const env = { PINFALL_DATA: scratchFolder() };
  const typed = [
    1,
    "Jo",
    "help",
    "left 7-10",
    "left 4",
    "left 7",
    "f",
    "/",
    "X",
    "undo",
    "72",
    "fix 1 1 S8/",
    "fix 9 1 X",
    "add Mei Li",
    "X",
  ];
  const { stdout, code } = await pinfall(
    ["play", "--manual", "--url", api.url()],
    [...typed, "rename 2 May", "handicap 2 36", "withdraw 1", "history"],
    env,
  );
  const { players } = await bookmarked(env);
  expect([code, players.map(marksOf)]).toEqual([0, ["S8/ F/ 72", "X"]]);
  expect(players).toMatchObject([{ withdrawn: true }, { name: "May", handicap: 36 }]);
  expect(stdout).toMatch(
    /4 pin is already down[\s\S]*Foul![\s\S]*Undid Jo's strike in frame 3\.[\s\S]*no such player[\s\S]*S81 became S8\//,
  );
});

test("no-tap, free order and Baker teams", async () => {
  const env = { PINFALL_DATA: scratchFolder() };
  const flags = ["--manual", "--scoring", "no-tap", "--order", "free", "--baker", "--url", api.url()];
  const { stdout } = await pinfall(["play", ...flags], [2, "Reds", "Blues", "A, B", "", "C", "2: 9", "9"], env);
  expect((await bookmarked(env)).players.map(marksOf)).toEqual(["X", "X"]);
  expect(stdout).toMatch(/Player 1 \(A\)[\s\S]*Strike! You knocked down 9 pins[\s\S]*Player 1 \(B\)/);
});

test("five-pin takes values, letters and a foul after the fall, and candlepin has two boxes a turn", async () => {
  const play = async (scoring, typed) => {
    const env = { PINFALL_DATA: scratchFolder() };
    const { stdout } = await pinfall(
      ["play", "--manual", "--scoring", scoring, "--url", api.url()],
      typed,
      env,
    );
    return [(await bookmarked(env)).players.map(marksOf), stdout];
  };
  expect(await play("five-pin", [1, "Jo", "12", "2", "3", "h", "10 foul", "left 1 5", "fix 1 1 L/"])).toEqual([
    ["L/ H/F A"],
    expect.stringMatching(/how many points fell \(0-15[\s\S]*Fouls/),
  ]);
  expect(await play("candlepin", [2, "Jo", "Al", "721", "X", "f", "/"])).toEqual([
    ["721 X", "F/"],
    expect.stringMatching(/Ten-box/),
  ]);
});

test("on a pair, the prompt names the lane, and a ball may be for the other", async () => {
  const env = { PINFALL_DATA: scratchFolder() };
  const flags = ["--manual", "--order", "pair", "--url", api.url()];
  const { stdout } = await pinfall(["play", ...flags], [2, "Ann", "Bob", "2: 7", "2", "X", "81"], env);
  expect((await bookmarked(env)).players.map(marksOf)).toEqual(["X 81", "72"]);
  expect(stdout).toMatch(/Player 1 on the left lane[\s\S]*Player 2 on the right[\s\S]*Player 1 on the right/);
});

test("balls entered offline are kept, and sent after a --resume", async () => {
  const wifi = await startBadWifi(api.url);
  onTestFinished(wifi.stop);
  const env = { PINFALL_DATA: scratchFolder() };
  const run = runNode(["dist/pinfall.js", "play", "--manual", "--url", wifi.url], env);
  run.child.stdin.write("1\nJo\nX\n");
  await run.prints(/Jo +\| X /);
  wifi.fault = () => "drop-request";
  run.child.stdin.end("7\n/\n");
  await run.exit;
  expect(run.stdout).toMatch(/Offline: 2 balls saved[\s\S]*\| X \| 7\/\|/);
  wifi.reset();
  await pinfall(["play", "--resume"], [], env);
  expect((await bookmarked(env)).players.map(marksOf)).toEqual(["X 7/"]);
});

/** Resumes an existing game in manual mode, through a proxy that can make the network fail. */
async function resume(game) {
  const wifi = await startBadWifi(api.url);
  onTestFinished(wifi.stop);
  const env = { PINFALL_DATA: scratchFolder() };
  saveBookmark(join(env.PINFALL_DATA, "play.json"), {
    id: game.id,
    token: game.token,
    round: 0,
    manual: true,
    url: wifi.url,
  });
  const run = runNode(["dist/pinfall.js", "play", "--resume"], env);
  await run.prints(/how many pins/);
  const type = (...lines) => run.child.stdin.write(lines.map((line) => `${line}\n`).join(""));
  const leave = () => run.child.stdin.end() && run.exit;
  return { wifi, env, run, type, leave };
}

test("corrections, the roster and undo work offline, and history describes what they became", async () => {
  const game = await api.start(["Ann", "Bob", "Cy"]);
  await api.bowlAll(game, [10, 7, 2, 5, 4]);
  const { wifi, env, run, type, leave } = await resume(game);
  wifi.fault = () => "drop-request";
  type("fix 1 1", "undo", "undo", "add Mei", "rename 2 Rob", "history");
  await leave();
  expect(run.stdout).toMatch(
    /Undid the correction of Ann's frame 1\.[\s\S]*Undid Cy's 4 in frame 1\.[\s\S]*Offline: 5 changes saved[\s\S]*history needs the network/,
  );
  wifi.reset();
  const { stdout } = await pinfall(["play", "--resume"], ["history"], env);
  expect(stdout).toMatch(
    /6\. Player 1, frame 1: X became empty \(undone\)\n7\. Undid 6\n8\. Player 3, frame 1: 4 taken back\n9\. Mei joined/,
  );
  expect((await bookmarked(env)).players.map(marksOf)).toEqual(["X", "72", "5", ""]);
});

test("undo answers while a request hangs", async () => {
  const { wifi, run, type } = await resume(await api.start(["Ann"]));
  wifi.fault = () => "hang";
  type("X", "undo");
  await run.prints(/Undid Ann's strike[\s\S]*how many pins/);
  expect(wifi.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
});

test("a frame that someone else entered differently is shown both ways, and the later balls are kept", async () => {
  const game = await api.start(["Ann"]);
  const { run, type, leave } = await resume(game);
  await api.bowlAll(game, [2]);
  type("3/ X", "", "2/3", "2/");
  await leave();
  expect(run.stdout).toMatch(
    /Ann's frame 1 differently\.\n {2}mine: {3}3\/\n {2}theirs: 2\n[\s\S]*Please answer[\s\S]*more balls than frame 1/,
  );
  expect((await api.read(game)).body.players.map(marksOf)).toEqual(["2/ X"]);
});

test("a deleted game ends the session with a message", async () => {
  const game = await api.start(["Ann"]);
  const { run, type } = await resume(game);
  await api.remove(game);
  type("X");
  await run.prints(/Strike/);
  run.child.stdin.end();
  expect([await run.exit, run.stderr]).toEqual([1, expect.stringContaining("has been deleted")]);
});

test("end, the same players again, the series' totals, and a --resume in its third game", async () => {
  const env = { PINFALL_DATA: scratchFolder() };
  const typed = [2, "Ann", "Bob", "handicap 2 10", "X", "72", "end", "y", "s", "54", "end", "y", " Same ", "X"];
  const { stdout } = await pinfall(["play", "--manual", "--url", api.url()], typed, env);
  expect(stdout).toMatch(
    /Game 2\nName[\s\S]*The series so far:\n {2}Ann: 10 \+ 9 = 19\n {2}Bob: 9 \+ 0 = 9, or 19 with handicap\n/,
  );
  expect((await pinfall(["play", "--resume"], [7], env)).stdout).toMatch(/^Game 3\n/);
  const third = await bookmarked(env);
  expect([third.series.number, third.players.map(marksOf)]).toEqual([3, ["X", "7"]]);
});

test.each([true, false])(
  "--resume follows a next game that someone else started (manual: %s)",
  async (manual) => {
    const game = await api.start(["Ann"]);
    const env = { PINFALL_DATA: scratchFolder() };
    saveBookmark(join(env.PINFALL_DATA, "play.json"), {
      id: game.id,
      token: game.token,
      round: 0,
      manual,
      url: api.url(),
    });
    await api.change(game, "POST", "/end");
    const { body: second } = await api.change(game, "POST", "/next");
    await pinfall(["play", "--resume"], [manual ? "7" : ""], env);
    expect(await bookmarked(env)).toMatchObject({ id: second.id, version: 1 });
  },
);

test("pinfall watch follows the series, and ends on its totals", async () => {
  const game = await api.start([{ name: "Jo", notation: "X".repeat(12) }]);
  const run = runNode(["dist/pinfall.js", "watch", game.links.page]);
  await run.prints(/Jo wins with 300/);
  const { body: second } = await api.change(game, "POST", "/next");
  await run.prints(/Game 2\n[\s\S]*Jo is up/);
  await api.bowlAll({ ...second, token: game.token }, Array(12).fill(10));
  await run.prints(/Jo: 300 \+ 300 = 600/);
});

test("a winner goes home with their win, and comes back to the same row, at Play again or in mid-game", async () => {
  const env = { PINFALL_DATA: scratchFolder() };
  const first = [2, "Ann", "Bob", "handicap 2 10", ...Array(10).fill(["--", "X"]).flat(), "X", "X"];
  const second = ["y", "c", "", "7", "1, Cy", "54", "end"];
  const third = ["y", "c", "bob, 2", "add ann", "bumpers 1", "X", "72", "end"];
  const typed = [...first, ...second, ...third];
  const { stdout } = await pinfall(["play", "--manual", "--url", api.url()], typed, env);
  expect(stdout).toMatch(/Bob wins with 310![\s\S]*Please name from 1 to 5[\s\S]*Nobody has number 7/);
  expect(stdout).toMatch(/ {2}1\. Ann\n {2}2\. Cy\n {2}3\. Bob \(sat out\)\n[\s\S]*Bumpers: Cy/);
  expect(
    stdout
      .split("The series so far:\n")
      .at(-1)
      .match(/^ {2}.*/gm),
  ).toEqual(["  Ann: 0 + 9 + 0 = 9", "  Bob: 300 + 9 = 309, or 329 with handicap", "  Cy: 0 + 10 = 10"]);
});

test("rejoin takes a name, and says so when its number is somebody's who never left", async () => {
  const typed = [3, "Ann", "Bo", "Cy", "end", "y", "c", "1, 3", "rejoin 2", "rejoin Di", "rejoin bo", "9-"];
  const env = { PINFALL_DATA: scratchFolder() };
  const { stdout } = await pinfall(["play", "--manual", "--url", api.url()], typed, env);
  expect(stdout).toContain("Player 2 is Cy, who has not left. To bring somebody back, type rejoin Bo.");
  expect(stdout).toContain('"Di" is nobody who has left.');
  expect(stdout).toContain("You knocked down 0 pins.");
  expect((await bookmarked(env)).players).toMatchObject([
    { name: "Ann" },
    { name: "Cy" },
    { name: "Bo", seat: 2 },
  ]);
});

test("a game that was ended early has no winner, and undo reopens it with every ball", async () => {
  const game = await api.start([
    { name: "Ann", notation: "9- ".repeat(10) },
    { name: "Bob", notation: "X ".repeat(9) },
  ]);
  const { run, type, leave } = await resume(game);
  type("end", "undo");
  await leave();
  expect(run.stdout).toMatch(/ended early, with no winner\.\nType undo to reopen[\s\S]*Player 2, how many/);
  expect((await api.read(game)).body).toMatchObject({
    status: "playing",
    players: [{ total: 90 }, { total: 240 }],
  });
});

test("undo at Play again leaves a game finished if it is old, or if somebody has started the next", async () => {
  const players = [{ name: "Jo", notation: "X".repeat(12) }];
  const undoIn = async (game, meanwhile) => {
    const env = { PINFALL_DATA: scratchFolder() };
    saveBookmark(join(env.PINFALL_DATA, "play.json"), { ...game, round: 0, manual: true, url: api.url() });
    const run = runNode(["dist/pinfall.js", "play", "--resume"], env);
    await run.prints(/Play again/);
    await meanwhile?.();
    run.child.stdin.end("undo\n");
    await run.exit;
    expect((await api.read(game)).body.status).toBe("finished");
    return run.stdout;
  };
  expect(await undoIn(await api.start(players, { playedAt: "2025-03-01T20:00Z" }))).toContain("stays finished");
  const game = await api.start(players);
  expect(await undoIn(game, () => api.change(game, "POST", "/next"))).toMatch(/did not count\.\nGame 2/);
});

test.each([
  [["--manual"], "X"],
  [["--seed", "1"], ""],
])("with %j, undo takes back Play again, which then works again", async (flags, ball) => {
  const game = await api.start([{ name: "Jo", notation: "X".repeat(12) }]);
  const env = { PINFALL_DATA: scratchFolder() };
  saveBookmark(join(env.PINFALL_DATA, "play.json"), { ...game, round: 0, url: api.url() });
  const { stdout } = await pinfall(
    ["play", "--resume", ...flags],
    ["y", "s", "undo", "y", "c", "1, Mei", ball],
    env,
  );
  expect(stdout.match(/Jo wins with 300/g)).toHaveLength(2);
  expect(await bookmarked(env)).toMatchObject({
    series: { number: 2, previous: game.id },
    players: [{ name: "Jo" }, { name: "Mei" }],
    last: { player: 1, frame: 1 },
  });
});

async function sell(sale) {
  const client = new PinfallClient({ url: api.url() });
  const alley = await client.alleys.create({ name: "Maple Lanes", laneCount: 2 });
  const players = [{ name: "Ann", notation: "X X X X X X X X X XX" }];
  return { client, alley, game: await client.alleys.createGame(alley, { lanes: [1], players, ...sale }) };
}

test("a party is told to ask the desk for a game, for time and for a lane, and plays on once it has", async () => {
  const { client, alley, game } = await sell({ maxGames: 1, minutes: 1 });
  const atDesk = { id: game.id, token: alley.token };
  const { run, type, leave } = await resume(game);
  type("X", "y", "s");
  await run.prints(
    /That was your one game\. Ask the desk for another\.\nA new series is on no lane.*\nPress enter/,
  );
  await client.changeGame(atDesk, { maxGames: 2 });
  service.skewMs = 60_000;
  type("");
  await run.prints(/Your time is up\. Ask the desk/);
  await client.changeGame(atDesk, { minutes: 60 });
  await client.alleys.setLane(alley, 1);
  type("");
  await run.prints(/You no longer have a lane/);
  await client.alleys.setLane(alley, 2, game.id);
  type("");
  await run.prints(/Game 2\nOn lane 2\n/);
  await leave();
});

test("a sale does not stop undo from reopening the game", async () => {
  const { client, alley, game } = await sell({ maxGames: 1 });
  const { run, type, leave } = await resume(game);
  type("X");
  await run.prints(/Play again/);
  await client.changeGame({ id: game.id, token: alley.token }, { maxGames: 2 });
  type("undo", "history");
  await leave();
  expect(run.stdout).toMatch(/Undid Ann's strike[\s\S]*The series was limited to 2/);
});

test("a watcher is told of a move, a lost lane and the end of the party's time", async () => {
  service.skewMs = -120_000;
  const { client, alley, game } = await sell({ minutes: 1 });
  const run = runNode(["dist/pinfall.js", "watch", game.id, "--url", api.url()]);
  await run.prints(/On lane 1/);
  await client.alleys.setLane(alley, 1);
  await run.prints(/You no longer have a lane/);
  await client.alleys.setLane(alley, 2, game.id);
  await run.prints(/On lane 2/);
  await client.bowl({ id: game.id, token: game.token }, { pins: 10 });
  await run.prints(/Your time seems to be up/);
});
