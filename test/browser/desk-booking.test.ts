// Starting a game at the front desk.

import { expect, test } from "vitest";
import { click, expectAccessible, expectTexts, LAPTOP, loseReplies } from "./browser.ts";
import {
  enterNames,
  expectAlert,
  expectNoDialog,
  expectPlayers,
  expectStates,
  NINETY,
  onLane,
  useDesks,
} from "./desk.ts";

const { site, newAlley, newRegular, book, gamesOn, idsOn, openDesk } = useDesks();
const expectEntrants = (desk) => expectTexts(desk, ".entrants small");

test("a new alley starts its first game, and HTML in a name is shown as text", async () => {
  const desk = await site.open("#/desk", LAPTOP);
  await expectAccessible(desk);
  await desk.getByLabel("Alley's name").fill("<i>Maple</i>");
  await desk.getByLabel("Lanes").fill("3");
  await click(desk, "Create alley", "I have saved it");
  await expectTexts(desk, "h1").toEqual(["<i>Maple</i>"]);
  await onLane(desk, 2, "Start game");
  await desk.getByLabel("name a guest").fill("<b>Austin");
  await click(desk, "Start game");
  await expectAlert(desk).toEqual(["Add “<b>Austin” first, or clear the name."]);
  await click(desk, "Add as a guest", "Start game");
  await expectStates(desk).toEqual(["free", "playing", "free"]);
  await expectPlayers(desk).toEqual(["<b>Austin0"]);
});

test("a regular is found without accents, and Enter adds a regular or a guest but guesses nothing", async () => {
  const alley = await newAlley();
  for (const name of ["Zoë", "Søren O’Neil", "Sam", "Sam"]) await newRegular(alley, name);
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game");
  for (const [typed, found] of [
    ["zoe", "Zoë"],
    [" o'neil SOR", "Søren O’Neil"],
  ]) {
    await desk.getByLabel("name a guest").fill(typed);
    await expectTexts(desk, "dialog .buttons button").toEqual([found, "Add as a guest"]);
  }
  await enterNames(desk, "Zoe", "Austin", "", "sam");
  await expectAlert(desk).toEqual(["More than one regular has that name. Pick the one that you mean."]);
  await expectTexts(desk, ".entrants bdi").toEqual(["Zoë", "Austin"]);
  await expectEntrants(desk).toEqual(["Regular, no average yet", "Guest"]);
  await enterNames(desk, "W".repeat(41));
  await expectAlert(desk).toEqual(["A name has at most 40 characters."]);
});

test("a pair starts in pair order with the games sold, and says who would get no handicap", async () => {
  const alley = await newAlley();
  await book(alley, [], [{ bowlerId: await newRegular(alley, "Jennifer"), notation: NINETY }]);
  await newRegular(alley, "Mei");
  await site.service.settled();
  const desk = await openDesk(alley);
  await onLane(desk, 4, "Start game", "Add Jennifer", "Add Mei");
  await click(desk, "3 games");
  await desk.getByLabel("Pair with lane 3").check();
  await desk.getByLabel("Change lanes every frame").uncheck();
  await expectTexts(desk, "dialog .banner").toEqual([expect.stringContaining("goes into the same frame")]);
  await desk.getByLabel("Change lanes every frame").check();
  await desk.getByLabel("Handicap from averages").check();
  await desk.getByLabel("Of basis").fill("200");
  await expectEntrants(desk).toEqual([
    "Regular, average 90",
    "Regular, no average yet, no handicap unless you type one",
  ]);
  expect(await desk.getByLabel("Handicap for Jennifer").getAttribute("placeholder")).toBe("99");
  await desk.getByLabel("Handicap for Mei").fill("30");
  await expectAccessible(desk);
  await click(desk, "Start game");
  await expectPlayers(desk).toEqual(["Jennifer99", "Mei30"]);
  expect((await gamesOn(alley))[2]).toMatchObject({ order: "pair", maxGames: 3 });
});

test("handicaps and bumpers stay with their players, and Enter in a handicap does not start the game", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game");
  const handicaps = desk.getByLabel("Handicap from averages");
  await handicaps.check();
  await desk.getByLabel("Of basis").fill("200");
  for (const [name, handicap] of Object.entries({ Ann: "30", Bob: "50", Cy: "70" })) {
    await enterNames(desk, name);
    await desk.getByLabel(`Handicap for ${name}`).fill(handicap);
    await desk.keyboard.press("Enter");
  }
  await click(desk, "Bumpers for Cy", "Remove Bob");
  await handicaps.uncheck();
  await handicaps.check();
  expect(await desk.getByLabel("Of basis").inputValue()).toBe("200");
  await click(desk, "Start game");
  await expectNoDialog(desk);
  const [{ players }] = await gamesOn(alley);
  expect(players.map(({ name, handicap, bumpers }) => [name, handicap, bumpers])).toEqual([
    ["Ann", 30, undefined],
    ["Cy", 70, true],
  ]);
});

