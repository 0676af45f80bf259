// Starting a game at the front desk.

import { expect, test } from "vitest";
import { click, expectAccessible, expectTexts, LAPTOP, loseReplies } from "./browser.ts";
import { enterNames, expectAlert, expectNoDialog, expectStates, NINETY, useDesks } from "./desk.ts";

const { site, newAlley, newRegular, book, gamesOn, idsOn, openDesk } = useDesks();
const expectEntrants = (desk) => expectTexts(desk, ".entrants small");

test("a new alley starts its first game, and HTML in a name is shown as text", async () => {
  const desk = await site.open("#/desk", LAPTOP);
  await expectAccessible(desk);
  await desk.getByLabel("Alley's name").fill("<i>Maple</i>");
  await desk.getByLabel("Lanes").fill("3");
  await click(desk, "Create alley", "I have saved it");
  await expectTexts(desk, "h1").toEqual(["<i>Maple</i>"]);
  await click(desk, "Start game on lane 2");
  await desk.getByLabel("name a guest").fill("<b>Austin");
  await click(desk, "Start game");
  await expectAlert(desk).toEqual(["Add “<b>Austin” first, or clear the name."]);
  await click(desk, "Add as a guest", "Start game");
  await expectStates(desk).toEqual(["free", "frame 1", "free"]);
  await expectTexts(desk, ".standings li").toEqual(["<b>Austin0"]);
});

test("a regular is found without accents, and Enter adds a regular or a guest but guesses nothing", async () => {
  const alley = await newAlley();
  for (const name of ["Zoë", "Søren O’Neil", "Sam", "Sam"]) await newRegular(alley, name);
  const desk = await openDesk(alley);
  await click(desk, "Start game on lane 1");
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
  await click(desk, "Start game on lane 4", "Add Jennifer", "Add Mei");
  await desk.getByLabel("Games sold").fill("3");
  await desk.getByLabel("Pair with lane 3").check();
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
  await expectTexts(desk, ".standings li").toEqual(["Jennifer99", "Mei30", "Jennifer99", "Mei30"]);
  expect((await gamesOn(alley))[2]).toMatchObject({ order: "pair", maxGames: 3 });
});

test("handicaps and bumpers stay with their players, and Enter in a handicap does not start the game", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "Start game on lane 1");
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
  await click(desk, "Play again on lane 1");
  await desk.getByRole("checkbox", { name: "Ann" }).uncheck();
  await click(desk, "Start game 2");
  await expectTexts(desk, ".standings li").toEqual(["Bob0"]);
  await site.client.end({ id: (await idsOn(alley))[0], token: alley.token });
  await click(desk, "Play again on lane 1");
  await desk.getByRole("checkbox", { name: "Ann" }).check();
  await click(desk, "Start game 3");
  await expectTexts(desk, ".standings li").toEqual(["Bob0", "Ann30"]);
  expect((await site.client.getSeries(first.id)).players).toMatchObject([{ name: "Ann" }, { name: "Bob" }]);
});

test("an invalid percent is reported while its field shows, and ignored once the field is hidden", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "Start game on lane 1");
  await enterNames(desk, "Austin");
  await desk.getByLabel("Handicap from averages").check();
  await desk.getByLabel("Percent").fill("900");
  await click(desk, "Start game");
  await expectAlert(desk).toEqual([expect.stringMatching(/^Percent: /)]);
  await desk.getByLabel("Handicap from averages").uncheck();
  await desk.getByLabel("Games sold").fill("");
  await click(desk, "Start game");
  await expectStates(desk).toEqual(["frame 1", "free", "free", "free"]);
  expect((await gamesOn(alley))[0].maxGames).toBeUndefined();
});

test("the error for a regular whom another desk has deleted gives their name", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  const desk = await openDesk(alley);
  await click(desk, "Start game on lane 1");
  await enterNames(desk, "Austin", "Jennifer");
  await site.client.alleys.deleteBowler(alley, bowlerId);
  await click(desk, "Start game");
  await expectAlert(desk).toEqual(["Jennifer is no longer a regular. Remove them, and add them as a guest."]);
});

test("a form stays open whatever happens to its lane, and never replaces another desk's game", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "Start game on lane 1");
  await enterNames(desk, "Austin");
  await desk.getByLabel("Games sold").fill("2");
  const other = await book(alley, [1], ["Mei"]);
  await expectTexts(desk, "dialog output").toEqual(["Lane 1 is in use by Mei."]);
  await click(desk, "Start game");
  await expectAlert(desk).toEqual([expect.stringContaining("still being played on lane 1")]);
  await site.client.alleys.changeLane(alley, 1, { closed: true });
  await expectTexts(desk, "dialog output").toEqual(["Lane 1 is closed."]);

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

test("a start that is tried again after lost replies makes one game", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "Start game on lane 1");
  await enterNames(desk, "Austin");
  await loseReplies(desk, "**/games", 3);
  await click(desk, "Start game");
  await expectAlert(desk).toEqual([expect.stringContaining("No answer came")]);
  await click(desk, "Start game");
  await expectNoDialog(desk);
  const [id] = await idsOn(alley);
  expect((await site.client.alleys.listGames(alley)).items).toMatchObject([{ id }]);
});
