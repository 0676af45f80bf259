// Measures the time and DynamoDB units of reading a league's standings and entering scores, for several sizes
// of league.

import { hash } from "node:crypto";
import type { League, LeagueTicket, PinfallClient } from "../clients/client/index.ts";
import {
  MAX_GAMES_A_NIGHT,
  MAX_MEMBERS,
  MAX_TEAM_SIZE,
  MAX_TEAMS,
  MAX_WEEKS,
} from "../domain/league/league.ts";
import type { Scores } from "../domain/league/scores.ts";
import { internalChange } from "../functions/keeper/changes.ts";
import { changeLedger } from "../functions/keeper/ledger.ts";
import { scoresItem } from "../functions/leagues/scores.ts";
import { RUNTIME } from "../functions/services.ts";
import { inParallel } from "../functions/table/dynamo.ts";
import { PENDING } from "../functions/table/keys.ts";
import { connectLocally, TABLE_NAME } from "../infra/local/database.ts";
import { type Figures, percentile, type Rig, unitsOf } from "./rig.ts";

export interface LeagueSize {
  readonly teams: number;
  readonly teamSize: number;
  readonly games: number;
  readonly weeks: number;
  /** Members who do not fit on the teams are substitutes. */
  readonly members: number;
}

const LARGEST_LEAGUE: LeagueSize = {
  teams: MAX_TEAMS,
  teamSize: MAX_TEAM_SIZE,
  games: MAX_GAMES_A_NIGHT,
  weeks: MAX_WEEKS,
  members: MAX_MEMBERS,
};

const SIZES: Readonly<Record<string, LeagueSize>> = {
  "24 teams, 32 weeks": { teams: 24, teamSize: 5, games: 3, weeks: 32, members: 140 },
  "20 teams, 30 weeks": { teams: 20, teamSize: 5, games: 3, weeks: 30, members: 110 },
  "100 teams, 60 weeks": { teams: 100, teamSize: 5, games: 3, weeks: 60, members: 550 },
  "The largest league": LARGEST_LEAGUE,
};

const READINGS = 9;

export async function league(rig: Rig): Promise<Figures> {
  const figures: Figures = {};
  for (const [what, size] of Object.entries(SIZES)) {
    const season = await seasonOf(rig, size);
    const standings = await measure(rig, (client) => readStandings(client, season.id, size));
    const correction = await measure(rig, (client) =>
      client.leagues.setScores(season, { week: size.weeks, team: 1 }, scoresOf(size, 1, 1)),
    );
    figures[what] = `standings ${standings}; scores in the last week ${correction}`;
  }
  return figures;
}

/**
 * Creates a league with every score of its season entered. The scores are stored in the API's format but not
 * through the API, whose response would work out the whole week each time.
 */
async function seasonOf({ client, dynamoUrl }: Rig, size: LeagueSize): Promise<League & LeagueTicket> {
  const { teams, teamSize, games, weeks, members } = size;
  const made = await client.leagues.create({
    name: "Tuesday Night",
    rules: {
      teamSize,
      games,
      handicap: { basis: 220, percent: 90 },
      points: { bowlerGame: 1, bowlerSeries: 1 },
    },
    teams: numbers(teams).map((team) => ({ name: nameFor(team) })),
    members: numbers(members).map((member) => ({
      name: nameFor(teams + member),
      team: member <= teams * teamSize ? Math.ceil(member / teamSize) : undefined,
      enteringAverage: 130 + ((member * 37) % 90),
    })),
  });
  const scheduled = await client.leagues.setSchedule(made, { firstDate: "2026-09-08", weeks });
  await storeScores(dynamoUrl, made.id, size);
  return { ...scheduled, token: made.token };
}

async function storeScores(dynamoUrl: string, id: string, size: LeagueSize): Promise<void> {
  // Use a separate connection. Writes on the service's own connection go onto its stream, which would still be
  // handling them while the standings are being measured.
  const store = { ...RUNTIME, dynamo: connectLocally(dynamoUrl), tableName: TABLE_NAME };
  const nights = numbers(size.weeks).flatMap((week) => numbers(size.teams).map((team) => ({ week, team })));
  await inParallel(nights, (night) =>
    changeLedger(
      store,
      { ...scoresItem(store, id, night), attributesOf: () => PENDING },
      internalChange("enter", id),
      () => ({
        entered: scoresOf(size, night.week, night.team),
      }),
    ),
  );
  store.dynamo.destroy();
}

function scoresOf({ teamSize, games }: LeagueSize, week: number, team: number): Scores {
  const lines = numbers(teamSize).map((place) => {
    const member = (team - 1) * teamSize + place;
    return {
      member,
      games: numbers(games).map((game) => ({ total: 110 + ((member * 53 + week * 29 + game * 71) % 150) })),
    };
  });
  return { lines };
}

async function readStandings(client: PinfallClient, id: string, { games, weeks }: LeagueSize): Promise<void> {
  const { members } = await client.leagues.getStandings(id);
  if (members[0]?.games !== games * weeks) throw new Error("Some games were not counted.");
}

async function measure(
  { client, calls }: Rig,
  work: (client: PinfallClient) => Promise<unknown>,
): Promise<string> {
  const times: number[] = [];
  calls.length = 0;
  while (times.length < READINGS) {
    const start = performance.now();
    await work(client);
    times.push(performance.now() - start);
  }
  const [reads, writes] = [/Get|Query/, /Put|Update/].map((commands) =>
    Math.round(unitsOf(calls, commands) / READINGS),
  );
  return `${percentile(times).toFixed(0)} ms, ${reads} read and ${writes} write units`;
}

// Returns a name of fifteen random letters, which compresses no better than a real name.
function nameFor(seed: number): string {
  const letters = hash("sha256", String(seed), "base64")
    .replace(/[^a-z]/gi, "")
    .toLowerCase();
  return `${letters.slice(0, 6)} ${letters.slice(6, 15)}`;
}

function numbers(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}
