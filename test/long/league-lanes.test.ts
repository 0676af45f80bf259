// A league's game as it is scored and watched: by a phone's outbox, by the pinsetters of a pair, and in the
// terminal.

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { Feed } from "../../clients/feed/feed.ts";
import { teamResultInWords } from "../../clients/team-result.ts";
import { announceFinish, showHistory } from "../../clients/terminal/display.ts";
import { runNode } from "../harness/child.ts";
import { DOUBLES } from "../harness/league.ts";
import { newPhone, phoneStorage } from "../harness/phone.ts";
import { openFedAlley } from "../harness/pinsetter.ts";
import { marksOf } from "../harness/rulings.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const { api } = watched;
const [ANN, BOB, CY, DI, IVY] = [1, 2, 3, 4, 9].map((member) => ({ member }));
const MATCH = { week: 1, match: 1 };
const blind = (place) => ({ ...place, blind: true });
const lines = ({ players }) => players.map((player) => `${player.name} ${marksOf(player)}`.trim());
const wholeGame = (player, pins) =>
  Array.from({ length: 20 }, (_, at) => ({ player, pins: at % 2 ? 0 : pins }));
const everybody = (...pins) => pins.flatMap((count, index) => wholeGame(index + 1, count));

/** Splitters are Ann and Bob, with handicaps of 10 and 20. Turkeys are Cy and Di, with 30 and 40. */
async function startMatch({ lineups, alley, rules } = {}) {
  const desk = new PinfallClient({ url: api.url() });
  const asked = { ...DOUBLES, rules: { ...DOUBLES.rules, games: 3, ...rules } };
  const league = await (alley ? desk.leagues.createAt(alley, asked) : desk.leagues.create(asked));
  await desk.leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: 1, firstLane: 1 });
  const game = await desk.leagues.startMatch(league, MATCH, lineups);
  const phone = newPhone(api.url()).go("offline");
  onTestFinished(() => phone.outbox?.close());
  return {
    desk,
    league,
    game,
    phone,
    outbox: await phone.open({ ...game, token: game.scorerToken }),
    lineUp: (team, ...places) => desk.leagues.setLineups(league, MATCH, [{ team, lines: places }]),
    stored: async ({ id } = game) => lines(await desk.getGame(id)),
  };
}

describe("the next game, begun with no signal", () => {
  test.each([
    ["everybody finishes", () => {}],
    ["somebody is withdrawn", (outbox) => outbox.changePlayer(1, { withdrawn: true })],
    ["a guest joins", (outbox) => outbox.addPlayer({ name: "Guest" })],
  ])("has the server's teams and players when %s", async (_, happen) => {
    const { phone, outbox } = await startMatch({ lineups: [{ team: 2, lines: [blind(CY), DI] }] });
    await happen(outbox);
    await outbox.bowl(...wholeGame(2, 5));
    await outbox.end();
    await outbox.next();
    const { league, players } = outbox.state.game;
    const { game, stored } = await phone.connect();
    expect([stored, game.series.number, game.league.teams.length]).toEqual([true, 2, 2]);
    expect({ league, players }).toEqual({ league: game.league, players: game.players });
  });

  test("keeps each ball with its bowler when a blind arrives and the order changes", async () => {
    const { phone, outbox, lineUp, stored } = await startMatch({
      lineups: [{ team: 1, lines: [blind(ANN), BOB] }],
    });
    await outbox.bowl(...everybody(5, 6, 7));
    await phone.connect();
    await lineUp(1, ANN, BOB);
    await lineUp(2, DI, CY);
    phone.go("offline");
    await outbox.next();
    await outbox.bowl({ player: 1, pins: 1 }, { player: 2, pins: 2 }, { player: 3, pins: 3 });
    const { game, conflict, waiting } = await phone.connect();
    expect([conflict, waiting, await stored(game)]).toEqual([undefined, 0, ["Ann", "Bob 1", "Di 3", "Cy 2"]]);
  });

  test("takes a latecomer for the member whom the desk put in", async () => {
    const { phone, outbox, lineUp, stored } = await startMatch({
      lineups: [{ team: 1, lines: [blind(ANN), BOB] }],
    });
    await outbox.bowl(...everybody(5, 6, 7));
    await phone.connect();
    await lineUp(1, ANN, BOB);
    phone.go("offline");
    await outbox.next();
    await outbox.addPlayer({ name: "ann" });
    await outbox.bowl({ player: 4, pins: 10 });
    expect(await stored((await phone.connect()).game)).toEqual(["Ann X", "Bob", "Cy", "Di"]);
  });
});

