// One evening at an alley, on all its devices: two desks, a phone, a pinsetter's feed, two lane screens and the board.

import { expect, test } from "vitest";
import { runNode, scratchFolder } from "../harness/child.ts";
import { click, expectSeries, expectSheet, expectTexts, tap, WALL } from "./browser.ts";
import {
  enterNames,
  expectStates,
  expectTile,
  fromLaneMenu,
  onLane,
  savedBy,
  signIn,
  useDesks,
  valueIn,
} from "./desk.ts";
import { playAgain } from "./scoring-steps.ts";

const { site, newAlley, newRegular, openDesk, scoresOf } = useDesks({ guardsTaps: true, whole: true });

/** Runs the pinsetter's command exactly as the desk shows it for the lane. */
async function startFeed(desk, lane) {
  await fromLaneMenu(desk, lane, "Screen and pinsetter");
  await desk.getByText("The pinsetter", { exact: true }).click();
  await click(desk, "Make a token");
  const [setting, program, ...args] = (await valueIn(desk, "Pinsetter's command")).split(" ");
  await click(desk, "Close");
  const env = Object.fromEntries([setting.split("="), ["PINFALL_DATA", scratchFolder()]]);
  const feed = runNode(["--import", "tsx", `bin/${program}.ts`, ...args], env);
  return Object.assign(feed, { bowl: (balls) => feed.child.stdin.write(`${balls.join("\n")}\n`) });
}

async function startGame(desk, lane, gamesSold, ...names) {
  await onLane(desk, lane, "Start game");
  await enterNames(desk, ...names);
  await desk.getByLabel("Games sold").fill(String(gamesSold));
  await click(desk, "Start game");
}

test("an evening with a broken lane and a shift change", { timeout: 900_000 }, async () => {
  const alley = await newAlley(2);
  const [jennifer, zoe] = [await newRegular(alley, "Jennifer"), await newRegular(alley, "Zoë")];
  const [day, night] = [await openDesk(alley), await openDesk(alley)];
  const overOne = await site.open(`#/lanes/${alley.lanes[0].laneId}`, WALL);
  const overTwo = await site.open(`#/lanes/${alley.lanes[1].laneId}`, WALL);
  const board = await site.open(`#/boards/${alley.boardId}`, WALL);
  const feed = await startFeed(day, 2);

  // A party scores lane 1 on a phone, with a code from the desk that did not start its game.
  await startGame(day, 1, 2, "Zoe", "Austin");
  await onLane(night, 1, "Links");
  await night.getByLabel("Guests can score for").selectOption("Everybody");
  const phone = await site.open("");
  await tap(phone, "Join with a code");
  await phone.getByLabel("Invitation code").fill(await night.locator(".invitation-code").textContent());
  await click(night, "Close");
  await tap(phone, "Join");
  await tap(phone, "Just keep score");
  await tap(phone, "Strike", "Strike");
  await expectSheet(overOne).toEqual(["X", "X"]);

  // Lane 2's pinsetter scores a regular's perfect game.
  await startGame(night, 2, 1, "Jennifer");
  await expectTexts(overTwo, "h1").toEqual(["Jennifer is up"]);
  feed.bowl(Array(12).fill(10));
  await expectTexts(overTwo, "h1").toEqual(["Jennifer finishes with 300"]);
  await expectTexts(board, ".tile li").toEqual(["Zoë10", "Austin10", "Jennifer300"]);
  await onLane(day, 2, "Clear");
  await expectStates(day).toEqual(["playing", "free"]);

  // Lane 1 breaks, and its party moves to lane 2.
  await fromLaneMenu(day, 1, "Lane is broken", "Move party");
  await expectTexts(overOne, "h1").toEqual(["Lane 1 is closed"]);
  await expectSheet(overTwo).toEqual(["X", "X"]);
  await expectStates(night).toEqual(["closed", "playing"]);
  await expectTexts(board, ".tile-state").toEqual(["Closed", "Frame 2"]);

  // The shift changes: one desk closes, and the other replaces the link but keeps the pinsetters. The phone and the
  // feed go on.
  await click(day, "More", "Close the desk", "Yes, close the desk");
  await expectTexts(day, "h1").toEqual(["Front desk"]);
  expect(JSON.parse(await savedBy(day))).toEqual({ "pinfall.ever-held": '["alley"]' });
  await click(night, "More", "Settings", "Replace link");
  await night.getByLabel("Keep the pinsetters working").check();
  await click(
    night,
    "Yes, replace link",
    "I have saved it",
    "More",
    "Settings",
    "Owner's link",
    "Show my link",
    "Id and token",
  );
  await expect.poll(() => valueIn(night, "Alley's token")).not.toBe(alley.token);
  await signIn(day, { id: alley.id, token: await valueIn(night, "Alley's token") });
  while (await night.locator("dialog[open]").count()) await click(night, "Close");
  feed.bowl(Array(9).fill([9, 0, 8, 0]).flat());
  await expectTexts(overTwo, "h1").toEqual(["Zoë wins with 100"]);
  await expectTile(day, 2).toBe("Lane 2, Zoë, Austin, 1 game left");

  // Play again on the party's phone starts the next game on the same lane, until the games sold are used up.
  await playAgain(phone);
  await expectTexts(overTwo, "h1").toEqual(["Zoë is up"]);
  feed.bowl(Array(24).fill(10));
  await phone.getByText("That was the last of your 2 games. Ask the desk for another.").waitFor();
  await onLane(day, 2, "Play again", "Start game 3");
  await tap(phone, "Strike");
  await expectSheet(overTwo).toEqual(["X", ""]);
  await expectSeries(phone).toEqual(["Zoë 100 300 10 410", "Austin 90 300 0 390"]);

  // The party leaves in the middle of game 3, and lane 1 is repaired.
  await fromLaneMenu(night, 2, "Clear", "Yes, clear");
  await onLane(night, 1, "Open lane");
  await expectStates(day).toEqual(["free", "free"]);
  await expectTexts(overOne, "h1").toEqual(["Lane 1"]);
  await expectTexts(overTwo, "h1").toEqual(["Lane 2"]);
  await expectTexts(board, ".tile-state").toEqual(["Open", "Open"]);
  feed.child.stdin.end();
  expect([await feed.exit, feed.stderr]).toEqual([0, ""]);
  expect(await scoresOf(jennifer)).toEqual([300]);
  expect(await scoresOf(zoe)).toEqual([300, 100]);
});
