// The outbox, with a player who has only a total and no balls.

import { expect, test } from "vitest";
import { useScorers } from "../harness/scorers.ts";

const { api, twoPhones, history } = useScorers();

test("a total is corrected offline, in an earlier game too, and the correction can be undone", async () => {
  const { game, here, mine } = await twoPhones([{ name: "Mei", total: 173 }]);
  const storedTotal = async () => (await api.read(game)).body.players[0].total;
  await mine.changePlayer(1, { total: 0 });
  expect(mine.state.game.players[0]).toMatchObject({ total: 0, totalOnly: true });
  await here.connect();
  expect(await storedTotal()).toBe(0);
  await mine.undo();
  await mine.next();
  await mine.flush();
  expect(await storedTotal()).toBe(173);
  await mine.changePlayer(1, { total: 137 }, 1);
  expect([(await mine.flush()).waiting, await storedTotal()]).toEqual([0, 137]);
  expect(await history(game)).toEqual(["player-changed", "undo", "next", "player-changed"]);
});
