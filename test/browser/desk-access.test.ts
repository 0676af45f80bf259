// Access to an alley: the alley's token, a party's codes and links, closing the desk, and deleting the alley.

import { expect, test } from "vitest";
import { click, expectAccessible, expectTexts, goBack, LAPTOP, loseReplies, tap } from "./browser.ts";
import {
  enterNames,
  expectAlert,
  expectStates,
  onLane,
  savedBy,
  showTokenFields,
  signIn,
  useDesks,
  valueIn,
} from "./desk.ts";

const { site, newAlley, newRegular, book, openDesk } = useDesks();
const opens = (ticket) =>
  site.client.alleys.get(ticket).then(
    () => true,
    () => false,
  );

const ticketIn = async (desk) => {
  const [id, , token] = (await valueIn(desk, "Desk link")).split("/").slice(-3);
  return { id, token };
};

test("a new alley saves its link, which opens the desk elsewhere but never displaces another alley", async () => {
  const desk = await site.open("#/desk", { ...LAPTOP, timezoneId: "America/Chicago" });
  await desk.getByLabel("Alley's name").fill("Oak Bowl");
  await desk.keyboard.press("Enter");
  await desk.getByLabel("Lanes").and(desk.locator(":focus")).fill("2");
  await click(desk, "Create alley");
  const link = await valueIn(desk, "Desk link");
  await click(desk, "Close", "Save your link", "I have saved it");
  await expectTexts(desk, ".link-reminder").toEqual([]);
  const [id, , token] = link.split("/").slice(-3);
  expect(await site.client.alleys.get({ id, token })).toMatchObject({ timeZone: "America/Chicago" });

  const other = await openDesk(await newAlley());
  await other.goto(link.slice(0, -1));
  await expectTexts(other, "h1").toEqual(["That link opens no alley"]);
  await other.goto(link);
  await expectTexts(other, ".notice p").toEqual([expect.stringContaining("Another alley's desk is open")]);
  expect(other.url()).toBe(`${site.url}/#/desk`);
  await click(other, "Close the desk", "Yes, close the desk", "Open the desk");
  await expectStates(other).toEqual(["free", "free"]);

  await click(other, "More", "Close the desk", "Yes, close the desk", "I have an alley");
  await other.getByLabel("Alley's link").fill(`“${link}”`);
  await click(other, "Open alley");
  await expectTexts(other, "h1").toEqual(["Oak Bowl"]);
});

test("a token pasted with curly quotes opens the alley, and one with a stray character says so", async () => {
  const { id, token } = await newAlley();
  const desk = await site.open("#/desk", LAPTOP);
  await showTokenFields(desk);
  await desk.getByLabel("Alley's id").fill(id);
  await desk.getByLabel("Alley's token").fill(`${token.slice(0, 10)}…`);
  await click(desk, "Open alley");
  await expectTexts(desk, "[role=alert]").toEqual(["An alley's token cannot have “…” in it. Copy it again."]);
  await signIn(desk, { id: ` ‘${id}’`, token: `“${token}”\u200b ` });
  await expectTexts(desk, "h1").toEqual(["Maple Lanes"]);
});

test("a desk that did not start a game gives its code and link, keeps neither, and ends them", async () => {
  const alley = await newAlley();
  const game = await book(alley, [1], ["Austin"]);
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Links");
  await desk.getByLabel("Guests can score for").selectOption("Everybody");
  const link = await valueIn(desk, "Scoring link");
  const code = await desk.locator(".invitation-code").textContent();
  await expectAccessible(desk);
  for (const secret of [alley.id, alley.token]) expect(link).not.toContain(secret);
  expect(JSON.parse(await savedBy(desk))).toEqual({
    "pinfall.alley": JSON.stringify({ id: alley.id, token: alley.token }),
    "pinfall.ever-held": JSON.stringify(["alley"]),
  });
  await tap(await site.open(link), "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["X"]);
  const typedIn = { id: game.id, token: (await site.client.join(code)).scorerToken };
  await site.client.bowl(typedIn, { pins: 10 });

  await click(desk, "End codes and links", "Yes, end codes and links", "Make a new code and link");
  await expect(site.client.join(code)).rejects.toMatchObject({ status: 404 });
  const linked = { id: game.id, token: link.split("/").at(-1) };
  await expect(site.client.bowl(linked, { pins: 10 })).rejects.toMatchObject({ status: 403 });
  await desk.getByLabel("Guests can score for").selectOption("Everybody");
  await tap(await site.open(await valueIn(desk, "Scoring link")), "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["X X X"]);
});

test("replacing the token shuts out another desk at once, whatever it has open", async () => {
  const alley = await newAlley();
  const [desk, other] = [await openDesk(alley), await openDesk(alley)];
  await onLane(other, 1, "Start game");
  await enterNames(other, "Austin");
  await click(desk, "More", "Settings");
  await expectAccessible(desk);
  await click(desk, "Replace link", "Yes, replace link");
  await expectTexts(desk, "dialog h2").toEqual(["Save your link"]);
  await expectTexts(desk, ".save-link .banner").toEqual(["This link is new. The old one has stopped working."]);
  const { token } = await ticketIn(desk);

  await expectTexts(other, "h1, dialog, .lane-tile").toEqual(["This desk is signed out"]);
  await expectTexts(other, "[role=alert]").toEqual([expect.stringContaining("owner's link has been replaced")]);
  await book({ id: alley.id, token }, [2], ["Mei"]);
  await signIn(other, { id: alley.id, token });
  await expectStates(other).toEqual(["free", "playing", "free", "free"]);
});

test("a replacement that failed is never carried out later", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await desk.route("**/token", (route) => route.abort());
  await click(desk, "More", "Settings", "Replace link", "Yes, replace link");
  await expectAlert(desk).toEqual([expect.stringContaining("will not try again by itself")]);
  await desk.unrouteAll();
  await desk.reload();
  await click(desk, "More", "Settings");
  await click(desk, "Owner's link", "Show my link", "Id and token");
  expect(await valueIn(desk, "Alley's token")).toBe(alley.token);
  expect(await opens(alley)).toBe(true);
});

test("a replacement whose reply was lost is found by reading, and the user is told", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await loseReplies(desk, "**/token", 3);
  await click(desk, "More", "Settings", "Replace link", "Yes, replace link");
  await desk.getByRole("dialog", { name: "Save your link" }).waitFor();
  await desk.reload();
  expect(await opens(await ticketIn(desk))).toBe(true);
  expect(await opens(alley)).toBe(false);
});

