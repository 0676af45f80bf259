// The `standings` command, which prints a league's standings as text or CSV.

import { type Command, InvalidArgumentError } from "commander";
import type { Weeks } from "../clients/client/index.ts";
import { textStandings } from "../clients/terminal/standings.ts";
import { screenOn } from "../clients/terminal/terminal.ts";
import { MAX_WEEKS } from "../domain/league/league.ts";
import { csvStandings } from "../domain/league/standings.ts";
import { urlFlag, withClient } from "./connection.ts";

// Matches a link to any of a league's pages, or the league's URL in the API.
const LINK = /^(https?:\/\/.+?)\/(?:#|v1)\/(?:leagues|secretary)\/(\w+)/i;

interface Flags extends Weeks {
  readonly url?: string;
  readonly csv?: boolean;
}

export function addStandings(program: Command, proc: NodeJS.Process): void {
  program
    .command("standings")
    .description("print a league's teams in their places, and its bowlers' averages")
    .argument("<league>", "its id, or its link")
    .option("--from <week>", "the first week to count", weekFrom(1))
    .option("--to <week>", "the last week to count; 0 is before the season", weekFrom(0))
    .option("--csv", "write CSV for a spreadsheet")
    .addOption(urlFlag())
    .action((league: string, flags: Flags) => printStandings(proc, league.trim(), flags));
}

async function printStandings(proc: NodeJS.Process, league: string, flags: Flags): Promise<void> {
  const { from, to, csv } = flags;
  const [, url = flags.url, id = league] = LINK.exec(league) ?? [];
  if (!/^\w+$/.test(id)) throw new Error("Give a league's id, or a link with /leagues/ in it.");
  if ((from ?? 0) > (to ?? MAX_WEEKS)) throw new Error(`--from ${from} is after --to ${to}.`);
  await withClient(proc.env, { url }, async ({ leagues }) => {
    const asked = await leagues.getStandings(id, { from, to });
    // Without --to, the figures stop at the week in the heading, and leave out scores that were bowled ahead.
    const weeks = { from, to: to ?? asked.week };
    const standings = weeks.to === to ? asked : await leagues.getStandings(id, weeks);
    if (csv) proc.stdout.write(csvStandings(standings));
    else screenOn(proc.stdout, proc.env).say(textStandings(await leagues.get(id), standings, weeks));
  });
}

function weekFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= MAX_WEEKS) return Number(text);
    throw new InvalidArgumentError(`It must be a week's number, from ${least} to ${MAX_WEEKS}.`);
  };
}
