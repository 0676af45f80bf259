// The desk places and drops the balls that a lane's feed holds, and the lane's screen says that there are some.

import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { Feed } from "../../clients/feed/feed.ts";
import { inMemory } from "../harness/feed.ts";
import { click, expectAccessible, expectTexts, marksOf, WALL } from "./browser.ts";
import { expectAlert, expectNoDialog, expectStates, NINETY, onLane, useDesks } from "./desk.ts";

const { site, newAlley, book, openDesk } = useDesks();
const WAIT = { timeout: 30_000 };

async function openFedLane(players) {
  const alley = await newAlley(2);
  const { id } = await book(alley, [1], players);
  const lane = { laneId: alley.lanes[0].laneId, ...(await site.client.alleys.createLaneToken(alley, 1)) };
  const feed = await Feed.open({ client: site.client, storage: inMemory(), lane, watch: { WebSocket } });
  onTestFinished(() => feed.close());
  const bowl = async (...texts) => {
    for (const text of texts) await feed.enter(text);
    await feed.drain();
  };
  return { alley, lane, bowl, game: { id, token: alley.token } };
}

const expectMarks = ({ id }) => expect.poll(async () => marksOf(await site.client.getGame(id)), WAIT);
const expectPlan = (desk) => expectTexts(desk, ".held-list select:last-of-type option:checked");

test("a clerk corrects a misread ball, sees the sheet that follows, and the feed goes on", async () => {
  const { alley, lane, bowl, game } = await openFedLane(["Ann", "Bob"]);
  const [desk, screen] = [await openDesk(alley), await site.open(`#/lanes/${lane.laneId}`, WALL)];
  await bowl("7", "8", "3");
  await screen.getByText("2 balls not scored").waitFor();
  await onLane(desk, 1, "Place 2 held balls");
  await expectPlan(desk).toEqual(["Misread, or no ball?", "Leave for later"]);
  await click(desk, "Place the balls");
  await expectAlert(desk).toEqual([expect.stringMatching(/^One ball cannot be right/)]);
  await expectAccessible(desk);
  await desk.getByLabel("Whose is ball 1").selectOption("drop");
  await expectPlan(desk).toEqual(["Nobody's: drop it", "Ann, frame 1, second ball"]);
  await expectTexts(desk, ".held-loss").toEqual(["1 ball will be lost for good: 8."]);

  await desk.getByLabel("Pins of ball 1").selectOption("2");
  await bowl("left 7 10");
  await expectPlan(desk).toEqual([
    "Ann, frame 1, second ball",
    "Bob, frame 1, first ball",
    "Bob, frame 1, second ball",
  ]);
  await expectTexts(desk, ".held-sheet .total").toEqual(["9", "8"]);
  await click(desk, "Place 3 balls in order");
  await expectNoDialog(desk);
  await screen.getByText("not scored").waitFor({ state: "detached" });
  await bowl("10");
  await expectMarks(game).toEqual(["72 X", "35"]);
});

test("one press drops a practice ball between two games, and places the next game's balls", async () => {
  const { alley, bowl, game } = await openFedLane([{ name: "Ann", total: 150 }]);
  const desk = await openDesk(alley);
  await bowl("5");
  const second = await site.client.next(game);
  await bowl("10", "8");
  await onLane(desk, 1, "Place 3 held balls", "Drop 1 ball and place the rest in order");
  await expectNoDialog(desk);
  await expectMarks(second).toEqual(["X 8"]);
});

test("a clerk gives a ball to a bowler whose game has left the lane, and is told what dropping loses", async () => {
  const { alley, bowl, game } = await openFedLane(["Ann", "Bob"]);
  await bowl("7", "8", "1");
  await book(alley, [1], ["Cy"]);
  await bowl("4");
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Place 2 held balls");
  await desk.getByLabel("Whose is ball 1").selectOption({ label: "Bob, frame 1, first ball" });
  await desk.getByLabel("Whose is ball 2").selectOption("later");
  await click(desk, "Place 1 ball in order");
  await expectMarks(game).toEqual(["7", "8"]);
  await click(desk, "Drop it");
  await desk.getByText("1 ball will be lost for good: 1.").waitFor();
  await click(desk, "Yes, drop it");
  await expectNoDialog(desk);
});

test("a ball that the clerk gave to a bowler is kept when an earlier one is left for later", async () => {
  const { alley, bowl } = await openFedLane(["Ann", "Bob"]);
  await bowl("7", "8", "1");
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Place 2 held balls");
  await desk.getByLabel("Whose is ball 1").selectOption("drop");
  await desk.getByLabel("Whose is ball 2").selectOption({ label: "Bob, frame 1, first ball" });
  await desk.getByLabel("Whose is ball 1").selectOption("later");
  await expect.poll(() => desk.getByLabel("Whose is ball 2").inputValue()).toBe("later");
});

test("a latecomer is offered none of the balls from before they came, and Move waits for those", async () => {
  const { alley, bowl, game } = await openFedLane([{ name: "Ann", notation: "X X" }]);
  await bowl("7", "9", "2", "10");
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Add player");
  await desk.getByRole("textbox", { name: "Name" }).waitFor();
  await desk.keyboard.type("Hal\n");
  await expectNoDialog(desk);
  await bowl("1");
  await click(desk, "Move");
  await desk.getByLabel("Whose is ball 1").selectOption("drop");
  await expectPlan(desk).toEqual([
    "Nobody's: drop it",
    "Ann, frame 3, second ball",
    "Ann, frame 4, first ball",
    "Hal, frame 1, first ball",
  ]);
  await click(desk, "Drop 1 ball and place the rest in order", "Move party");
  await expectStates(desk).toEqual(["free", "playing"]);
  await expectMarks(game).toEqual(["X X 72 X", "1"]);
});

test("a game that was begun before Play again follows on from its first ball", async () => {
  const { alley, bowl, game } = await openFedLane([{ name: "Ann", notation: NINETY }]);
  await bowl("3", "5", "2", "10");
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Play again");
  await desk.getByText("The pinsetter has 4 balls that it has not scored.").waitFor();
  await click(desk, "Start game 2", "Place 4 held balls");
  await desk.getByLabel("Whose is ball 2").selectOption({ label: "Ann, frame 1, first ball" });
  await click(desk, "Drop 1 ball and place the rest in order");
  await expectMarks({ id: (await site.client.getGame(game.id)).series.next }).toEqual(["52 X"]);
});
