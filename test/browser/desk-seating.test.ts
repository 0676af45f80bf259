// Bookings and the waiting list at the front desk: taking them, showing them and seating them.

import { expect, test } from "vitest";
import { button, click, expectAccessible, expectTexts, LAPTOP, WALL } from "./browser.ts";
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

const { site, newAlley, book, gamesOn, openDesk } = useDesks();

const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
const reserve = (alley, name, lanes, from, until, more = {}) =>
  site.client.bookings.create(alley, { name, lanes, from: inMinutes(from), until: inMinutes(until), ...more });
const bookingsAt = async (alley) => (await site.client.bookings.list(alley, { from: "2026-01-01" })).items;
const namesOn = async (alley) =>
  (await gamesOn(alley)).map((game) => game?.players.map(({ name }) => name).join());
const expectAdvice = (desk, words) =>
  expectTexts(desk, "dialog output").toEqual([expect.stringMatching(words)]);
const onTimeline = (desk, name) => desk.locator(".today-timeline").getByRole("button", { name, exact: true });

/** Returns a zone whose clocks now show this hour, from 0 to 23. These names count hours to the west. */
function zoneWhereHourIs(hour) {
  const west = ((new Date().getUTCHours() + 36 - hour) % 24) - 12;
  return `Etc/GMT${west < 0 ? "" : "+"}${west}`;
}

/** Holds back the page's next request of that method to `path`, until `meanwhile` has run. */
function beforeNext(desk, method, path, meanwhile) {
  let done = false;
  return desk.route(path, async (route) => {
    if (!done && route.request().method() === method) {
      done = true;
      await meanwhile();
    }
    await route.continue();
  });
}

test("the start form warns as a party grows into a booking, and offers a lane that is free for long enough", async () => {
  const alley = await newAlley(2);
  await reserve(alley, "Maya", [1], 50, 120);
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game", "4 bowlers");
  await expectTexts(desk, "dialog option:checked").toContainEqual(expect.stringMatching(/^Lane 1: free to /));
  await expectAdvice(desk, /^$/);
  await click(desk, "2 games");
  await expectAdvice(desk, /^Lane 1 is booked for Maya at .+ This party would finish at about /);
  await expectAccessible(desk);
  await click(desk, "Use lane 2", "Start game");
  await expectStates(desk).toEqual(["free", "playing"]);
});

test("a lane that is booked now refuses a walk-in, and offers to seat the booking with the names typed", async () => {
  const alley = await newAlley(2);
  const desk = await openDesk(alley);
  await onLane(desk, 1, "Start game");
  await enterNames(desk, "Ann");
  await reserve(alley, "Maya", [1], -5, 55, { players: 2 });
  await click(desk, "Start game");
  await expectAlert(desk).toEqual([expect.stringContaining("Lane 1 is booked for Maya")]);
  await click(desk, "Seat Maya", "Start game");
  await expectNoDialog(desk);
  expect(await namesOn(alley)).toEqual(["Ann,Bowler 2", undefined]);
  expect(await bookingsAt(alley)).toMatchObject([{ seated: true }]);
});

test("one press seats a late party on three lanes until its end, and what it leaves early can be freed", async () => {
  const alley = await newAlley();
  const { until } = await reserve(alley, "<b>Maya", [1, 2, 3], -20, 100, { players: 4 });
  const desk = await openDesk(alley);
  await expectTexts(desk, ".today-head .chip").toEqual(["Late"]);
  await expectAccessible(desk);
  await onTimeline(desk, "Seat <b>Maya").click();
  await expectTexts(desk, ".hold.is-seated bdi").toEqual(["<b>Maya"]);
  await expectStates(desk).toEqual(["playing", "playing", "free"]);
  const three = "Bowler 1,Bowler 2,Bowler 3";
  expect(await namesOn(alley)).toEqual([three, three, "Bowler 4", undefined]);
  const [pair, , single] = await gamesOn(alley);
  expect([pair, single]).toMatchObject([{ order: "pair", party: "<b>Maya" }, { order: "rotation" }]);
  expect(Math.abs(Date.parse(pair.endsAt) - Date.parse(until))).toBeLessThan(90_000);

  await site.client.alleys.setLanes(alley, single.id, { lanes: [] });
  await onTimeline(desk, "Free lane 3").click();
  await expect.poll(() => bookingsAt(alley)).toMatchObject([{ lanes: [1, 2], until }]);
  await site.client.alleys.setLanes(alley, pair.id, { lanes: [] });
  await onTimeline(desk, "Free lanes 1 and 2").click();
  await expect.poll(async () => Date.parse((await bookingsAt(alley))[0].until)).toBeLessThan(Date.now());
});