describe("lineups that come while balls are unsent", () => {
  test("renumber them, even in a request that was made before", async () => {
    const { phone, outbox, lineUp, stored } = await startMatch();
    await outbox.bowl({ player: 2, pins: 2 }, { player: 3, pins: 3 });
    await outbox.flush();
    await lineUp(1, blind(ANN), BOB);
    expect((await phone.connect()).conflict).toBeUndefined();
    expect(await stored()).toEqual(["Bob 2", "Cy 3", "Di"]);
    await outbox.undo();
    await phone.connect();
    expect(await stored()).toEqual(["Bob 2", "Cy", "Di"]);
  });

  async function leaveAnnOut() {
    const match = await startMatch();
    await match.outbox.bowl({ player: 1, pins: 10 }, { player: 1, pins: 7 }, { player: 2, pins: 2 });
    await match.outbox.changePlayer(1, { name: "Annie" });
    await match.lineUp(1, BOB, IVY);
    const { conflict } = await match.phone.connect();
    return { ...match, conflict, dispute: conflict.disputes[0] };
  }

  test("ask about the balls of somebody who is left out, and send nothing meanwhile", async () => {
    const { conflict, dispute, outbox, stored } = await leaveAnnOut();
    expect(dispute).toMatchObject({ name: "Ann", absent: true });
    expect(dispute.standIns.map(({ name }) => name)).toEqual(["Ivy", "Cy", "Di"]);
    expect(conflict.bowls).toEqual([
      { frame: 1, ball: 1, pins: 10, player: 0 },
      { frame: 2, ball: 1, pins: 7, player: 0 },
      { player: 1, frame: 1, ball: 1, pins: 2 },
    ]);
    expect(await stored()).toEqual(["Bob", "Ivy", "Cy", "Di"]);
    expect(outbox.state.game.league.teams[0].lines).toMatchObject([ANN, BOB]);
  });

  test("give them to the substitute who is named, and to nobody who is not offered", async () => {
    const { phone, outbox, dispute, stored } = await leaveAnnOut();
    await outbox.handOver(dispute, 1);
    expect(outbox.state.conflict.disputes[0]).toEqual(dispute);
    await outbox.handOver(dispute, 2);
    expect((await phone.connect()).waiting).toBe(0);
    expect(await stored()).toEqual(["Bob 2", "Ivy X 7", "Cy", "Di"]);
  });

  test("keep them as a guest's", async () => {
    const { phone, outbox, dispute, stored } = await leaveAnnOut();
    await outbox.choose(dispute, "mine");
    await phone.connect();
    expect(await stored()).toEqual(["Bob 2", "Ivy", "Cy", "Di", expect.stringMatching(/^Ann.* X 7$/)]);
  });

  test("send them unasked once the desk puts that bowler back", async () => {
    const { phone, lineUp, stored } = await leaveAnnOut();
    await lineUp(1, BOB, ANN);
    await phone.connect();
    expect(await stored()).toEqual(["Bob 2", expect.stringMatching(/^Ann.* X 7$/), "Cy", "Di"]);
  });
});

test("a match that has closed refuses a late correction, which is kept for the league's token", async () => {
  const { phone, outbox, league, stored } = await startMatch({ rules: { games: 1 } });
  await outbox.bowl(...everybody(5, 5, 5, 5));
  await phone.connect();
  watched.skewMs = 25 * 3_600_000;
  await outbox.correct({ player: 1, frame: 1 }, { notation: "X" });
  await phone.connect();
  const { conflict, waiting } = (await phone.restart()).state;
  expect([waiting, conflict.code, conflict.detail]).toEqual([
    1,
    "wrong-token",
    expect.stringMatching(/a day ago/),
  ]);
  await phone.outbox.retry(league.token);
  await phone.connect();
  expect((await stored())[0]).toMatch(/^Ann X 5-/);
});