test("closing the desk takes off the alley's games, however they were opened, in every tab, and no others", async () => {
  const alley = await newAlley();
  const [scored, linked] = [await book(alley, [1], ["Austin"]), await book(alley, [2], ["Mei"])];
  const elsewhere = await site.start(["Omar"]);
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Score", "Strike", "Share");
  await expect.poll(() => site.stored(scored)).toEqual(["X"]);
  // The desk scores with the alley's token, which no link from Share may contain.
  await desk.getByLabel("Guests can score for").selectOption("Everybody");
  const shared = { id: scored.id, token: (await valueIn(desk, "Scoring link")).split("/").at(-1) };
  expect(shared.token).not.toContain(alley.token);
  await expect(site.client.deleteGame(shared)).rejects.toMatchObject({ status: 403 });
  for (const { id, scorerToken } of [linked, elsewhere]) {
    await desk.goto(`${site.url}/#/games/${id}/score/${scorerToken}`);
    await expect.poll(() => savedBy(desk)).toContain(`pinfall.outbox.${id}`);
  }
  await desk.goto(`${site.url}/#/desk`);
  const tab = await desk.context().newPage();
  await tab.goto(`${site.url}/#/desk`);
  await expectTexts(tab, "h1").toEqual(["Maple Lanes"]);

  await click(desk, "More", "Close the desk", "Yes, close the desk");
  for (const page of [desk, tab]) await expectTexts(page, "h1").toEqual(["Front desk"]);
  const saved = await savedBy(desk);
  for (const gone of [alley.token, scored.id, linked.id, linked.scorerToken]) expect(saved).not.toContain(gone);
  expect(saved).toContain(elsewhere.scorerToken);
});

test("the desk does not close with an unsent ball unless the user agrees to lose it", async () => {
  const alley = await newAlley();
  const game = await book(alley, [1], ["Austin"]);
  const desk = await openDesk(alley);
  await desk.route("**/bowls/**", (route) => route.abort());
  await onLane(desk, 1, "Score", "Strike");
  await goBack(desk);
  await click(desk, "More", "Close the desk", "Yes, close the desk");
  await expectTexts(desk, "dialog .banner").toEqual(["Not sent yet: 1 ball in the game of Austin."]);
  await expectAlert(desk).toEqual([expect.stringContaining("Lose what has not been sent")]);
  await expectAccessible(desk);
  await desk.unrouteAll();
  await expectTexts(desk, "dialog .banner").toEqual([]);
  expect(await site.stored(game)).toEqual(["X"]);

  await desk.route("**/bowls/**", (route) => route.abort());
  await click(desk, "Close");
  await onLane(desk, 1, "Score", "Strike");
  await goBack(desk);
  await click(desk, "More", "Close the desk");
  await desk.getByLabel("Lose what has not been sent").check();
  await click(desk, "Yes, close the desk");
  await expectTexts(desk, "h1").toEqual(["Front desk"]);
  await expect.poll(() => savedBy(desk)).not.toContain(game.id);
});

test("deleting the alley says what will go, asks for its name, and tells the other desk", async () => {
  const alley = await newAlley();
  await book(alley, [1, 2], [{ bowlerId: await newRegular(alley, "Jennifer") }]);
  const [desk, other] = [await openDesk(alley), await openDesk(alley)];
  await click(desk, "More", "Settings", "Delete the alley");
  await expectTexts(desk, ".losses li").toEqual([
    expect.stringContaining("4 lanes"),
    "every game ever bowled here, and 1 being played now",
    expect.stringContaining("1 regular"),
    expect.stringContaining("its leagues"),
    expect.stringContaining("lobby board"),
  ]);
  await expectAccessible(desk);
  await desk.getByLabel("Type the alley's name").fill("Maple");
  await click(desk, "Delete it for good");
  await expectAlert(desk).toEqual(["Type “Maple Lanes” to delete it."]);
  await desk.getByLabel("Type the alley's name").fill("maple lanes");
  await click(desk, "Delete it for good");
  await expectTexts(desk, "h1").toEqual(["Front desk"]);
  expect(await savedBy(desk)).not.toContain(alley.token);
  await expectTexts(other, "[role=alert]").toEqual(["This alley has been deleted."]);
});
