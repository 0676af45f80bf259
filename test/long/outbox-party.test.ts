// An outbox whose series is a party's at an alley, while the desk moves it, clears it and sells it more.

import { expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { counts, marksIn, newPhone } from "../harness/phone.ts";
import { useWatchedService } from "../harness/service.ts";

const service = useWatchedService();
const HOUR_MS = 3_600_000;

/** Sells a series to Ann on lane 1, and opens it on a phone that is offline. */
async function party(sale, notation = "X X X X X X X X X XXX") {
  const client = new PinfallClient({ url: service.api.url() });
  const alley = await client.alleys.create({ name: "Maple Lanes", laneCount: 4 });
  const game = await client.alleys.createGame(alley, {
    lanes: [1],
    players: [{ name: "Ann", notation }],
    ...sale,
  });
  const phone = newPhone(service.api.url()).go("offline");
  const outbox = await phone.open({ ...game, token: game.scorerToken });
  onTestFinished(() => phone.outbox.close());
  const atDesk = { id: game.id, token: alley.token };
  const desk = {
    sell: (changes) => client.changeGame(atDesk, changes),
    next: () => client.next(atDesk),
    move: (lanes) => client.alleys.setLanes(alley, game.id, { lanes }),
  };
  const stored = async () =>
    Promise.all(
      (await client.getSeries(game.id)).games.map(async ({ id }) => marksIn(await client.getGame(id))[0]),
    );
  return { phone, outbox, desk, stored };
}

test("balls that wait while the party is moved, sold more and cleared all go in, with no conflict or notice", async () => {
  const { phone, outbox, desk, stored } = await party({ maxGames: 1 }, "X");
  const changes = [
    () => desk.move([2]),
    () => desk.sell({ maxGames: 2, minutes: 60 }),
    () => desk.sell({ party: "Annie" }),
    () => desk.move([]),
  ];
  for (const change of changes) {
    await phone.go("offline").outbox.bowl(...counts(10));
    await change();
    expect(await phone.connect()).toMatchObject({ waiting: 0, conflict: undefined, notices: [] });
  }
  expect(outbox.state.game).toMatchObject({ lanes: [], maxGames: 2, minutes: 60 });
  await outbox.undo();
  await phone.connect();
  expect(await stored()).toEqual(["X X X X"]);
});

test.each([
  ["a move", (desk) => desk.move([2])],
  ["a sale", (desk) => desk.sell({ minutes: 60 })],
])("after %s, undo still takes a latecomer off the sheet", async (_, change) => {
  const { phone, outbox, desk } = await party({}, "X");
  await outbox.addPlayer({ name: "Mei" });
  await phone.connect();
  await change(desk);
  await phone.connect();
  await outbox.undo();
  expect((await phone.connect()).game.players.map(({ name }) => name)).toEqual(["Ann"]);
});

test("a next game that begins with no signal shows the party's lanes and time, as the service then does", async () => {
  const { phone, outbox } = await party({ party: "Birthday", minutes: 60, maxGames: 3 });
  await outbox.next();
  await outbox.bowl(...counts(7));
  const termsOf = ({ party, lanes, startedAt, minutes, endsAt, maxGames }) => [
    party,
    lanes,
    startedAt,
    minutes,
    endsAt,
    maxGames,
  ];
  const expected = termsOf(outbox.state.game);
  expect(termsOf((await phone.connect()).game)).toEqual(expected);
});

test("a next game with nothing in it is dropped when time is up", async () => {
  const { phone, outbox } = await party({ minutes: 60 });
  await outbox.next();
  service.skewMs = HOUR_MS;
  expect(await phone.connect()).toMatchObject({ waiting: 0, conflict: undefined, games: [{}] });
});

test.each([
  ["sells more time", (desk) => desk.sell({ minutes: 120 })],
  ["sells time and starts the game", (desk) => desk.sell({ minutes: 120 }).then(desk.next)],
])("balls of a game for which time ran out are kept, and go in once the desk %s", async (_, relent) => {
  const { phone, outbox, desk, stored } = await party({ minutes: 60 });
  await outbox.next();
  await outbox.bowl(...counts(10, 7));
  service.skewMs = HOUR_MS;
  const refused = { waitingBalls: 2, conflict: { code: "series-over" } };
  expect(await phone.connect()).toMatchObject(refused);
  await desk.move([2]);
  await outbox.correct({ game: 1, player: 1, frame: 1 }, { notation: "9/" });
  expect(await phone.connect()).toMatchObject(refused);
  expect(await stored()).toEqual(["9/ X X X X X X X X XXX"]);
  await (await phone.restart()).bowl(...counts(2));
  await relent(desk);
  expect(await phone.connect()).toMatchObject({ waiting: 0, conflict: undefined });
  expect((await stored())[1]).toBe("X 72");
});

test("balls of a game that the desk took back are kept, and go in once it is sold again", async () => {
  const { phone, outbox, desk, stored } = await party({ maxGames: 2 });
  await outbox.next();
  await outbox.bowl(...counts(10));
  await desk.sell({ maxGames: 1 });
  expect(await phone.connect()).toMatchObject({ waitingBalls: 1, conflict: { code: "series-over" } });
  await desk.sell({ maxGames: 2 });
  await phone.connect();
  expect((await stored())[1]).toBe("X");
});
