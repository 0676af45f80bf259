// Calls every route with every kind of credential, live or ended, and checks that exactly the intended callers are let in.

import { createHash, randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROUTES } from "../../functions/entry/api/routes.ts";
import { EXAMPLES, nameOf } from "../../functions/entry/api/schemas.ts";
import { caller } from "../harness/caller.ts";
import { codeFor, join } from "../harness/history.ts";
import { openLeague } from "../harness/league.ts";
import { useWatchedService } from "../harness/service.ts";
import { takeSnapshot } from "../harness/snapshot.ts";
import { hire, withNewToken } from "../harness/staff.ts";

const SECRET = "the operator's secret";
const watched = useWatchedService({ operatorSecretHash: createHash("sha256").update(SECRET).digest("hex") });
const api = caller(() => watched.service.url, SECRET);

const MANAGERS = ["alley", "manager"];
const STAFF = [...MANAGERS, "desk"];

// The tokens of a series that the desk role started, whose owner's token cannot delete it.
const PARTY = "the desk's party";

// The tokens of a series that a leaver started, and of a leaver's invitation to somebody else's, within their last day.
const LAST_DAY = ["a leaver's party", "its scorer", "its guest", "a leaver's guest"];
const ONE_PLAYER = ["player", "claimant", "a leaver's claimant"];
const ACCOUNTS = ["account", "claimant", "a leaver's claimant"];
const SCORERS = ["owner", PARTY, "scorer", "guest", ...STAFF];

// Who may call each route. This is written separately from functions/access/permissions.ts, so that a mistake
// there fails here. A route that is not listed is open to all. No ended credential is listed anywhere.
const ADMITTED = [
  [["operator"], "createGame createCslamGame createAlley createAccount createLeague"],
  [[...SCORERS, ...ONE_PLAYER, ...LAST_DAY], "bowl bowlBatch correctFrame takeBack"],
  [[...SCORERS, ...LAST_DAY], "nextGame"],
  [SCORERS, "undo addPlayer changePlayer endGame invite changeGame undoNext"],
  [["owner", PARTY, ...STAFF], "endInvites freeClaim"],
  [["owner", ...MANAGERS], "deleteGame"],
  [ACCOUNTS, "getMe putMe replaceMyToken createMyGame listMyGames deleteMe changeMe getMyGame"],
  [ACCOUNTS, "changeMyGame leaveMyGame listMyResults listMySeries getMyStats listMyOpponents listMyChanges"],
  [ACCOUNTS, "createImport listImports listKnownNights listKnownGames listKnownResults"],
  [ACCOUNTS, "joinLeague listMyLeagues leaveLeague"],
  [["claimant", "a leaver's claimant"], "setMyPlayer"],
  [["nobody", ...ACCOUNTS], "join"],
  [["pinsetter"], "bowlOnLane getFeedsBalls reportHeldBalls"],
  [STAFF, "listHeldBalls settleHeldBalls"],
  [["dice owner", "dice scorer"], "roll stand"],
  [["dice owner"], "deleteCslamGame"],
  [["alley"], "deleteAlley replaceAlleyToken"],
  [MANAGERS, "changeAlley listLog createLaneToken deleteBowler createAlleyLeague"],
  [MANAGERS, "addStaff listStaff removeStaff getDependents getImport setNight finishImport undoImport"],
  [STAFF, "getAlley createAlleyGame listAlleyGames getAlleyGame setLane changeLane setGameLanes setRegular"],
  [STAFF, "listLaneless dismissParty getLineage"],
  [
    STAFF,
    "createBooking listBookings getBooking changeBooking deleteBooking addWaiting listWaiting removeWaiting",
  ],
  [STAFF, "createBowler listBowlers renameBowler setBowlerNote listLeagues"],
  [["secretary", ...MANAGERS], "changeLeague replaceLeagueToken deleteLeague addTeam changeTeam changeMember"],
  [
    ["secretary", ...MANAGERS],
    "setSchedule changeSchedule removeMember createNextSeason inviteMember freeMember",
  ],
  [["secretary", ...MANAGERS], "addPayment deletePayment listPayments getTreasury"],
  [["secretary", ...STAFF], "addMember setWeek setScores startMatch setLineups getLeagueClaims"],
];

