// Staff at the desk: their links and roles, what stops with a link, the alley's settings, and its log.

import { expect, test } from "vitest";
import { click, expectAccessible, expectTexts, fromMenu, LAPTOP, tap } from "./browser.ts";
import { enterNames, expectAlert, expectNoDialog, NINETY, onLane, savedBy, useDesks, valueIn } from "./desk.ts";

const { site, newAlley, newRegular, book, idsOn, openDesk } = useDesks();
const TRIOS = { name: "Trios", rules: { teamSize: 3, games: 3 } };

const hire = async (alley, name, role) => {
  const { id, token } = await site.client.staff.add(alley, { name, role });
  return { id: alley.id, token, staffId: id };
};
const goTo = (page, address) => page.goto(`${site.url}/#/${address}`);
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const expectSignedIn = (page) => expectTexts(page, ".signed-in");
const expectSignedOut = (page) => expectTexts(page, "h1").toEqual(["This desk is signed out"]);

test("a member's link takes the owner's place only once that is saved, outlasts a cleared store, and signs out", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley);
  await click(desk, "More", "Settings");
  await follow(desk, "Add a desk");
  await click(desk, "Add staff");
  await desk.getByLabel("Name").fill("Dana <b>");
  await expectAccessible(desk);
  await click(desk, "Make their link");
  const lost = await valueIn(desk, "Staff link");
  await click(desk, "Done");
  await fromMenu(desk, "New link", "Dana <b>");
  await click(desk, "Yes, make a new link");
  const link = await valueIn(desk, "Staff link");
  await expectTexts(desk, ".staff li").toEqual([expect.stringMatching(/^Dana <b>DeskAdded \w+ \d+, \d{4}/)]);
  await hire(alley, "Dee", "desk");
  await expectTexts(desk, ".staff bdi").toEqual(["Dana <b>", "Dee"]);
  await click(desk, "Done", "Add staff");
  await desk.getByLabel("Name").fill("dee");
  await click(desk, "Make their link");
  await expectAlert(desk).toEqual([expect.stringContaining("Dee was already added on")]);
  expect((await site.client.staff.list(alley)).items).toHaveLength(2);
  await click(desk, "Yes, add another", "Done");
  await expectTexts(desk, ".staff bdi").toEqual(["Dana <b>", "dee", "Dee"]);
  const toTheSecond = expect.stringMatching(/:\d\d:\d\d/);
  await expectTexts(desk, ".staff small").toEqual([
    expect.not.stringMatching(/:.*:/),
    toTheSecond,
    toTheSecond,
  ]);

  await desk.goto(lost);
  await expectTexts(desk, "h1").toEqual(["That link opens no alley"]);
  await desk.goto(link);
  await click(desk, "Open the desk");
  await expectTexts(desk, "[role=alert]").toEqual([expect.stringContaining("saved somewhere else")]);
  await desk.getByLabel("The owner's link is saved somewhere else").check();
  const backedUp = desk.waitForResponse("**/backup");
  await click(desk, "Open the desk");
  await backedUp;
  expect(await savedBy(desk)).not.toContain(alley.token);
  await desk.evaluate("localStorage.clear()");
  await desk.reload();
  await expectSignedIn(desk).toEqual(["Signed in as Dana <b> (desk)"]);

  await goTo(desk, `desk/${alley.id}/link/${alley.token}`);
  await expectTexts(desk, ".banner").toEqual([expect.stringContaining("This signs Dana <b> out here.")]);
  await click(desk, "Not now", "More", "Sign out", "Yes, sign out");
  await expectTexts(desk, "h1").toEqual(["Front desk"]);
  expect(await savedBy(desk)).not.toContain("Dana");
});

test("the desk role is offered nothing that it may not do, and a manager nothing of the owner's", async () => {
  const alley = await newAlley();
  await book(alley, [1], [{ bowlerId: await newRegular(alley, "Jennifer") }]);
  const league = await site.client.leagues.createAt(alley, TRIOS);
  const [clerk, manager] = [await hire(alley, "Dana", "desk"), await hire(alley, "Mo", "manager")];
  const desk = await openDesk(clerk);
  const offered = /Staff|Log\b|Settings|Delete|Import|pinsetter|New league|Roster|Make the schedule/;
  const expectNothingOffered = async (shown) => {
    await desk.getByText(shown).first().waitFor();
    expect(await desk.locator("body").innerText()).not.toMatch(offered);
  };
  await onLane(desk, 1);
  for (const [shown, ...steps] of [
    ["Correct scores", "More for lane 1", "Edit game"],
    ["Save", "Close", "Bowlers", "Edit Jennifer"],
    ["The screen over the lane", "Close", "Close", "More for lane 1", "Screen and pinsetter"],
    ["Lobby board", "Close", "More"],
    ["Trios", "Close", "Leagues"],
  ]) {
    await click(desk, ...steps);
    await expectNothingOffered(shown);
  }
  await goTo(desk, `secretary/${league.id}/settings`);
  await expectNothingOffered("There is no schedule yet");
  for (const address of ["desk/staff", "desk/log", "import/desk", "secretary/desk"]) {
    await goTo(desk, address);
    await expectTexts(desk, ".notice p").toEqual([expect.stringContaining("owner or a manager")]);
  }

  await goTo(desk, `desk/${alley.id}/link/${manager.token}`);
  await click(desk, "Open the desk", "More", "Settings");
  await expectTexts(desk, "dialog li").toEqual(["Name, lanes, game and time zone", "Add a desk"]);
  await follow(desk, "Add a desk");
  await expectTexts(desk, ".staff li:has(button) bdi").toEqual(["Dana"]);
  await click(desk, "Add staff");
  await expectTexts(desk, ".roles label").toEqual([expect.stringMatching(/^Desk/)]);
});