test("Seat starts the lanes that are free, and opens the form to move the rest off a closed lane", async () => {
  const alley = await newAlley();
  await reserve(alley, "Maya", [2, 3], 5, 65, { players: 2 });
  await site.client.alleys.changeLane(alley, 3, { closed: true });
  await book(alley, [1], ["Mei"]);
  const desk = await openDesk(alley);
  await onTimeline(desk, "Seat Maya").click();
  await expectAdvice(desk, /^Lane 3 is closed\.$/);
  await click(desk, "Use lane 4", "Start game");
  await expectNoDialog(desk);
  expect(await gamesOn(alley)).toMatchObject([{}, { party: "Maya" }, undefined, { party: "Maya" }]);
  expect(await bookingsAt(alley)).toMatchObject([{ lanes: [2, 4], seatedLanes: [2, 4] }]);
});

test("an early party gets its booked length, and its booking moves only with a start that succeeds", async () => {
  const alley = await newAlley();
  const { from } = await reserve(alley, "Maya", [2], 40, 100, { players: 2 });
  await book(alley, [1], ["Mei"]);
  const desk = await openDesk(alley);
  await onLane(desk, 2, "Seat early: Maya");
  await desk.locator("select[name=lane]").selectOption("1");
  await click(desk, "Start game", "No, choose another lane");
  expect(await bookingsAt(alley)).toMatchObject([{ lanes: [2], from, seated: false }]);
  await desk.getByText("The booking will give up lane 2.").waitFor();

  await beforeNext(desk, "PUT", "**/lanes/1", () => book(alley, [1], ["Zoe"]));
  await click(desk, "Start game", "Yes, start the new party");
  await expectTexts(desk, "dialog dialog bdi").toEqual(["Zoe"]);
  expect((await namesOn(alley))[0]).toBe("Zoe");
  await expectAlert(desk).toEqual([expect.stringContaining("The lane has changed")]);
  await click(desk, "Yes, start the new party");
  await expectNoDialog(desk);
  expect((await gamesOn(alley))[0]).toMatchObject({ party: "Maya", minutes: 60 });
  expect(await bookingsAt(alley)).toMatchObject([{ lanes: [1], seatedLanes: [1] }]);
});

test("a party that another desk seats in the same moment gets no second game", async () => {
  const alley = await newAlley();
  const { id: bookingId } = await reserve(alley, "Maya", [1], 0, 60);
  const { id: waitingId } = await site.client.waiting.add(alley, { name: "Lee", players: 2 });
  const desk = await openDesk(alley);
  await beforeNext(desk, "POST", "**/games", () => book(alley, [1], ["Maya"], { bookingId }));
  await onTimeline(desk, "Seat Maya").click();
  await expectAlert(desk).toEqual(["Maya has been seated already, on lane 1."]);
  await click(desk, "Close");
  await beforeNext(desk, "POST", "**/games", () => book(alley, [4], ["Lee"], { waitingId }));
  await click(desk, "Seat Lee");
  await expectAlert(desk).toEqual([expect.stringContaining("no longer on the waiting list")]);
  expect(await namesOn(alley)).toEqual(["Maya", undefined, undefined, "Lee"]);
});

