// Setup for the front desk's tests: creates alleys, regulars and games, and opens a desk in the browser.

import { expect } from "vitest";
import { button, click, expectTexts, LAPTOP, useBrowser } from "./browser.ts";

export const NINETY = "9- 9- 9- 9- 9- 9- 9- 9- 9- 9-";

export function useDesks(options = {}) {
  const site = useBrowser(options);
  const newAlley = (laneCount = 4) => site.client.alleys.create({ name: "Maple Lanes", laneCount });
  const newRegular = async (alley, name) => (await site.client.alleys.createBowler(alley, { name })).id;
  const book = (alley, lanes, players, options = {}) =>
    site.client.alleys.createGame(alley, { lanes, players, ...options });
  const gamesOn = async (alley) => (await site.client.alleys.get(alley)).lanes.map(({ game }) => game);
  const idsOn = async (alley) => (await gamesOn(alley)).map((game) => game?.id);
  const openDesk = async (alley, device = LAPTOP, prepare = undefined) =>
    signIn(await site.open("#/desk", device, prepare), alley);
  /** Returns the totals in a regular's history, newest first. */
  const scoresOf = async (bowlerId) => {
    await site.service.settled();
    return (await site.client.alleys.listResults(bowlerId)).items.map(({ total }) => total);
  };
  return { site, newAlley, newRegular, book, gamesOn, idsOn, openDesk, scoresOf };
}

/** Unfolds the entrance's fields for an id and a token, unless they show already. */
export async function showTokenFields(page) {
  const opener = page.getByRole("button", { name: "I have an alley" });
  const fold = page.getByText("Use an id and token");
  await opener.or(fold).first().waitFor();
  if (!(await fold.isVisible())) await opener.click();
  if (!(await page.getByLabel("Alley's token").isVisible())) await fold.click();
}

export async function signIn(page, { id, token }) {
  await showTokenFields(page);
  await page.getByLabel("Alley's id").fill(id);
  await page.getByLabel("Alley's token").fill(token);
  await click(page, "Open alley");
  await page.locator(".lane-tile").first().waitFor();
  return page;
}

export const tileOf = (desk, lane) => desk.locator(`.lane-tile[data-lanes~="${lane}"]`);

/** Shows the lane in the panel. On a phone, it first closes the sheet of any other lane. */
export async function chooseLane(desk, lane) {
  const tile = tileOf(desk, lane);
  if ((await tile.getAttribute("aria-pressed")) === "true") return;
  if (await desk.locator(".panel-backdrop").isVisible()) await click(desk, "Close the panel");
  await tile.click();
}

/** Chooses the lane, presses a button of its panel, and then any others, such as those of the dialog that opens. */
export async function onLane(desk, lane, ...buttons) {
  await chooseLane(desk, lane);
  await click(desk, ...buttons);
}

/** Like `onLane`, for an action in the panel's menu. */
export async function fromLaneMenu(desk, lane, ...buttons) {
  await chooseLane(desk, lane);
  await button(desk, /^More for lanes? /).click();
  await click(desk, ...buttons);
}

export function goToDeskTab(desk, name) {
  return desk.getByRole("navigation", { name: "The desk" }).getByRole("link", { name }).click();
}

/** Each tile's state: "free", "playing", "between", "finished" or "closed". A pair is one tile. */
export const expectStates = (desk) =>
  expect.poll(() =>
    desk.locator(".lane-tile").evaluateAll((tiles) => tiles.map(({ dataset }) => dataset.state)),
  );

/** What a screen reader says of a lane's tile, without the estimate of when it will be free. */
export const expectTile = (desk, lane) =>
  expect.poll(async () =>
    (await tileOf(desk, lane).locator(".unseen").textContent()).replace(/, (free|done) about [^,]*/, ""),
  );

/** The players in the panel, each as their name and their total with handicap. */
export const expectPlayers = (desk) => expectTexts(desk, ".panel-players li");

/** Types each name into the open Start game form, and presses Enter after each. */
export async function enterNames(desk, ...names) {
  await desk.getByText("Loading…").waitFor({ state: "detached" });
  for (const name of names) {
    await desk.getByLabel("name a guest").fill(name);
    await desk.getByLabel("name a guest").press("Enter");
  }
}

export const valueIn = (page, name) => page.getByRole("textbox", { name, exact: true }).inputValue();
export const expectAlert = (desk) => expectTexts(desk, "dialog [role=alert]");
export const expectNoDialog = (desk) => expectTexts(desk, "dialog").toEqual([]);
export const savedBy = (page) => page.evaluate("JSON.stringify(localStorage)");
