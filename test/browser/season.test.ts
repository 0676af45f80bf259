// A league from its set-up to the sheet on the wall. The expected figures were worked out from the rules, not taken from the program.

import { expect, test } from "vitest";
import { button, click, expectTexts, LAPTOP, tap, tapFrame } from "./browser.ts";
import { useDesks, valueIn } from "./desk.ts";

const { site, newAlley, gamesOn, openDesk } = useDesks();
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const ROSTER = `Pin Pals:\nAnn 150\nBo 120\nSplits:\nCy 200\nDi 100\nOwls:\nEd 160\nFlo 140\nLarks:\nGus 180\nHal 130\nSubs:\nIvy 110`;
const COUNTS = { Ann: 2, Cy: 9, Ivy: 7 };

const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const box = (page, name, game) => page.getByRole("textbox", { name: `${name}, game ${game}`, exact: true });

// Bowls one game through the two lanes' pinsetters. Each first ball fells the bowler's pins in COUNTS, and each second none.
async function bowlOnThePair(alley, pinsetters) {
  let [game] = await gamesOn(alley);
  while (game.turns.length > 0) {
    const [{ lane, player, ball }] = game.turns;
    const pins = ball === 1 ? COUNTS[game.players[player - 1].name] : 0;
    game = await site.client.alleys.bowlOnLane(pinsetters[lane === "left" ? 0 : 1], { pins });
  }
}

test("one match is bowled and one is typed in, a frame is corrected a week later, and the sheet is right", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "Leagues");
  await follow(desk, "New league");
  await desk.getByLabel("League's name").fill("Tuesday Doubles");
  await desk.getByLabel("Bowlers on a team").fill("2");
  await desk.getByLabel("Games a night").fill("2");
  await desk.getByText("All the rules").click();
  await desk.getByLabel("Games until an entering average gives way").fill("2");
  await desk.getByLabel("Paste the roster").fill(ROSTER);
  await expectTexts(desk, "output").toEqual(["Read as 4 teams, 8 bowlers and 1 substitute."]);
  await click(desk, "Create league");
  await desk.getByLabel("First night").fill("2026-09-08");
  await click(desk, "Make schedule");
  await button(desk, "Change week 1").waitFor();
  const id = desk.url().split("/")[5];

  await desk.goto(`${site.url}/#/secretary/${id}/lanes/1`);
  const match = desk.getByRole("listitem", { name: "Pin Pals v Splits" });
  await match.getByRole("button", { name: "Change lineups" }).click();
  await click(desk, "Pin Pals, line 2: blind");
  await desk.getByLabel("Splits, line 2", { exact: true }).selectOption("9");
  await click(desk, "Start on lanes 1 and 2", "Link and code");
  await desk.getByLabel("Guests can score for").selectOption("Everybody");
  const phone = await site.open(await valueIn(desk, "Scoring link"));
  await click(desk, "Close");
  const pinsetters = await Promise.all(
    alley.lanes.slice(0, 2).map(async ({ laneId, number }) => ({
      laneId,
      ...(await site.client.alleys.createLaneToken(alley, number)),
    })),
  );
  const [first] = await gamesOn(alley);
  await bowlOnThePair(alley, pinsetters);
  await expectTexts(phone, ".team strong").toEqual(["283", "277"]);
  await tap(phone, "Next game");
  await expect.poll(async () => (await gamesOn(alley))[0].series.number).toBe(2);
  await bowlOnThePair(alley, pinsetters);
  await expectTexts(match, ".points").toEqual([
    expect.stringMatching(/^3 points/),
    expect.stringMatching(/^0 points/),
  ]);

  await follow(desk, "Scores");
  await box(desk, "Ed", 1).click();
  await desk.keyboard.type("150\n170\n140\n130\n200\n150\n100\n120\n");
  await expectTexts(desk, ".save-bar > p").toEqual(["All saved"]);

  site.aheadMs = WEEK_MS;
  await phone.goto(`${site.url}/#/games/${first.id}/correct`);
  await tapFrame(phone, "Ann", 1);
  await tap(phone, "Strike", "Save frame");
  await phone.getByText("more than a day ago").waitFor();
  await click(desk, "Open the frames of Cy, game 1");
  await desk.getByRole("button", { name: /^Correct Cy, frame 1:/ }).click();
  await click(desk, "Strike", "Save frame");
  await expect.poll(async () => (await site.client.getGame(first.id)).players[1].total).toBe(100);
  await site.service.settled();

  const wall = await site.open(`#/leagues/${id}/sheet/1`, LAPTOP);
  const rows = () =>
    wall.locator(".wall-sheet tbody tr").evaluateAll((all) =>
      all.map((row) =>
        [...row.children]
          .map((cell) => cell.textContent)
          .join(" ")
          // The match was started today, which is not its week's date.
          .replace(/ \(bowled .*\)/, "")
          .trim(),
      ),
    );
  await expect
    .poll(rows)
    .toEqual(
      expect.arrayContaining([
        ...["1 Owls 2 1 590 842", "2 Pin Pals 2 1 260 566", "3 Larks 1 2 570 804", "4 Splits 1 2 330 564"],
        ...[
          "1–2 Pin Pals 283 283 566 2",
          "Splits 287 277 564 1",
          "3–4 Owls 416 426 842 2",
          "Larks 417 387 804 1",
        ],
        ...[
          "Ann 20 20 40 40 2 20 180",
          "Bo 110b 110b – 0 0 120e 90",
          "Cy 100 90 190 190 2 95 112",
          "Di    0 0 100e 108",
          "Ivy 70 70 140 140 2 70 135",
          "Gus 200 150 350 350 2 175 40",
        ],
      ]),
    );
  const printed = await wall.pdf({ format: "Letter" });
  expect(printed.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
});
