// Records the day of a match that is bowled ahead of its week, or made up later. Averages go by that day.

import type { NewLineup } from "../../../../domain/league/fixture.ts";
import { judgeBowledOn } from "../../../../domain/league/nights.ts";
import { gamesIn } from "../../../../domain/league/scores.ts";
import type { LeagueTicket, Match, MatchSide, PinfallClient, Week } from "../../../client/index.ts";
import { Field } from "../../shared/controls/form.tsx";
import { dateInWords, today } from "../../shared/weeks.ts";

/** Returns the teams that would bowl in `lineups`, have no score yet, and are down for another day than today. */
export function teamsOffTheirDay(
  { number, date }: Week,
  { teams }: Match,
  lineups: readonly NewLineup[],
): MatchSide[] {
  // The league refuses a day that is about a year from its week, which must not keep the match from starting.
  if (!judgeBowledOn({ number, date, matches: [] }, today()).ok) return [];
  return teams.filter(
    ({ team, entered, bowled }) =>
      (entered?.bowledOn ?? date) !== today() &&
      gamesIn(entered) + gamesIn(bowled) === 0 &&
      lineups.some((lineup) => lineup.team === team && lineup.lines?.length !== 0),
  );
}

/** Gives each of `sides` the day that `dayOf` returns, and keeps whatever else the secretary has entered for it. */
export async function setDays(
  client: PinfallClient,
  ticket: LeagueTicket,
  week: Week,
  sides: readonly MatchSide[],
  dayOf: (team: number) => string | undefined,
): Promise<MatchSide[]> {
  const changed: MatchSide[] = [];
  for (const { team, version, entered } of sides) {
    const scores = { lines: [], ...entered, bowledOn: dayOf(team) === week.date ? undefined : dayOf(team) };
    const { matches } = await client.leagues.setScores(ticket, { week: week.number, team, version }, scores);
    changed.push(...matches.flatMap(({ teams }) => teams).filter((side) => side.team === team));
  }
  return changed;
}

/** Takes back today as the day of a match whose start was cancelled. Scores entered later were not bowled today. */
export async function forgetToday(
  client: PinfallClient,
  ticket: LeagueTicket,
  week: Week,
  { teams }: Match,
): Promise<void> {
  const sides = teams.filter(({ entered }) => entered?.bowledOn === today() && gamesIn(entered) === 0);
  await setDays(client, ticket, week, sides, () => undefined);
}

interface DayOfferProps {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function DayOffer({ checked, onChange }: DayOfferProps) {
  return (
    <Field
      label={`Record as bowled today, ${dateInWords(today())}`}
      type="checkbox"
      checked={checked}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