test("removing a manager lists what will stop, keeps what is ticked, and tells each of their screens", async () => {
  const alley = await newAlley();
  const manager = await hire(alley, "Mo", "manager");
  await hire(manager, "Dana", "desk");
  await site.client.alleys.createLaneToken(manager, 2);
  const league = await site.client.leagues.createAt(manager, TRIOS);
  const game = await book(manager, [1], ["Austin"]);
  const scorer = await openDesk(manager);
  await onLane(scorer, 1, "Score");
  const tabs = [await scorer.context().newPage(), await scorer.context().newPage()];
  await goTo(tabs[0], "import/desk");
  await goTo(tabs[1], `secretary/${league.id}/roster`);

  const desk = await openDesk(alley);
  await fromMenu(desk, "Staff");
  await desk.route("**/dependents*", (route) => route.fulfill({ status: 400 }), { times: 1 });
  await fromMenu(desk, "Remove", "Mo");
  await expectTexts(desk, "dialog .button:not(.round)").toEqual(["Try again"]);
  await click(desk, "Try again");
  await desk.getByLabel("Keep the staff working").check();
  await site.client.alleys.createLaneToken(manager, 3);
  await click(desk, "Yes, remove");
  await expectAlert(desk).toEqual([expect.stringContaining("Check the list again")]);
  await expectTexts(desk, ".dependents p").toEqual([
    "Will go on: Dana (desk)",
    "Will stop: lanes 2 and 3",
    "Will stop: Trios",
  ]);
  await expectAccessible(desk);
  await click(desk, "Yes, remove");
  await expectTexts(desk, ".staff bdi").toEqual(["Dana"]);
  for (const tab of tabs) await expectSignedOut(tab);

  // A ball that is entered while nobody is signed in waits for whoever signs in next.
  await expectTexts(scorer, ".conflict p").toEqual([expect.stringContaining("This desk is signed out")]);
  await click(scorer, "Strike");
  await follow(scorer, "Sign in");
  await expectTexts(scorer, "[role=alert]").toEqual([expect.stringContaining("Mo's link no longer opens")]);
  await goTo(scorer, `desk/${alley.id}/link/${alley.token}`);
  await click(scorer, "Open the desk");
  await expect.poll(() => site.stored(game)).toEqual(["X"]);
});

test("with no socket, a refused request shuts the desk out, and its league is given a new link", async () => {
  const alley = await newAlley();
  const manager = await hire(alley, "Mo", "manager");
  const league = await site.client.leagues.createAt(manager, TRIOS);
  const phone = await site.open(`#/secretary/${league.id}/link/${league.token}`);
  await tap(phone, "Add a team");
  const desk = await openDesk(manager, LAPTOP, (page) => page.routeWebSocket(/./, (socket) => socket.close()));
  await click(desk, "Bowlers");
  await desk.getByLabel("New bowler").fill("Mei");
  await site.client.staff.remove(alley, manager.staffId);
  await click(desk, "Add bowler");
  await expectSignedOut(desk);
  await phone.getByRole("textbox").first().fill("Pin Pals");
  await phone.keyboard.press("Enter");
  await expectTexts(phone, ".notice p").toEqual([
    expect.stringContaining("whose own link has since been ended"),
  ]);

  await desk.getByLabel("Alley's link").fill(`${site.url}/#/desk/${alley.id}/link/${alley.token}`);
  await click(desk, "Open alley", "Leagues");
  await follow(desk, "Make a new link for Trios");
  await click(desk, "Make a new link", "Yes, make a new link");
  await phone.goto(await valueIn(desk, "Secretary link"));
  await expectTexts(phone, "h1").toEqual(["Trios"]);
});