test("the waiting list estimates waits, puts a party back in its place, and seats past a lane that is booked soon", async () => {
  const alley = await newAlley(2);
  await reserve(alley, "Maya", [1], 20, 200);
  const desk = await openDesk(alley);
  for (const name of ["Lee", "Kim"]) {
    await desk.getByLabel("Who is waiting").fill(name);
    await desk.keyboard.press("Enter");
    await desk.keyboard.type("3\n");
    await expect.poll(() => desk.getByLabel("Who is waiting").inputValue()).toBe("");
  }
  await expectTexts(desk, ".wait").toEqual(["A lane is free", "About 30 min more"]);
  await click(desk, "Remove Lee");
  await expectTexts(desk, ".waiting-parties li b").toEqual(["Kim"]);
  await click(desk, "Put back");
  await expectTexts(desk, ".waiting-parties li b").toEqual(["Lee", "Kim"]);
  await click(desk, "Seat Lee");
  await expectStates(desk).toEqual(["free", "playing"]);
  expect((await gamesOn(alley))[1]).toMatchObject({ party: "Lee", maxGames: 1, players: [{}, {}, {}] });
  await click(desk, "Seat Kim");
  await expectTexts(desk, "dialog .advice").toEqual([
    expect.stringContaining("No lane is free for that long."),
  ]);
});

test("a booking is typed in the alley's time zone, across a change of the clocks, and an overlap offers free lanes", async () => {
  const alley = await site.client.alleys.create({ name: "Maple", laneCount: 4, timeZone: "America/Chicago" });
  const taken = { name: "Acme", lanes: [1], from: "2026-11-01T05:00:00Z", until: "2026-11-01T06:00:00Z" };
  await site.client.bookings.create(alley, taken);
  const desk = await openDesk(alley, { ...LAPTOP, timezoneId: "Asia/Tokyo" });
  await goToDeskTab(desk, "Bookings");
  await click(desk, "New booking", "Lane 1", "3 h");
  await desk.getByLabel("Name").fill("Maya");
  await desk.getByLabel("Day", { exact: true }).fill("2026-03-08");
  await desk.getByLabel("Time").fill("02:30");
  await click(desk, "Book");
  await expectAlert(desk).toEqual([expect.stringContaining("The clocks go forward")]);
  await desk.getByLabel("Day", { exact: true }).fill("2026-10-31");
  await desk.getByLabel("Time").fill("23:30");
  await expectTexts(desk, ".booked-for").toEqual([expect.stringMatching(/11:30.PM to 1:30.AM the next day$/)]);
  await expectAdvice(desk, /^Lane 1 is booked for Acme at 12:00.AM\.$/);
  await expectAccessible(desk);
  await click(desk, "Use lane 2", "Book");
  await expectTexts(desk, ".agenda bdi").toEqual(["Maya", "Acme"]);
  expect((await bookingsAt(alley))[0]).toMatchObject({
    lanes: [2],
    from: "2026-11-01T04:30:00.000Z",
    until: "2026-11-01T07:30:00.000Z",
  });
  await expectAccessible(desk);

  // That night has 30 hours, and the second 1:30 is 26.5 hours into it.
  const row = button(desk, "Book lane 3");
  await row.click({ position: { x: ((await row.boundingBox()).width * 26.75) / 30, y: 5 } });
  await desk.getByLabel("Name").fill("Owls");
  await click(desk, "Book");
  await expectNoDialog(desk);
  expect((await bookingsAt(alley))[2]).toMatchObject({ lanes: [3], from: "2026-11-01T07:30:00.000Z" });
});

test("after midnight, today's timeline still has the evening", async () => {
  const timeZone = zoneWhereHourIs(1);
  const alley = await site.client.alleys.create({ name: "Maple", laneCount: 2, timeZone });
  await reserve(alley, "Evening", [1], -300, -240);
  await reserve(alley, "Tomorrow", [1], 1000, 1060);
  const desk = await openDesk(alley);
  await expectTexts(desk, ".hold bdi").toEqual(["Evening"]);
});

