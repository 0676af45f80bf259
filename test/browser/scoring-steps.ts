// Steps on the scoring screen that several test files take.

import { button } from "./browser.ts";

const question = (page) => page.getByRole("dialog", { name: "Who is staying?" });

// One bowler alone is asked nothing. The question opens in the same moment as the click, if it does.
async function start(page, text, toggled) {
  await button(page, text).click();
  if (toggled.length === 0 && (await question(page).count()) === 0) return;
  for (const name of toggled) await question(page).getByRole("checkbox", { name, exact: true }).click();
  await question(page)
    .getByRole("button", { name: /^Start game/ })
    .click();
  await question(page).waitFor({ state: "detached" });
}

/** Starts the next game. Each of the `toggled` names sits out if they were ticked, and otherwise comes back. */
export const playAgain = (page, ...toggled) => start(page, "Play again", toggled);

export const startNewSeries = (page, ...toggled) => start(page, "Start a new series", toggled);

/** Opens a player's fields under Players. */
export async function editPlayer(page, name) {
  await button(page, "Players").click();
  await page.locator("summary", { hasText: name }).click();
}