test("Play again asks who is staying, and somebody who comes back keeps their row in the series", async () => {
  const alley = await newAlley();
  const first = await book(
    alley,
    [1],
    [
      { name: "Ann", notation: NINETY, handicap: 30 },
      { name: "Bob", notation: NINETY },
    ],
  );
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Play again");
  await desk.getByRole("checkbox", { name: "Ann" }).uncheck();
  await click(desk, "Start game 2");
  await expectPlayers(desk).toEqual(["Bob0"]);
  await site.client.end({ id: (await idsOn(alley))[0], token: alley.token });
  await onLane(desk, 1, "Play again");
  await desk.getByRole("checkbox", { name: "Ann" }).check();
  await click(desk, "Start game 3");
  await expectPlayers(desk).toEqual(["Bob0", "Ann30"]);
  expect((await site.client.getSeries(first.id)).players).toMatchObject([{ name: "Ann" }, { name: "Bob" }]);
});

test("an invalid percent is reported while its field shows, and ignored once the field is hidden", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game");
  await enterNames(desk, "Austin");
  await desk.getByLabel("Handicap from averages").check();
  await desk.getByLabel("Percent").fill("900");
  await click(desk, "Start game");
  await expectAlert(desk).toEqual([expect.stringMatching(/^Percent: /)]);
  await desk.getByLabel("Handicap from averages").uncheck();
  await desk.getByLabel("Games sold").fill("");
  await click(desk, "Start game");
  await expectAlert(desk).toEqual([expect.stringMatching(/^Games sold: /)]);
  await click(desk, "No limit");
  await click(desk, "Start game");
  await expectStates(desk).toEqual(["playing", "free", "free", "free"]);
  expect((await gamesOn(alley))[0].maxGames).toBeUndefined();
});

test("the error for a regular whom another desk has deleted gives their name", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game");
  await enterNames(desk, "Austin", "Jennifer");
  await site.client.alleys.deleteBowler(alley, bowlerId);
  await click(desk, "Start game");
  await expectAlert(desk).toEqual(["Jennifer is no longer a regular. Remove them, and add them as a guest."]);
});

test("a form stays open whatever happens to its lane, and replaces no game unasked", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game");
  await enterNames(desk, "Austin");
  await desk.getByLabel("Games sold").fill("2");
  const other = await book(alley, [1], ["Mei"]);
  await expectTexts(desk, "dialog output").toEqual([
    expect.stringMatching(/^Lane 1 is in use by Mei until about/),
  ]);
  await click(desk, "Start game", "No, choose another lane");
  await site.client.alleys.changeLane(alley, 1, { closed: true });
  await expectTexts(desk, "dialog output").toEqual([expect.stringMatching(/^Lane 1 is closed\./)]);
  await click(desk, "Start game");
  await expectAlert(desk).toEqual([expect.stringContaining("Lane 1 is closed")]);

  await desk.locator("select[name=lane]").selectOption("3");
  await click(desk, "Start game");
  await expectNoDialog(desk);
  expect(await gamesOn(alley)).toMatchObject([
    { id: other.id },
    undefined,
    { maxGames: 2, players: [{ name: "Austin" }] },
    undefined,
  ]);
});

test("time is sold to a named party of unnamed bowlers, and two lanes are in pair order unasked", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game", "3 bowlers", "Time", "90 min");
  await enterNames(desk, "Ann");
  await desk.getByLabel("Party's name").fill("Acme");
  await desk.getByLabel("Pair with lane 2").check();
  await click(desk, "Start game");
  await expectPlayers(desk).toEqual(["Ann0", "Bowler 20", "Bowler 30"]);
  const [game] = await gamesOn(alley);
  expect(game).toMatchObject({ party: "Acme", minutes: 90, order: "pair", lanes: [1, 2] });
  expect(game.maxGames).toBeUndefined();
});

test("a party between two sold games loses its lane only to a confirmation that showed it", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game");
  await enterNames(desk, "Austin");
  await book(alley, [1], [{ name: "Mei", notation: NINETY }], { maxGames: 3 });
  await click(desk, "Start game");
  await expectTexts(desk, "dialog .losses li").toEqual(["2 more games"]);
  await expectAccessible(desk);

  const other = await book(alley, [1, 2], ["Zoe"], { party: "The Zs", order: "pair" });
  await click(desk, "Yes, start the new party");
  await expectAlert(desk).toEqual(["The lane has changed meanwhile. Check who would lose it now."]);
  await expectTexts(desk, "dialog dialog bdi").toEqual(["The Zs"]);
  expect((await idsOn(alley))[0]).toBe(other.id);

  await click(desk, "Yes, start the new party");
  await expectNoDialog(desk);
  expect(await gamesOn(alley)).toMatchObject([
    { players: [{ name: "Austin" }] },
    undefined,
    undefined,
    undefined,
  ]);
  expect(await site.client.getGame(other.id)).toMatchObject({ status: "playing", lanes: [] });
});

test("a start that is tried again after lost replies makes one game", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game");
  await enterNames(desk, "Austin");
  await loseReplies(desk, "**/games", 3);
  await click(desk, "Start game");
  await expectAlert(desk).toEqual([expect.stringContaining("No answer came")]);
  await click(desk, "Start game");
  await expectNoDialog(desk);
  const [id] = await idsOn(alley);
  expect((await site.client.alleys.listGames(alley)).items).toMatchObject([{ id }]);
});