test("an edit keeps what was typed and what another desk changed, and cancelling says what is lost", async () => {
  const alley = await newAlley();
  const { id, from } = await reserve(alley, "Maya", [4], 60, 120);
  const desk = await openDesk(alley);
  await click(desk, "More", "Settings", "Name, lanes, game and time zone");
  await desk.getByRole("spinbutton", { name: "Lanes" }).fill("3");
  await expectTexts(desk, "dialog .losses li").toContainEqual(expect.stringMatching(/^Maya, lane 4, /));
  await click(desk, "Close", "Close");

  await desk.locator(".hold").click();
  await click(desk, "Change");
  await desk.getByLabel("Note").fill("Cake at 8");
  await site.client.bookings.update(alley, id, { lanes: [2], players: 9 });
  await click(desk, "Save");
  await expectAlert(desk).toEqual([
    "Another desk has moved it to lane 2 and changed the bowlers to 9. Check, and try again.",
  ]);
  const sent = desk.waitForRequest((request) => request.method() === "PATCH");
  await click(desk, "Save");
  expect((await sent).postDataJSON()).toEqual({ note: "Cake at 8" });
  await expectNoDialog(desk);
  expect(await bookingsAt(alley)).toMatchObject([{ from, lanes: [2], players: 9, note: "Cake at 8" }]);

  await desk.locator(".hold").click();
  await desk.getByText("Cake at 8").waitFor();
  await click(desk, "Cancel booking");
  await expectTexts(desk, "dialog .losses li").toEqual([
    expect.stringMatching(/^Maya loses lane 2 on /),
    "The note is deleted: Cake at 8",
  ]);
  await click(desk, "Yes, cancel booking");
  await expectNoDialog(desk);
  expect(await bookingsAt(alley)).toEqual([]);
});

test("an early party is seated game by game, and its booking outlasts its leaving before its time", async () => {
  const alley = await newAlley();
  await reserve(alley, "Maya", [1, 2, 3], 40, 100, { players: 6, note: "No nuts" });
  const [desk, lobby] = [await openDesk(alley), await site.open(`#/boards/${alley.boardId}`, WALL)];
  await expectTexts(lobby, ".tile-state").toEqual(["Booked", "Booked", "Booked", "Open"]);
  await onLane(desk, 1, "Seat early: Maya", "Start game");
  await desk.getByText("Seated so far: lanes 1 and 2.").waitFor();
  await expect.poll(() => desk.locator("select[name=lane]").inputValue()).toBe("3");
  await click(desk, "Start game");
  await expectNoDialog(desk);
  expect((await namesOn(alley))[2]).toBe("Bowler 5,Bowler 6");

  for (const lane of [1, 2, 3]) await site.client.alleys.setLane(alley, lane);
  await expectTile(desk, 3).toMatch(/^Lane 3, Booked, Maya/);
  await onTimeline(desk, "Free lanes 1 to 3").click();
  await expectTile(desk, 3).toBe("Lane 3, Free");
  expect(await bookingsAt(alley)).toMatchObject([{ note: "No nuts" }]);
  await expectTexts(lobby, ".tile-state").toEqual(Array(4).fill("Open"));
});

test("a booking or a start whose answer was lost is not made again on another lane", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  const tryTwice = async (path, action, chooseAnotherLane) => {
    await desk.route(path, (route) => route.fetch().then(() => route.abort()));
    await click(desk, action);
    await expectAlert(desk).toEqual([expect.stringMatching(/Try again\.$/)]);
    await desk.unroute(path);
    await chooseAnotherLane();
    await click(desk, action);
    await expectAlert(desk).toEqual([expect.stringContaining("Your first try did arrive")]);
    await click(desk, "Close");
  };
  await onLane(desk, 1, "Start game", "2 bowlers");
  await tryTwice("**/games", "Start game", () => desk.locator("select[name=lane]").selectOption("2"));
  await expectStates(desk).toEqual(["playing", "free", "free", "free"]);
  await click(desk, "New booking", "Lane 4");
  await desk.getByLabel("Name", { exact: true }).fill("Maya");
  await tryTwice("**/bookings", "Book", () => click(desk, "Lane 3"));
  expect(await bookingsAt(alley)).toMatchObject([{ lanes: [4] }]);
});

