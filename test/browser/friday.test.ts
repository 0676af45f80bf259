// Two desks get through a Friday night at eight lanes. The test counts every frame that its bowlers finish, and the
// lineage must agree.

import { expect, test } from "vitest";
import { DOUBLES } from "../harness/league.ts";
import { click, expectTexts, LAPTOP, tap, WALL } from "./browser.ts";
import { installClock, skipTime } from "./clock.ts";
import {
  enterNames,
  expectAlert,
  expectNoDialog,
  expectStates,
  expectTile,
  fromLaneMenu,
  goToDeskTab,
  onLane,
  useDesks,
} from "./desk.ts";

const { site, gamesOn, openDesk } = useDesks();
/** Six o'clock on a Friday evening in Chicago. The rest of the evening is on Saturday in UTC. */
const OPENING = Date.parse("2026-03-07T00:00:00Z");
const MINUTE_MS = 60_000;

async function openEvening() {
  site.aheadMs = OPENING - Date.now();
  const alley = await site.client.alleys.create({
    name: "Maple Lanes",
    laneCount: 8,
    timeZone: "America/Chicago",
  });
  const pages = [];
  const framesOn = Array(8).fill(0);
  return {
    alley,
    framesOn,
    async onTime(page) {
      await installClock(page);
      await page.clock.setSystemTime(Date.now() + site.aheadMs);
      pages.push(page);
    },
    async wait(minutes) {
      await site.service.settled();
      site.aheadMs += minutes * MINUTE_MS;
      for (const page of pages) await skipTime(page, minutes * MINUTE_MS);
    },
    /** Everybody on `lanes` bowls these frames, each a 7 and a 2. On a pair they cross over after each frame. */
    async bowl(lanes, first, last) {
      const { id, players } = (await gamesOn(alley))[lanes[0] - 1];
      const bowls = [];
      for (let frame = first; frame <= last; frame++)
        for (const { number: player, startsOn } of players) {
          bowls.push({ player, pins: 7 }, { player, pins: 2 });
          const isOnRight = lanes.length === 2 && (startsOn === "right") === (frame % 2 === 1);
          framesOn[lanes[isOnRight ? 1 : 0] - 1]++;
        }
      await site.client.bowlBatch({ id, token: alley.token }, bowls);
    },
  };
}

