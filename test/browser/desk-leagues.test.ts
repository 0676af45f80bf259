// A league's night at the front desk: on the floor, on the timeline and in the forms that sell lanes.

import { expect, test } from "vitest";
import { calendarIn } from "../../domain/calendar.ts";
import { DOUBLES } from "../harness/league.ts";
import { click, expectAccessible, expectTexts } from "./browser.ts";
import { chooseLane, expectNoDialog, expectStates, expectTile, goToDeskTab, onLane, useDesks } from "./desk.ts";

const { site, openDesk } = useDesks();

/** The alley is in a zone where it is now between noon and one, so that no hour of the test is on another day. */
async function withLeagueToday() {
  const behind = new Date().getUTCHours() - 12;
  const timeZone = `Etc/GMT${behind < 0 ? "" : "+"}${behind}`;
  const { alleys, leagues } = site.client;
  const alley = await alleys.create({ name: "Maple Lanes", laneCount: 6, timeZone });
  const league = await leagues.createAt(alley, DOUBLES);
  const date = calendarIn(timeZone).dayOf(Date.now());
  await leagues.setSchedule(league, { firstDate: date, weeks: 3 });
  const matches = [
    { lanes: [1, 2], teams: [1, 2] },
    { lanes: [3, 4], teams: [3, 4] },
  ];
  await leagues.setWeek(league, 1, { date, matches });
  const setHours = (time, minutes) => leagues.changeSchedule(league, { time, minutes });
  return { alley, league, setHours, desk: await openDesk(alley) };
}

test("a league with no time shows all day, only warns a walk-in, and lets go of a match that has been", async () => {
  const { alley, league, desk } = await withLeagueToday();
  await expectTile(desk, 1).toBe("Lane 1, Tuesday Doubles, Splitters v Turkeys, league today");
  await expectTexts(desk, ".floor-counts li").toEqual(["2 free", "4 for a league"]);
  await expectTexts(desk, ".today-timeline .hold .unseen").toEqual([", lanes 1 to 4, no time set"]);
  await expectAccessible(desk);
  await onLane(desk, 3, "Start game", "2 bowlers");
  await expectTexts(desk, ".advice output").toEqual([
    "Lane 3 is for Tuesday Doubles today. The league has no time set.",
  ]);
  await click(desk, "Start game");
  await expectNoDialog(desk);
  const match = await site.client.leagues.startMatch(league, { week: 1, match: 1 });
  await expectStates(desk).toEqual(["playing", "playing", "free", "free", "free"]);
  await site.client.alleys.setLanes(alley, match.id, { lanes: [] });
  await expectTile(desk, 1).toBe("Lane 1, Free");
  await expectTile(desk, 4).toBe("Lane 4, Tuesday Doubles, Gutters v Spares, league today");
});

test("a league with a time holds its lanes on the floor, in the forms and for the waiting list", async () => {
  const { alley, league, setHours, desk } = await withLeagueToday();
  await setHours("15:00", 180);
  await expectTile(desk, 1).toBe("Lane 1, Free to 3:00, Tuesday Doubles, held for a league at 3:00 PM");
  await onLane(desk, 1, "Start game", "6 bowlers", "4 games");
  await expectTexts(desk, ".advice output").toEqual([
    expect.stringMatching(/^Lane 1 is held for Tuesday Doubles at 3:00 PM\. This party would finish/),
  ]);
  await click(desk, "Use lane 5", "Start game");
  await expectNoDialog(desk);

  await setHours("12:00", 180);
  await expectTile(desk, 3).toBe("Lane 3, Tuesday Doubles, Gutters v Spares, held for a league until 3:00 PM");
  await site.client.waiting.add(alley, { name: "Okafor", players: 8 });
  await expectTexts(desk, ".wait").toEqual([expect.stringMatching(/^About [123] h.* more$/)]);
  await onLane(desk, 3, "Start game", "2 bowlers", "Start game");
  await desk.getByText("holds lane 3 until 3:00 PM").waitFor();
  await click(desk, "Yes, start the new party");
  await expectStates(desk).toEqual(["free", "free", "playing", "free", "playing", "free"]);

  await goToDeskTab(desk, "Bookings");
  await expectTexts(desk, ".league-nights small").toEqual(["12:00 PM to 3:00 PM", "Week 1 · lanes 1 to 4"]);
  await expectAccessible(desk);
  await click(desk, "New booking", "Lane 2, league");
  await expectTexts(desk, ".advice output").toEqual([
    expect.stringContaining("held for Tuesday Doubles until 3:00 PM."),
  ]);
  await desk.keyboard.press("Escape");
  await goToDeskTab(desk, "Lanes");
  await chooseLane(desk, 1);
  await desk.getByRole("link", { name: "Open the league's lanes" }).click();
  expect(desk.url()).toContain(`#/secretary/${league.id}/lanes/1`);
});

test("a match's lanes are free next when the league's hold ends, and its scores are scratch", async () => {
  const { league, setHours, desk } = await withLeagueToday();
  await setHours("12:00", 240);
  const { id, token } = await site.client.leagues.startMatch(league, { week: 1, match: 1 });
  await site.client.bowlBatch({ id, token }, [
    { player: 1, pins: 7 },
    { player: 1, pins: 0 },
  ]);
  await desk.reload();
  await expectTexts(desk, ".free-next .quiet").toEqual(["about 4:00"]);
  await chooseLane(desk, 1);
  await expectTexts(desk, ".panel-players li > b").toEqual(["7", "0", "0", "0"]);
  await goToDeskTab(desk, "Games");
  await expectTexts(desk, ".party-games .scores b").toEqual(["7", "0", "0", "0"]);
});
