// Changing a game's lineups before its first ball, and the effect on undo, history and deleting an account.

import { expect, test } from "vitest";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { decideTakeBack, decideUndo } from "../../../domain/bowling/correction.ts";
import { withoutAccount } from "../../../domain/bowling/forgetting.ts";
import { replay } from "../../../domain/bowling/game.ts";
import { historyOf } from "../../../domain/bowling/history.ts";
import { decideLatecomer, decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { playerInSeat } from "../../../domain/bowling/series.ts";
import { decideLineups } from "../../../domain/league/lineups.ts";
import { allow } from "../../../domain/ruling.ts";
import { given } from "../../harness/rulings.ts";
import { refusal } from "./leagues.ts";
import { lineupsOf, namesIn, nightOf, setupOf } from "./matches.ts";

const lineUp = (text) => (game) => decideLineups(nightOf(), lineupsOf(text, 1), game);
const bowl = (game) => decideBowls(game, [{ player: 1, pins: 7 }]);
const change = (player, changes) => (game) => decidePlayerChange(game, player, changes);
const join = (name) => (game) => decideLatecomer(game, { name });
const link = (player) => () => allow({ type: "account-changed", player, account: "account" });

/**
 * Returns the set-up and events of a game of Ann and Bob against Cy and Di, after each of `steps` decides an
 * event.
 */
function logAfter(...steps) {
  const setup = setupOf();
  const events = [];
  for (const step of steps) events.push(given(step(replay(setup, events))));
  return { setup, events };
}
const gameOf = ({ setup, events }) => replay(setup, events);
const gameAfter = (...steps) => gameOf(logAfter(...steps));

test("new lineups give the game other players and another fixture, and leave the rest", () => {
  const game = gameAfter(() => allow({ type: "next", id: "second" }), lineUp("1b 2 | 5 4"));
  expect(game).toMatchObject({ order: "pair", maxGames: 3, next: "second" });
  expect(namesIn(game)).toEqual(["Bob", "Ed", "Di"]);
  expect(game.players.map(({ startsOn }) => startsOn)).toEqual(["left", "right", "right"]);
  expect(game.league.teams[1]).toMatchObject({
    revision: 1,
    lines: [
      { member: 5, player: 2 },
      { member: 4, player: 3 },
    ],
  });
});

test("in the second game of a series the first team starts on the right", () => {
  const second = { ...gameAfter(), series: { number: 2 } };
  expect(given(lineUp("1 2 |")(second)).players[0].startsOn).toBe("right");
});

test("whoever stays keeps their name and account, has the league's handicap, and is no longer withdrawn", () => {
  const game = gameAfter(
    change(2, { name: "Bobby", handicap: 3, withdrawn: true }),
    link(2),
    lineUp("1b 2 | 3 4"),
  );
  expect(game.players[0]).toMatchObject({
    name: "Bobby",
    handicap: 20,
    account: "account",
    withdrawn: undefined,
  });
});

test("a guest stays in the game, after the members", () => {
  expect(namesIn(gameAfter(join("Guest"), lineUp("1b 2 | 3 4")))).toEqual(["Bob", "Cy", "Di", "Guest"]);
});

test("a guest keeps their seat under a new number, and the next latecomer takes another", () => {
  const game = gameAfter(join("Guest"), lineUp("1b 2 | 3 4"), join("Late"), join("Later"));
  expect(namesIn(game).slice(3)).toEqual(["Guest", "Late", "Later"]);
  expect([5, 1, 6].map((seat) => playerInSeat(game, seat))).toEqual([4, 5, 6]);
});

test("lineups cannot change once anybody has a ball or a total, and can again if that is taken back", () => {
  const begun = refusal("has-scores", "This game has begun, so its lineups cannot change.");
  const withTotal = (game) => decideLatecomer(game, { name: "Guest", total: 0 });
  expect(lineUp("5 2 | 3 4")(gameAfter(bowl))).toEqual(begun);
  expect(lineUp("5 2 | 3 4")(gameAfter(withTotal))).toEqual(begun);
  for (const back of [decideUndo, decideTakeBack])
    expect(lineUp("5 2 | 3 4")(gameAfter(bowl, back)).ok).toBe(true);
});

test("an undo goes back as far as the lineups, and no further", () => {
  const game = gameAfter(change(1, { name: "Annie" }), lineUp("5 2 | 3 4"), bowl, decideUndo);
  expect(game.players[0]).toMatchObject({ name: "Ed", line: [] });
  expect(decideUndo(game).code).toBe("nothing-to-undo");
});

test("the history has the change, without the regulars' ids, and its undos cancel only what came after", () => {
  const { setup, events } = logAfter(change(1, { handicap: 1 }), lineUp("2 1 | 3 4"), bowl, decideUndo);
  expect(historyOf(setup, events)).toEqual([
    { version: 1, type: "player-changed", player: 1, handicap: 1 },
    { version: 2, type: "lineups" },
    { version: 3, type: "bowls", undone: true, bowls: [expect.objectContaining({ player: 1, pins: 7 })] },
    { version: 4, type: "undo", undoes: 3 },
  ]);
});

test("a member whose account is deleted is unlinked under their new number, and keeps the league's name for them", () => {
  const forgotten = withoutAccount(logAfter(link(2), lineUp("1b 2 | 3 4"), bowl), "account");
  expect(forgotten.events.at(-1)).toEqual({ type: "account-changed", player: 1 });
  expect(gameOf(forgotten).players[0]).toMatchObject({
    name: "Bob",
    account: undefined,
    line: [[{ pins: 7 }]],
  });
});

test("a member who was taken out of the lineup leaves nothing to forget", () => {
  expect(withoutAccount(logAfter(link(2), lineUp("1 5 | 3 4")), "account")).toBeUndefined();
});

test.each([
  ["before", [join("Zed"), change(5, { name: "Zeddy" }), link(5), lineUp("1b 2 | 3 4")]],
  ["after", [lineUp("1b 2 | 3 4"), join("Zed"), change(4, { name: "Zeddy" }), link(4)]],
])("a guest who came %s the lineups changed is forgotten at every version, and nobody else is", (_, steps) => {
  const forgotten = withoutAccount(logAfter(change(4, { name: "Diana" }), ...steps), "account");
  expect(JSON.stringify(forgotten)).not.toContain("Zed");
  expect(namesIn(forgotten.setup)).toEqual(["Ann", "Bob", "Cy", "Di"]);
  expect(forgotten.events[0].changes.name).toBe("Diana");
  expect(namesIn(gameOf(forgotten))).toEqual(["Bob", "Cy", "Diana", "Player 4"]);
});

test("a latecomer who was undone is forgotten once, and whoever has their number now is left alone", () => {
  const other = () => allow({ type: "account-changed", player: 5, account: "other" });
  const steps = [
    join("Zed"),
    link(5),
    change(5, { name: "Zeddy" }),
    decideUndo,
    decideUndo,
    join("Yan"),
    other,
  ];
  const forgotten = withoutAccount(logAfter(...steps), "account");
  expect(JSON.stringify(forgotten)).not.toContain("Zed");
  expect(gameOf(forgotten).players[4]).toMatchObject({ name: "Yan", account: "other" });
  expect(withoutAccount(forgotten, "account")).toBeUndefined();
});