test("a sale whose answer was lost is shown as made, with a word on the booking that it runs into", async () => {
  const alley = await newAlley();
  await book(alley, [1], ["Ann", "Bob"], { maxGames: 1 });
  await reserve(alley, "Maya", [1], 30, 90);
  const desk = await openDesk(alley);
  await desk.route("**/v1/games/*", (route) => route.fetch().then(() => route.abort()));
  await onLane(desk, 1, "+1 game");
  await expectTexts(desk, ".undoable span").toEqual(["Added a game. 2 games in all."]);
  await expectTexts(desk, ".lane-panel :is(.banner, [role=alert])").toEqual([
    expect.stringMatching(/^They would finish after Maya is due here/),
  ]);
});

test("Undo books the lanes that were freed again, and a seating that was a mistake can be taken back", async () => {
  const alley = await newAlley();
  const { from, until } = await reserve(alley, "Jones", [1], 7, 67);
  const desk = await openDesk(alley);
  const inPanel = (name) => desk.locator(".lane-panel").getByRole("button", { name, exact: true }).click();
  await onTimeline(desk, "Seat Jones").click();
  await expectTile(desk, 1).toMatch(/^Lane 1, Jones/);
  await fromLaneMenu(desk, 1, "Clear", "Yes, clear");
  await inPanel("Free lane 1");
  await expectTile(desk, 1).toBe("Lane 1, Free");
  await inPanel("Undo");
  await expect.poll(() => bookingsAt(alley)).toMatchObject([{ from, until, lanes: [1], seated: true }]);

  await expectTile(desk, 1).toMatch(/^Lane 1, Jones/);
  await site.client.alleys.setLane(alley, 1);
  await expectStates(desk).toEqual(Array(4).fill("free"));
  await desk.locator(".hold").click();
  await click(desk, "They have not come yet");
  await desk.locator("dialog").getByRole("button", { name: "Seat Jones", exact: true }).waitFor();
  expect(await bookingsAt(alley)).toMatchObject([{ from, until, seated: false }]);
});

test("Move keeps the lane that it offered, and names others' bookings but not the party's own", async () => {
  const alley = await newAlley();
  const { id: bookingId } = await reserve(alley, "Maya", [1], -5, 55);
  await reserve(alley, "Jones", [2], 10, 70);
  await book(alley, [1], ["Maya"], { bookingId, minutes: 50 });
  const desk = await openDesk(alley);
  await expectTile(desk, 2).toMatch(/Jones/);
  await onLane(desk, 1, "Move");
  await expectTexts(desk, "dialog option").toContainEqual(expect.stringMatching(/^Lane 2: free to \d/));
  await book(alley, [3], ["Ann"]);
  await expectTexts(desk, "dialog output").toEqual(["Lane 3 is in use by Ann.", ""]);
  await desk.locator("select[name=lane]").selectOption("1");
  await expectTexts(desk, "dialog output").toEqual(["", ""]);
});

test("half past midnight, typed in the evening, is the one to come", async () => {
  const timeZone = zoneWhereHourIs(21);
  const alley = await site.client.alleys.create({ name: "Maple", laneCount: 2, timeZone });
  const desk = await openDesk(alley);
  await click(desk, "New booking");
  await desk.getByLabel("Name").fill("Owls");
  await desk.getByLabel("Time", { exact: true }).fill("00:30");
  await desk.locator("dialog").getByRole("button", { name: "Lane 1", exact: true }).click();
  await click(desk, "Book");
  await expectNoDialog(desk);
  const hoursAhead = (Date.parse((await bookingsAt(alley))[0].from) - Date.now()) / 3_600_000;
  expect(Math.abs(hoursAhead - 3)).toBeLessThan(0.6);
});