const LATER_MS = 25 * 3600_000;

const PLAYERS = [{ name: "Jo", notation: "X 7" }];

/** Returns each caller's token, with the ids of what the token is for where those are not the evening's own. */
async function evening() {
  const first = await api.openAlley();
  const ofOldToken = await madeBy(first, 2);
  const alley = await withNewToken(api, first);
  const game = await alley.start({ players: PLAYERS, lanes: [1] });
  const { body: dice } = await api.create({ players: ["A"] }, {}, "/v1/cslam/games");
  const claimant = await api.openAccount("Jo");
  await join(api, await codeFor(api, game), 1, claimant);
  const league = await openLeague(api, { alley, plan: { firstLane: 3 } });
  const secretary = randomUUID();
  await league.at("PUT", "/token", { token: secretary });
  const desk = await hire(api, alley, "desk");
  const party = await desk.start({ players: PLAYERS });
  const ids = {
    imports: (await alley.at("POST", `/v1/imports?alley=${alley.id}`, EXAMPLES.NewImport)).body.id,
    leagues: league.id,
    games: game.id,
    me: game.id,
    cslam: dice.id,
    alleys: alley.id,
    bowlers: (await alley.addBowler()).id,
    lanes: alley.lanes[0].laneId,
    boards: alley.boardId,
    staff: desk.staffId,
  };
  const callers = {
    nobody: {},
    guess: { token: "0".repeat(40) },
    operator: { token: SECRET },
    owner: { token: game.token },
    scorer: { token: game.scorerToken },
    "dice owner": { token: dice.token },
    "dice scorer": { token: dice.scorerToken },
    alley: { token: alley.token },
    manager: { token: (await hire(api, alley, "manager")).token },
    desk: { token: desk.token },
    [PARTY]: { token: party.token, games: party.id },
    secretary: { token: secretary },
    guest: { token: await api.invited(game) },
    player: { token: await api.invited(game, { player: 1 }) },
    account: { token: (await api.openAccount("Al")).token },
    claimant: { token: claimant.token },
    pinsetter: { token: (await alley.at("POST", "/lanes/1/token")).body.token },
    "the replaced league token": { token: league.token },
    ...prefixed("the replaced alley token", ofOldToken),
  };
  return { ids, callers, alley };
}

/** Returns a credential and one of every kind of token that it can make, with a pinsetter on `lane`. */
async function madeBy(maker, lane) {
  const league = await openLeague(api, { alley: maker, plan: { firstLane: lane } });
  const game = await maker.start({ players: PLAYERS });
  const { token } = (await maker.at("POST", `/lanes/${lane}/token`)).body;
  return {
    "": { token: maker.token },
    "'s staff": { token: (await hire(api, maker, "desk")).token },
    "'s pinsetter": { token, lanes: maker.lanes[lane - 1].laneId },
    "'s league": { token: league.token, leagues: league.id },
    "'s game": { token: game.token, games: game.id },
    "'s game's scorer": { token: game.scorerToken, games: game.id },
    "'s game's guest": { token: await api.invited(game), games: game.id },
  };
}

const prefixed = (prefix, callers) =>
  Object.fromEntries(Object.entries(callers).map(([name, each]) => [prefix + name, each]));

