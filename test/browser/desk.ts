// Setup for the front desk's tests: creates alleys, regulars and games, and opens a desk in the browser.

import { click, expectTexts, LAPTOP, useBrowser } from "./browser.ts";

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
  await page.locator(".lane-card").first().waitFor();
  return page;
}

/** Types each name into the open Start game form, and presses Enter after each. */
export async function enterNames(desk, ...names) {
  await desk.getByText("Loading…").waitFor({ state: "detached" });
  for (const name of names) {
    await desk.getByLabel("name a guest").fill(name);
    await desk.getByLabel("name a guest").press("Enter");
  }
}

export const valueIn = (page, name) => page.getByRole("textbox", { name, exact: true }).inputValue();
export const expectStates = (desk) => expectTexts(desk, ".state");
export const expectAlert = (desk) => expectTexts(desk, "dialog [role=alert]");
export const expectNoDialog = (desk) => expectTexts(desk, "dialog").toEqual([]);
export const savedBy = (page) => page.evaluate("JSON.stringify(localStorage)");