test("a party whose clerk has left can only keep score, for a day, and loses no ball", async () => {
  const alley = await newAlley();
  const clerk = await hire(alley, "Dana", "desk");
  const game = await book(clerk, [1], ["Austin"]);
  const phone = await site.score(game);
  await site.client.staff.remove(alley, clerk.staffId);
  await tap(phone, "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["X"]);
  await phone.getByRole("button", { name: /^Undo/ }).tap();
  await expect.poll(() => site.stored(game)).toEqual([""]);
  await tap(phone, "Players");
  await phone.getByLabel("Latecomer").fill("Mei");
  await tap(phone, "Add player", "Strike");
  await expectTexts(phone, ".conflict p").toEqual([expect.stringContaining("can now only keep score")]);
  await tap(phone, "Keep scoring");
  await expect.poll(() => site.stored(game)).toEqual(["X"]);

  site.aheadMs += 25 * 60 * 60 * 1000;
  await tap(phone, "Strike");
  await expectTexts(phone, ".conflict p").toEqual([expect.stringContaining("What you entered is kept")]);
  await phone.reload();
  await tap(phone, "Review what is not sent");
  await expectTexts(phone, ".lost-frame").toEqual(["Austin, frame 2 X"]);
  site.aheadMs = 0;
});

test("removing lanes lists what will stop, and each form that names one says so", async () => {
  const alley = await newAlley(6);
  const { alleys, leagues } = site.client;
  await alleys.createLaneToken(alley, 6);
  const league = await leagues.createAt(alley, TRIOS);
  for (const name of ["Pals", "Kings"]) await leagues.addTeam(league, { name });
  const week = { date: "2099-01-06", matches: [{ teams: [1, 2], lanes: [5, 6] }] };
  await leagues.setWeek(league, 1, week);
  const dana = await hire(alley, "Dana", "desk");
  const clerk = await openDesk(dana);
  await onLane(clerk, 5, "Start game");
  await enterNames(clerk, "Austin");
  await clerk.getByLabel("Pair with lane 6").check();

  const desk = await openDesk(alley);
  await click(desk, "More", "Settings", "Name, lanes, game and time zone");
  await desk.getByLabel("Lanes", { exact: true }).fill("5");
  await expectTexts(desk, ".losses li").toEqual([
    "Its screen stops.",
    expect.stringContaining("Pinsetter scoring stops on lane 6."),
    expect.stringContaining("Trios has matches there in 1 coming week."),
  ]);
  await click(desk, "Save");
  await expectTexts(clerk, ".advice output").toEqual(["The alley no longer has lane 6. Choose again."]);
  await alleys.update(alley, { laneCount: 4 });
  await expectTexts(clerk, ".advice output").toEqual(["The alley no longer has lanes 5 and 6. Choose again."]);
  await click(clerk, "Start game");
  await expectAlert(clerk).toEqual(["This alley's lanes are numbered 1 to 4."]);
  expect((await alleys.listGames(alley)).items).toEqual([]);
  await clerk.locator("select[name=lane]").selectOption("1");
  await click(clerk, "Start game");
  await expectNoDialog(clerk);
  expect((await idsOn(alley)).map(Boolean)).toEqual([true, true, false, false]);

  // The desk role may move a week to other lanes, but not add one.
  await click(clerk, "Leagues");
  await follow(clerk, "Lanes of Trios");
  await follow(clerk, "Change its lanes");
  await expectTexts(clerk, ".office-cards h2").toHaveLength(1);
  expect(await clerk.getByText("Add a week").count()).toBe(0);
  const asDana = { id: league.id, token: dana.token };
  await leagues.setWeek(asDana, 1, { ...week, matches: [{ teams: [1, 2], lanes: [3, 4] }] });
  await expect(leagues.setWeek(asDana, 2, week)).rejects.toMatchObject({ code: "wrong-token" });
});

test("settings send only what was touched, survive another desk's change, and show in the log by the alley's days", async () => {
  const alley = await newAlley();
  const clerk = await hire(alley, "Dana", "desk");
  const game = await book(clerk, [4], [{ name: "Austin", notation: NINETY }]);
  const desk = await openDesk(alley);
  await click(desk, "More", "Settings", "Name, lanes, game and time zone");
  await desk.getByLabel("Lanes", { exact: true }).fill("3");
  await site.client.alleys.update(alley, { name: "Oak Bowl", timeZone: "Pacific/Kiritimati" });
  await click(desk, "Save");
  await expectAlert(desk).toEqual([
    expect.stringContaining("changed the name to “Oak Bowl” and the time zone"),
  ]);
  await click(desk, "Save");
  await expectAlert(desk).toEqual(["Lane 4 has a game. Move it or clear the lane first."]);
  await site.client.alleys.setLane(alley, 4);
  const sent = desk.waitForRequest((request) => request.method() === "PATCH");
  await click(desk, "Save");
  expect((await sent).postDataJSON()).toEqual({ laneCount: 3 });
  await expectTexts(desk, "h1, .tile-top").toEqual(["Oak Bowl", "1", "2", "3"]);
  await click(desk, "Close");
  await expectNoDialog(desk);

  await fromMenu(desk, "Log");
  await expectTexts(desk, ".log-day p").toEqual([
    "The owner changed the number of lanes to 3",
    "The owner changed the alley's name to “Oak Bowl” and the time zone to Kiritimati",
    "Dana started game 1 for Austin",
    "The owner gave a staff link to Dana",
  ]);
  const [{ at }] = (await site.client.alleys.listLog(alley)).items;
  const time = new Date(at).toLocaleTimeString("en-US", { timeZone: "Pacific/Kiritimati", timeStyle: "short" });
  expect((await desk.locator("time").first().textContent()).split(/\s/)).toEqual(time.split(/\s/));
  await expectAccessible(desk);
  await follow(desk, "Austin");
  expect(desk.url()).toContain(game.id);
});