/** Adds a manager who makes one of everything and is then removed. Returns the callers whom they leave behind. */
async function leaverAt({ alley }) {
  const leaver = await hire(api, alley, "manager");
  const {
    "'s game": party,
    "'s game's scorer": scorer,
    "'s game's guest": guest,
    ...ended
  } = await madeBy(leaver, 3);
  const anothers = { ...(await alley.start({ players: PLAYERS })), token: leaver.token };
  const claimant = await api.openAccount("Jo");
  await join(api, await codeFor(api, anothers), 1, claimant);
  const invited = await api.invited(anothers);
  await alley.at("DELETE", `/staff/${leaver.staffId}`);
  return {
    ...prefixed("a leaver", ended),
    "a leaver's party": party,
    "its scorer": scorer,
    "its guest": guest,
    "a leaver's guest": { token: invited, games: anothers.id },
    "a leaver's claimant": { token: claimant.token, games: anothers.id, me: anothers.id },
  };
}

let here = {};
let snapshot = {};
let alleyAtFirst = {};

const alleyNow = async () => (await callRoute(ROUTES.getAlley, here.callers.alley)).body;

// The alley's first token is replaced, and the leaver is removed 25 hours later, when the routes are tried.
beforeAll(async () => {
  here = await evening();
  const { callers: elsewhere } = await evening();
  for (const who of ["owner", "guest", "alley", "manager", "pinsetter", "secretary"])
    here.callers[`another ${who}`] = elsewhere[who];
  watched.skewMs = LATER_MS;
  Object.assign(here.callers, await leaverAt(here));
  alleyAtFirst = await alleyNow();
  snapshot = await takeSnapshot(watched);
});
afterAll(() => snapshot.close());

async function callRoute({ method, path, body }, { token, ...own }) {
  const ids = { ...here.ids, ...own };
  const url = path
    .replace(/\{(id|laneId|boardId)\}/, ids[path.split("/")[2]])
    .replace("{gameId}", ids.games)
    .replace("{staffId}", ids.staff)
    .replace("{key}", EXAMPLES.Night.key)
    .replace(/\{\w+\}/g, "1");
  watched.skewMs = LATER_MS;
  // Two accounts cannot have the same token, so a new token is random and not the example's.
  const sent = body && (/Token/.test(nameOf(body)) ? { token: randomUUID() } : EXAMPLES[nameOf(body)]);
  return api.send(method, url, { token, body: sent });
}

const writes = () => watched.proxy.calls.filter(({ operation }) => !/Get|Query/.test(operation));

test.each(Object.entries(ROUTES))("%s lets in whom it should, and nobody else", async (name, route) => {
  const [admitted] = ADMITTED.find(([, names]) => names.split(" ").includes(name)) ?? [];
  expect(route.access === "anyone").toBe(admitted === undefined);
  const refused = admitted ? Object.keys(here.callers).filter((who) => !admitted.includes(who)) : [];
  const refusals = await Promise.all(
    refused.map(async (who) => [who, (await callRoute(route, here.callers[who])).status]),
  );
  expect([refusals, writes()]).toEqual([refused.map((who) => [who, who === "nobody" ? 401 : 403]), []]);
  for (const who of admitted ?? ["nobody", "guess", "a leaver"]) {
    watched.proxy.reset();
    expect([401, 403, 500], who).not.toContain((await callRoute(route, here.callers[who])).status);
    // Undo any change, so that the next credential is tried on the same data and not on something deleted.
    if (writes().length > 0) await snapshot.restore();
  }
});

test.each(["imports", "known/nights", "known/games"])(
  "an alley's %s take its owner or a manager",
  async (list) => {
    for (const [who, { token }] of Object.entries(here.callers)) {
      const { status } = await api.send("GET", `/v1/${list}?alley=${here.ids.alleys}`, { token });
      expect(status, who).toBe({ alley: 200, manager: 200, nobody: 401 }[who] ?? 403);
    }
  },
);

test("the evening is whole after all that got in", async () => {
  expect(await alleyNow()).toEqual(alleyAtFirst);
  expect(alleyAtFirst.lanes[0].gameId).toBe(here.ids.games);
});

test.each(Object.entries(ROUTES))("%s declares its path's parameters, in order", (_, { path, params }) => {
  expect(Object.keys(params?.entries ?? {})).toEqual(path.match(/(?<=\{)\w+/g) ?? []);
});
