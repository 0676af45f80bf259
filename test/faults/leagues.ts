// A league under faults. Week 1 is bowled on lanes, two secretaries enter week 2 at once, and week 3's schedule
// keeps changing.

import { DOUBLES, line, sideIn } from "../harness/league.ts";
import { attempt, bowlLine, differs, rollsOn, totalOf } from "./lines.ts";

const KIND = "leagues";
const TURNS = 8;
const DATE = "2026-09-08";

/**
 * Returns a check to call once the faults have stopped, which returns a message for each thing that is wrong.
 */
export async function runSeason(run, { onLanes = true } = {}) {
  const { client, random } = run;
  const tryChange = (change, ...codes) => attempt(run, KIND, change, ...codes);
  const alley = random(3) > 0 && (await tryChange(client.alleys.create({ name: "Fault Lanes", laneCount: 4 })));
  const league = await tryChange(
    alley ? client.leagues.createAt(alley, DOUBLES) : client.leagues.create(DOUBLES),
  );
  await tryChange(client.leagues.setSchedule(league, { firstDate: DATE, weeks: 3 }));
  const night = { ...run, tryChange, league, faults: [], bowled: [], raised: 0, joined: [] };
  await Promise.all([
    ...(onLanes ? [1, 2].map((match) => bowlMatch(night, match)) : []),
    ...["Kim", "Lou"].map((secretary) => raiseATotal(night, secretary)),
    enterAndClear(night),
    reschedule(night),
  ]);
  return async (reliableClient, _url, receiver) => [
    ...(await checkSeason(reliableClient, night)),
    ...(onLanes ? await checkMatchEvents(reliableClient, league, receiver) : []),
  ];
}

// Two desks start the match at once. Later, a substitute is put in for the second game while two phones ask for
// that game.
async function bowlMatch(night, match) {
  const { client, tryChange, league, faults, bowled } = night;
  const place = { week: 1, match };
  const start = () => tryChange(client.leagues.startMatch(league, place), "already-started", "lane-busy");
  const started = (await Promise.all([start(), start()])).filter(Boolean);
  faults.push(...differs("doubled: the count of a match's starts", started.length, 1));
  const [{ id, scorerToken: token }] = started;
  const members = [1, 2, 3, 4].map((place) => 4 * (match - 1) + place);
  const bowlGame = (gameId, game, lineup) =>
    Promise.all(
      lineup.map(async (member, index) => {
        const rolls = await bowlLine(night, { id: gameId, token }, index + 1, KIND);
        bowled.push({ gameId, game, member, player: index + 1, rolls });
      }),
    );
  await bowlGame(id, 1, members);
  const substitute = 8 + match;
  const lineup = { team: 2 * match - 1, lines: [{ member: substitute }, { member: members[1] }] };
  const [second] = await Promise.all([
    tryChange(client.next({ id, token })),
    tryChange(client.next({ id, token })),
    tryChange(client.leagues.setLineups(league, place, [lineup])),
  ]);
  await Promise.all([bowlGame(second.id, 2, members.with(0, substitute)), correctFirstFrame(night, id)]);
}

async function correctFirstFrame({ client, tryChange, league, bowled }, id) {
  const own = bowled.find(({ gameId, player }) => gameId === id && player === 2);
  await tryChange(client.correctFrame({ id, token: league.token }, { player: 2, frame: 1 }, { notation: "X" }));
  own.rolls = [10, ...own.rolls.slice(own.rolls[0] === 10 ? 1 : 2)];
}

// Each secretary repeatedly reads the same total and saves it one pin higher. The final total must equal the
// number of saves that were acknowledged.
async function raiseATotal(night, secretary) {
  const { client, tryChange, league, joined } = night;
  for (let turn = 0; turn < TURNS; turn++) {
    const { version, lines } = sideIn(await client.leagues.getWeek(league.id, 2), 1);
    const scores = { lines: [line(1, (lines[0]?.games[0]?.total ?? 0) + 1), line(2)] };
    if (
      await tryChange(client.leagues.setScores(league, { week: 2, team: 1, version }, scores), "stale-version")
    )
      night.raised++;
    joined.push(`${secretary} ${turn}`);
    await tryChange(client.leagues.addMember(league, { name: `${secretary} ${turn}` }));
  }
}

async function enterAndClear({ client, tryChange, league, faults }) {
  const enter = (lines) =>
    tryChange(client.leagues.setScores(league, { week: 3, team: 4 }, { lines }), "impossible-scores");
  for (let turn = 0; turn < TURNS; turn++) {
    if (!(await enter([line(7, 100 + turn), line(8)]))) continue;
    const side = sideIn(await client.leagues.getWeek(league.id, 3), 4);
    faults.push(
      ...differs("stranded: a total that was acknowledged", side?.lines[0]?.games[0]?.total, 100 + turn),
    );
    await enter([]);
  }
}

async function reschedule({ client, tryChange, league }) {
  for (let turn = 0; turn < 2 * TURNS; turn++) {
    const matches = [{ teams: turn % 2 ? [3, 4] : [1, 2] }];
    await tryChange(client.leagues.setWeek(league, 3, { date: DATE, matches }), "has-scores");
  }
}

async function checkSeason(client, { league, faults, bowled, raised, joined }) {
  const { members } = await client.leagues.getStandings(league.id, { to: 1 });
  for (const { gameId, game, member, player, rolls } of bowled) {
    const { nights } = await client.leagues.getMember(league.id, member);
    const kept = nights.find(({ week }) => week === 1)?.games.find((each) => each.game === game);
    faults.push(
      ...differs("lost or doubled: a line", rollsOn((await client.getGame(gameId)).players[player - 1]), rolls),
      ...differs("a total in the league", [kept?.total, kept?.gameId], [totalOf(rolls), gameId]),
    );
  }
  const { lines } = sideIn(await client.leagues.getWeek(league.id, 2), 1);
  const names = (await client.leagues.get(league.id)).members
    .slice(DOUBLES.members.length)
    .map(({ name }) => name);
  return [
    ...faults,
    ...differs(
      "the count of games in the standings",
      members.reduce((sum, { games }) => sum + games, 0),
      bowled.length,
    ),
    ...differs("lost or doubled: the total that two secretaries raised", lines[0].games[0].total, raised),
    ...differs("lost or doubled: the list of new members", names.sort(), joined.toSorted()),
  ];
}

async function checkMatchEvents(client, { id }, receiver) {
  const announced = receiver.dataOf("league.match.finished", { leagueId: id });
  const { matches } = await client.leagues.getWeek(id, 1);
  const missing = matches
    .map(({ teams }) => String([teams.map(({ team }) => team), teams.map(({ points }) => points)]))
    .filter((match) => !announced.some(({ teams, points }) => String([teams, points]) === match));
  return [
    ...differs("undelivered: a match's last points", missing, []),
    ...differs("the weeks that have a finished match", [...new Set(announced.map(({ week }) => week))], [1]),
  ];
}
