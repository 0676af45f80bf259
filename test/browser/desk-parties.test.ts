// A party at the front desk: its code, selling it more, its players, its next game, and clearing it.

import { expect, test } from "vitest";
import { button, click, expectAccessible, expectTexts, LAPTOP, PERFECT } from "./browser.ts";
import { installClock, skipTime } from "./clock.ts";
import {
  chooseLane,
  enterNames,
  expectAlert,
  expectNoDialog,
  expectPlayers,
  expectStates,
  expectTile,
  fromLaneMenu,
  goToDeskTab,
  NINETY,
  onLane,
  useDesks,
} from "./desk.ts";

const { site, newAlley, newRegular, book, gamesOn, idsOn, openDesk, scoresOf } = useDesks();
const DONE = [{ name: "Austin", notation: NINETY }];

const ticketOf = ({ id }, { token }) => ({ id, token });
const expectPanelAlert = (desk) => expectTexts(desk, ".lane-panel [role=alert]");

/** Does something just before the desk's next request of this method reaches the server. */
function interrupt(desk, method, meanwhile) {
  let isDue = true;
  return desk.route("**/v1/games/**", async (route) => {
    if (isDue && route.request().method() === method) {
      isDue = false;
      await meanwhile();
    }
    await route.fallback();
  });
}

test("a party's code shows right after its sale, and stays the same until the codes are ended", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await onLane(desk, 2, "Start game");
  await enterNames(desk, "Austin");
  await click(desk, "Start game");
  await expectTexts(desk, ".party-code output").toEqual([expect.stringMatching(/^\w{4}-\w{4}$/)]);
  const code = await desk.locator(".party-code output").textContent();
  expect((await site.client.join({ code, player: 1 })).id).toBe((await idsOn(alley))[1]);
  await expectAccessible(desk);
  await goToDeskTab(desk, "Games");
  await goToDeskTab(desk, "Lanes");
  await expectTexts(desk, ".party-code output").toEqual([code]);
  await click(desk, "Links", "End codes and links", "Yes, end codes and links");
  await expectTexts(desk, ".party-code").toEqual([]);
});

test("+1 game outlasts a ball, can be undone, and never overwrites another desk's sale", async () => {
  const alley = await newAlley();
  const game = ticketOf(await book(alley, [1], ["Austin"], { maxGames: 1 }), alley);
  const desk = await openDesk(alley);
  await interrupt(desk, "PATCH", () => site.client.bowl(game, { pins: 7 }));
  await onLane(desk, 1, "+1 game");
  await expectTexts(desk, ".undoable span").toEqual(["Added a game. 2 games in all."]);
  expect(await button(desk, "+30 minutes").count()).toBe(0);
  await click(desk, "Undo");
  await expectTexts(desk, ".undoable").toEqual([]);
  await expectTile(desk, 1).toBe("Lane 1, Austin, Game 1 of 1");

  await interrupt(desk, "PATCH", () => site.client.changeGame(game, { maxGames: 4 }));
  await click(desk, "+1 game");
  await expectPanelAlert(desk).toEqual([expect.stringContaining("to 4 games in all")]);
  await expectTile(desk, 1).toBe("Lane 1, Austin, Game 1 of 4");
  await click(desk, "+1 game");
  await expectTile(desk, 1).toBe("Lane 1, Austin, Game 1 of 5");
  await interrupt(desk, "PATCH", () => site.client.changeGame(game, { maxGames: 6 }));
  await click(desk, "Undo");
  await expectPanelAlert(desk).toEqual([expect.stringContaining("to 6 games in all")]);
  await expectTexts(desk, ".undoable").toEqual([]);
  await site.client.changeGame(game, { maxGames: 7 });
  await expectPanelAlert(desk).toEqual([]);
});

test("+30 minutes adds to the time left, or runs from now, and a party with no limit is sold nothing by one press", async () => {
  const alley = await newAlley();
  await book(alley, [1], ["Austin"], { minutes: 30, party: "Smith" });
  await book(alley, [2], ["Mei"]);
  const desk = await openDesk(alley, LAPTOP, installClock);
  await onLane(desk, 1, "+30 minutes");
  await expectTile(desk, 1).toBe("Lane 1, Smith, 1 h left");
  await skipTime(desk, 90 * 60_000);
  await expectTile(desk, 1).toBe("Lane 1, Smith, Time up");
  await click(desk, "+30 minutes");
  await expectTile(desk, 1).toMatch(/^Lane 1, Smith, 3[01] min left$/);

  await chooseLane(desk, 2);
  await expectTexts(desk, ".panel-party p").toEqual([expect.stringContaining("no limit")]);
  await expectTexts(desk, ".panel-actions .button").toEqual(["Score", "Links", "Move"]);
  await fromLaneMenu(desk, 2, "Games and time sold");
  await desk.getByLabel("Games sold").fill("3");
  await click(desk, "Save");
  await expectTile(desk, 2).toBe("Lane 2, Mei, Game 1 of 3");
});