test.each([
  ["Turkeys win game 1 with 250", {}, undefined, [9, 9, 9, 9]],
  ["Splitters and Turkeys tie game 1 on 210", {}, undefined, [9, 9, 7, 7]],
  ["Splitters win game 1 with 240", {}, [blind(ANN), BOB], [3, 1, 1]],
  ["Turkeys win game 1 with 90", { legalLineup: 2 }, [blind(ANN), BOB], [3, 1, 1]],
  ["Game over", {}, [], [9, 9]],
])("the result is a team's, once the league has it: %s", async (words, rules, places, pins) => {
  const { desk, phone, outbox } = await startMatch({ rules, lineups: [{ team: 1, lines: places }] });
  await outbox.bowl(...everybody(...pins));
  expect(teamResultInWords(outbox.state.game)).toBe("Game over");
  await phone.connect();
  await watched.service.settled();
  const say = vi.fn();
  await announceFinish(desk, { say }, outbox.state.game);
  expect(say).toHaveBeenCalledWith(`${words}.`, "good");
});

test("a pair's feeds follow the lineups, and hold a ball that waited while they changed", async () => {
  const { alley, lanes, wifi, cutOff } = await openFedAlley(api);
  const { lineUp, stored } = await startMatch({ alley });
  const [left, right] = await Promise.all(
    lanes.map(async (lane) => {
      const storage = phoneStorage();
      const watch = { WebSocket: null, pollMs: 600_000 };
      const onTrouble = vi.fn();
      const feed = await Feed.open({
        client: new PinfallClient({ url: wifi.url }),
        storage,
        lane,
        watch,
        onTrouble,
      });
      onTestFinished(() => feed.close());
      await vi.waitUntil(() => storage.items.size > 0, 10_000);
      return { feed, onTrouble };
    }),
  );
  cutOff();
  await left.feed.enter("X");
  await vi.waitUntil(() => left.onTrouble.mock.calls.length > 0, 10_000);
  await lineUp(1, IVY, ANN);
  await lineUp(2, DI, CY);
  wifi.reset();
  await left.feed.drain();
  await left.feed.enter("7");
  await right.feed.enter("8");
  await Promise.all([left.feed.drain(), right.feed.drain()]);
  expect(left.feed.aside).toMatchObject([{ text: "X" }, { text: "7" }]);
  expect(await stored()).toEqual(["Ivy", "Ann", "Di 8", "Cy"]);
});

test("the terminal shows the teams, their winner, and a change of lineups in the history", async () => {
  const { desk, game, lineUp } = await startMatch();
  const run = runNode(["dist/pinfall.js", "watch", game.links.page]);
  onTestFinished(() => run.child.kill());
  await run.prints(/Splitters: 0 \+ 30 handicap = 30 \(Ann, Bob\)/);
  await lineUp(1, blind(ANN), BOB);
  await desk.bowlBatch({ id: game.id, token: game.token }, everybody(3, 1, 1));
  await run.prints(
    /Splitters: 210 \+ 30 handicap = 240 \(Ann blind 180, Bob\)[\s\S]*Splitters win game 1 with 240\./,
  );
  const said = [];
  await showHistory(desk, { say: (text) => said.push(text) }, game.id);
  expect(said).toEqual([
    expect.stringMatching(/^1\. The league's lineups changed/),
    expect.stringMatching(/^2\. /),
  ]);
});

test("a league's own token can take no lane from a party, by a start or by a next game", async () => {
  const desk = new PinfallClient({ url: api.url() });
  const alley = await desk.alleys.create({ name: "Maple Lanes", laneCount: 4 });
  const { league, game } = await startMatch({ alley });
  const players = [{ name: "Zoë", total: 100 }];
  const party = await desk.alleys.createGame(alley, { lanes: [3], players, maxGames: 2 });
  const second = { week: 1, match: 2 };
  const start = (ticket, displacing) => desk.leagues.startMatch(ticket, second, undefined, { displacing });
  const match = { id: game.id, token: league.token };
  await desk.end(match);
  await expect(start(league)).rejects.toMatchObject({ code: "lane-busy" });
  await expect(start(league, [party.id])).rejects.toMatchObject({ code: "wrong-token" });
  await expect(desk.next(match, { lanes: [3] })).rejects.toMatchObject({ code: "wrong-token" });
  const atDesk = { id: league.id, token: alley.token };
  await expect(start(atDesk, [game.id])).rejects.toMatchObject({ code: "lane-busy" });
  expect((await desk.getGame(party.id)).lanes).toEqual([3]);
  expect((await start(atDesk, [party.id])).lanes).toEqual([3, 4]);
  expect((await desk.getGame(party.id)).lanes).toEqual([]);
});