test("a birthday, a waiting list, timed play, a league and a broken lane add up to the lineage", async () => {
  const { alley, framesOn, onTime, wait, bowl } = await openEvening();
  const { leagues, staff } = site.client;
  const league = await leagues.createAt(alley, DOUBLES);
  await leagues.setSchedule(league, { firstDate: "2026-03-06", weeks: 1, firstLane: 1 });
  const { token } = await staff.add(alley, { name: "Dee", role: "desk" });
  const front = await openDesk(alley, LAPTOP, onTime);
  const back = await openDesk({ id: alley.id, token }, LAPTOP, onTime);
  const lobby = await site.open(`#/boards/${alley.boardId}`, WALL, onTime);

  // 6:00. The back desk books a birthday on a pair for seven, while the front desk starts the league.
  await click(back, "New booking");
  await back.getByLabel("Name", { exact: true }).fill("Maya's birthday");
  await back.getByLabel("Time", { exact: true }).fill("19:00");
  await back.getByLabel("Minutes").fill("120");
  await back.locator("dialog").getByRole("spinbutton", { name: "Bowlers" }).fill("5");
  await click(back, "Lane 5", "Lane 6", "Book");
  await expectNoDialog(back);
  await front.goto(`${site.url}/#/secretary/${league.id}/lanes/1`);
  await click(front, "Start the night", "Start 2 matches");
  await expectTexts(front, ".masthead [role=status]").toEqual(["2 of 2 started"]);
  await front.goto(`${site.url}/#/desk`);
  await expectTile(back, 1).toBe("Lanes 1 and 2, Splitters v Turkeys, Game 1 of 2");

  // Four people want two games, which would run into the birthday on lane 5.
  await onLane(front, 5, "Start game", "4 bowlers", "2 games");
  await expectTexts(front, "dialog output").toEqual([
    expect.stringMatching(/^Lane 5 is booked for Maya's birthday/),
  ]);
  await click(front, "Use lane 7", "Start game");
  await expectNoDialog(front);

  // Ann buys an hour on lane 8, and her phone joins with the code on the desk's panel.
  await onLane(back, 8, "Start game", "Time");
  await back.getByLabel("Minutes sold").fill("60");
  await enterNames(back, "Ann");
  await click(back, "Start game");
  const code = await back.locator(".party-code output", { hasText: "-" }).textContent();
  const { id, scorerToken } = await site.client.join({ code, player: 1 });
  const phone = await site.open(`#/games/${id}/score/${scorerToken}`, undefined, onTime);
  await tap(phone, 7, 2);
  framesOn[7]++;
  await expect.poll(() => site.stored({ id })).toEqual(["72"]);

  // 6:50. The only empty lanes are about to be the birthday's, so the next party waits.
  for (const lanes of [[1, 2], [3, 4], [7]]) await bowl(lanes, 1, 10);
  await bowl([8], 2, 10);
  await wait(50);
  await front.getByLabel("Who is waiting").fill("Lee");
  await front.keyboard.press("Enter");
  await front.keyboard.type("3\n");
  await expectTexts(lobby, ".board-waiting li").toEqual(["1 Lee (3)"]);
  await expectTexts(back, ".waiting-parties li b").toEqual(["Lee"]);
  await expectStates(back).toEqual(["between", "between", "free", "free", "between", "between"]);
  for (const lane of [1, 3]) {
    await onLane(front, lane, "Next game", "Next game");
    await expectTile(back, lane).toMatch(/Game 2 of 2$/);
  }
  await onLane(front, 7, "Play again", "Start game 2");
  await expectTile(back, 7).toMatch(/Game 2 of 2$/);

  // 7:05. The birthday is seated with one press. Ann's hour is up, and she buys half an hour more.
  await wait(15);
  await back
    .locator(".today-timeline")
    .getByRole("button", { name: "Seat Maya's birthday", exact: true })
    .click();
  await expectTile(front, 5).toMatch(/^Lanes 5 and 6, Maya's birthday, 1 h 5\d min left$/);
  await expectTexts(phone, ".banner").toEqual(["Your time is up. Ask the desk for more time."]);
  await onLane(front, 8, "+30 minutes");
  await expectTile(back, 8).toMatch(/ min left$/);
  await onLane(front, 8, "Play again", "Start game 2");
  await expectTexts(phone, "h1").toEqual(["Game 2 · Ten-pin"]);

  // 7:45. Lane 7 breaks in the fifth frame. The league's first pair has finished, and the party moves there.
  await bowl([1, 2], 1, 10);
  await bowl([5, 6], 1, 10);
  await bowl([7], 1, 4);
  await bowl([8], 1, 10);
  await wait(40);
  await onLane(back, 1, "Clear");
  await expectStates(front).toEqual(["free", "free", "playing", "between", "playing", "finished"]);
  await fromLaneMenu(front, 7, "Lane is broken");
  await front.getByLabel("To lane").selectOption("1");
  await click(front, "Move party");
  await expectStates(back).toEqual(["playing", "free", "playing", "between", "closed", "finished"]);
  await bowl([1], 5, 10);
  await click(back, "Seat Lee");
  await expectTile(front, 2).toBe("Lane 2, Lee, Game 1 of 1");
  await expectTexts(lobby, ".board-waiting li").toEqual([]);

  // One desk opens Play again for Ann, and the other sells her lane. She gets another, and nobody loses a game.
  await onLane(front, 8, "Play again");
  await onLane(back, 8, "Start game");
  await enterNames(back, "Zoe");
  await click(back, "Start game");
  await expectTexts(phone, ".connection").toEqual(["No lane"]);
  await click(front, "Start game 3");
  await expectAlert(front).toEqual([expect.stringContaining("lane 8")]);
  await click(front, "Close");
  await expectTile(front, 8).toMatch(/^Lane 8, Zoe, /);

  // 9:00. The birthday stops for cake in its second game and goes home. Lee's game is deleted by mistake.
  await onLane(back, 5, "Play again", "Start game 2");
  await expectStates(front).toEqual(["finished", "playing", "playing", "playing", "closed", "playing"]);
  await bowl([5, 6], 1, 3);
  await bowl([3, 4], 1, 10);
  await bowl([2], 1, 6);
  await bowl([8], 1, 2);
  await wait(75);
  await fromLaneMenu(back, 5, "Clear", "Yes, clear");
  await expectNoDialog(back);
  await site.client.deleteGame({ id: (await gamesOn(alley))[1].id, token: alley.token });
  await site.service.settled();

  expect(framesOn).toEqual([64, 58, 40, 40, 32, 33, 56, 22]);
  await goToDeskTab(front, "Lineage");
  await click(front, "Today");
  await expectTexts(front, 'table[aria-label="By lane"] :is(tbody, tfoot) :is(th, td:not(.share))').toEqual([
    ...framesOn.flatMap((frames, index) => [`Lane ${index + 1}`, (frames / 10).toFixed(1), String(frames)]),
    ...["Total", "34.5", "345"],
  ]);
  expect((await site.client.alleys.getLineage(alley)).days).toMatchObject([
    { date: "2026-03-06", frames: 345 },
  ]);
}, 180_000);