test("players are added, renamed and given bumpers while balls are bowled", async () => {
  const alley = await newAlley();
  const game = ticketOf(await book(alley, [1], ["Austn"]), alley);
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Add player");
  await desk.getByLabel("Name", { exact: true }).fill("Mei");
  await interrupt(desk, "POST", () => site.client.bowl(game, { pins: 3 }));
  await click(desk, "Add player");
  await interrupt(desk, "PATCH", () => site.client.bowl(game, { pins: 4 }));
  await desk.getByRole("switch", { name: "Bumpers for Mei" }).click();
  await desk.getByRole("switch", { name: "Bumpers for Mei", checked: true }).waitFor();

  await click(desk, "Rename Austn");
  await desk.getByLabel("Name", { exact: true }).fill("Austin");
  await site.client.changePlayer(game, 1, { name: "Austen" });
  await click(desk, "Rename");
  await expectAlert(desk).toEqual([expect.stringContaining("Austn has just been changed to Austen.")]);
  await click(desk, "Rename");
  await expectPlayers(desk).toEqual(["Austin7", "Mei0"]);
  expect((await gamesOn(alley))[0].players).toMatchObject([{ name: "Austin" }, { bumpers: true }]);

  await click(desk, "Rename Mei");
  await desk.keyboard.type("May\n");
  await click(desk, "Rename May", "May is not bowling");
  await expectTexts(desk, ".panel-players .gone bdi").toEqual(["May"]);
});

test("Play again keeps regulars, handicaps, latecomers and withdrawals, and sells a game", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  const players = [{ bowlerId, handicap: 20, notation: PERFECT }, "Austin"];
  const game = ticketOf(await book(alley, [3, 4], players, { maxGames: 1 }), alley);
  await site.client.addPlayer(game, { name: "Mei", notation: NINETY });
  await site.client.changePlayer(game, 2, { withdrawn: true });
  const desk = await openDesk(alley);
  await onLane(desk, 3, "Play again");
  await expectTexts(desk, "dialog .banner").toEqual([
    "They have no games left, so this sells them one more game.",
  ]);
  await expectAccessible(desk);
  await click(desk, "Start game 2");
  await expectPlayers(desk).toEqual(["Jennifer20", "Mei0"]);
  await expectTile(desk, 4).toBe("Lanes 3 and 4, Jennifer, Mei, Game 2 of 2");
  const [, , id] = await idsOn(alley);
  expect(await site.client.alleys.getGame(alley, id)).toMatchObject({
    game: { maxGames: 2, series: { previous: game.id } },
    regulars: [{ player: 1, bowlerId }],
  });
});

test("Play again on a lane that another desk has taken stays open, sells nothing, and offers other lanes", async () => {
  const alley = await newAlley();
  const { id } = await book(alley, [1], DONE, { maxGames: 1 });
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Play again");
  await button(desk, "Start game 2").waitFor();
  const other = await book(alley, [1], ["Mei"]);
  await click(desk, "Start game 2");
  await expectAlert(desk).toEqual([expect.stringContaining("still being played on lane 1")]);
  const refused = await site.client.getGame(id);
  expect([refused.maxGames, refused.series.next]).toEqual([1, undefined]);
  await desk.getByLabel("On lane", { exact: false }).and(desk.locator("select")).selectOption("2");
  await click(desk, "Start game 2");
  await expectNoDialog(desk);
  expect((await gamesOn(alley)).slice(0, 2)).toMatchObject([
    { id: other.id },
    { maxGames: 2, series: { previous: id } },
  ]);
});

test("a stale Play again takes a lane that was only cleared, and neither lowers nor repeats a sale", async () => {
  const alley = await newAlley();
  const first = ticketOf(await book(alley, [1], DONE, { maxGames: 1 }), alley);
  const second = ticketOf(await book(alley, [2], DONE, { maxGames: 1 }), alley);
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Play again");
  await button(desk, "Start game 2").waitFor();
  await site.client.alleys.setLane(alley, 1);
  await site.client.changeGame(first, { maxGames: 4 });
  await click(desk, "Start game 2");
  await expectAlert(desk).toEqual([expect.stringContaining("What they have left has just changed")]);
  await expectTexts(desk, "dialog .banner").toEqual([]);
  await click(desk, "Start game 2");
  await expectTile(desk, 1).toBe("Lane 1, Austin, Game 2 of 4");

  await onLane(desk, 2, "Play again");
  await button(desk, "Start game 2").waitFor();
  await site.client.next(await site.client.changeGame(second, { maxGames: 2 }));
  await expectTexts(desk, "dialog .banner").toEqual(["Game 2 has just been started. You can close this."]);
  await click(desk, "Start game 2");
  await expectAlert(desk).toEqual(["Game 2 has already been started on lane 2."]);
  await expectTile(desk, 2).toBe("Lane 2, Austin, Game 2 of 2");
});

test("Play again on an earlier game acts on the latest, and a closed lane offers to move the party", async () => {
  const alley = await newAlley();
  const first = ticketOf(await book(alley, [1], DONE, { maxGames: 4 }), alley);
  const { id } = await site.client.next(first);
  await site.client.alleys.setLanes(alley, first.id, { lanes: [1] });
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Play again");
  await desk.getByText("They have not finished game 2, so the next cannot start.").waitFor();
  await site.client.end({ ...first, id });
  await click(desk, "Close", "Play again", "Start game 3");
  await expectTile(desk, 1).toBe("Lane 1, Austin, Game 3 of 4");

  await site.client.end({ ...first, id: (await idsOn(alley))[0] });
  await site.client.alleys.changeLane(alley, 1, { closed: true });
  await expectTile(desk, 1).toBe("Lane 1, Austin, 1 game left, Lane 1 closed");
  await expectTexts(desk, ".lane-panel .primary").toEqual(["Move"]);
  expect(await button(desk, "Play again").count()).toBe(0);
});

test("Clear lists what is lost and records a finished 300, and Undo or Games puts the game back as it was", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  await book(
    alley,
    [1],
    [
      { bowlerId, notation: PERFECT },
      { name: "Austin", notation: "X 7" },
    ],
    { maxGames: 3 },
  );
  const [{ players, turn }] = await gamesOn(alley);
  const desk = await openDesk(alley);
  await fromLaneMenu(desk, 1, "Clear");
  await expectTexts(desk, ".losses li").toEqual(["the rest of game 1, from frame 2", "2 more games"]);
  await expectAccessible(desk);
  await click(desk, "Yes, clear");
  await expectNoDialog(desk);
  expect(await scoresOf(bowlerId)).toEqual([300]);
  expect((await site.client.alleys.listLaneless(alley)).items).toEqual([]);
  const expectBack = async () => {
    await expectTile(desk, 1).toBe("Lane 1, Jennifer, Austin, Game 1 of 3");
    const [back] = await gamesOn(alley);
    expect([back.players, back.turn, back.partyLeft]).toEqual([players, turn, undefined]);
  };
  await click(desk, "Undo");
  await expectBack();

  await fromLaneMenu(desk, 1, "Clear", "Yes, clear");
  await expectNoDialog(desk);
  await goToDeskTab(desk, "Games");
  await button(desk, /^Edit .*Jennifer/).click();
  await click(desk, "Put on a lane", "Put on the lane");
  await expectTexts(desk, "dialog dialog").toEqual([]);
  await click(desk, "Close");
  await goToDeskTab(desk, "Lanes");
  await expectBack();
});

test("a party without a lane is shown at every desk, until it is given one or has left", async () => {
  const alley = await newAlley();
  const { id } = await book(alley, [1], DONE, { maxGames: 3, party: "Smith" });
  const [desk, other] = [await openDesk(alley), await openDesk(alley)];
  await fromLaneMenu(desk, 1, "Clear");
  await desk.getByLabel("They need another lane").check();
  await click(desk, "Yes, clear");
  await expectTexts(other, ".laneless div").toEqual(["No lane: Smith2 more games"]);
  await click(other, "Give a lane to Smith");
  await other.getByLabel("To lane").selectOption("3");
  await click(other, "Put on the lane");
  await expectTile(desk, 3).toBe("Lane 3, Smith, 2 games left");
  await click(desk, "Undo");
  await expectPanelAlert(desk).toEqual(["They are on another lane now."]);

  await site.client.alleys.setLane(alley, 3);
  await click(other, "They have left: Smith", "Yes, they have left");
  await expectNoDialog(other);
  await expectTexts(desk, ".laneless li").toEqual([]);
  await expectStates(desk).toEqual(Array(4).fill("free"));
  expect(await site.client.getGame(id)).toMatchObject({ partyLeft: true, maxGames: 3 });
});

test("Undo takes back Play again with the game that it sold, and a party can be renamed", async () => {
  const alley = await newAlley();
  const { id } = await book(alley, [1], DONE, { maxGames: 1 });
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Play again", "Start game 2", "Undo Play again");
  await expectTile(desk, 1).toBe("Lane 1, Austin, Finished");
  expect(await site.client.getGame(id)).toMatchObject({ maxGames: 1, lanes: [1] });

  await click(desk, "Play again", "Start game 2");
  await expectTile(desk, 1).toBe("Lane 1, Austin, Game 2 of 2");
  await button(desk, "Undo Play again").waitFor();
  await site.client.bowl(ticketOf({ id: (await idsOn(alley))[0] }, alley), { pins: 7 });
  await expectTexts(desk, ".undoable").toEqual([]);
  await fromLaneMenu(desk, 1, "Edit game", "Party's name");
  await desk.getByRole("textbox", { name: "Name" }).fill("Okafor");
  await click(desk, "Save");
  await expectTile(desk, 1).toBe("Lane 1, Okafor, Game 2 of 2");
  expect((await site.client.getGame(id)).party).toBe("Okafor");
  await click(desk, "Put on a lane");
  await expectTexts(desk, "dialog p.banner").toEqual(["They are on lane 1, so this moves them."]);
  await click(desk, "Move party");
  await desk.getByText(/The party is on lane [234]/).waitFor();
});
