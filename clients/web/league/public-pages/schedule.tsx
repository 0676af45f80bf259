// The Schedule tab: every week's matches with their lanes, or one team's season, with the nights off.

import { isOpen, type Pairing } from "../../../../domain/league/league.ts";
import { teamsIn } from "../../../../domain/league/past.ts";
import type { League } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Choice } from "../../shared/controls/form.tsx";
import { clockInWords, comingWeek, dateInWords, type ScheduledWeek } from "../../shared/weeks.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { teamName } from "../names.ts";
import { NoSuchWeek, weekAndDate } from "./season.tsx";
import { TabFrame, type TabProps } from "./tab-frame.tsx";
import { Table, TeamLink } from "./table.tsx";

/** A date of the season. Without a week, it is a night off. */
interface Night {
  readonly date: string;
  readonly week?: ScheduledWeek;
}

export function ScheduleTab(props: TabProps) {
  const { detail } = props;
  return (
    <TabFrame {...props} tab="Schedule" read={async ({ teams }) => teams[Number(detail) - 1]?.number}>
      {(league, team) =>
        league.schedule.length === 0 ? (
          <NoSuchWeek league={league} />
        ) : (
          <>
            <Choice
              label="Team"
              name="team"
              value={team ?? 0}
              options={[[0, "All teams"], ...league.teams.map(({ number, name }) => [number, name] as const)]}
              onChoose={(chosen) => location.assign(LEAGUE_ADDRESSES.schedule(league.id, Number(chosen)))}
            />
            {league.time && <p class="quiet">Bowling starts at {clockInWords(league.time)}.</p>}
            {team ? <TeamSchedule league={league} team={team} /> : <WholeSchedule league={league} />}
          </>
        )
      }
    </TabFrame>
  );
}

// The weeks stay in the order of their numbers, even if one is postponed. Each night off goes after the last
// week that has an earlier date.
function nightsOf({ schedule, skipDates }: League): Night[] {
  const nights: Night[] = schedule.map((week) => ({ date: week.date, week }));
  for (const date of skipDates.toSorted())
    if (!schedule.some((week) => week.date === date))
      nights.splice(nights.findLastIndex((night) => night.date < date) + 1, 0, { date });
  return nights;
}

function WholeSchedule({ league }: { league: League }) {
  const coming = comingWeek(league);
  const nights = nightsOf(league).map(({ date, week }) =>
    week ? (
      <WeekPlan key={week.number} league={league} week={week} isOpened={week === coming} />
    ) : (
      <p key={date} class="night-off">
        Night off · {dateInWords(date)}
      </p>
    ),
  );
  return <section class="card league-weeks">{nights}</section>;
}

function WeekPlan({ league, week, isOpened }: { league: League; week: ScheduledWeek; isOpened: boolean }) {
  const idle = teamsIn(league, week.number).filter(({ number }) => !isOpen(week) && !matchOf(number, week));
  return (
    <details open={isOpened}>
      <summary>
        {weekAndDate(week)}
        {week.positionRound && " · Position round"}
      </summary>
      <LaneList league={league} matches={week.matches} />
      {idle.length > 0 && <p class="quiet">No match: {idle.map(({ name }) => name).join(", ")}</p>}
      <a href={ADDRESSES.leagueWeek(league.id, week.number)}>
        {isOpen(week) ? "Its lanes, as the standings are now" : `Results of week ${week.number}`}
      </a>
    </details>
  );
}

function TeamSchedule({ league, team }: { league: League; team: number }) {
  const isIn = ({ number }: ScheduledWeek) => teamsIn(league, number).some((each) => each.number === team);
  const own = league.schedule.filter((week) => matchOf(team, week) || (isOpen(week) && isIn(week)));
  const coming = comingWeek({ ...league, schedule: own });
  const opponentIn = (week: ScheduledWeek) => {
    const opponent = matchOf(team, week)?.teams.find((other) => other !== team);
    if (opponent) return <TeamLink league={league} number={opponent} />;
    if (!own.includes(week)) return isIn(week) ? "No match" : "Not in the league";
    return isOpen(week) ? <a href={ADDRESSES.leagueWeek(league.id, week.number)}>Position round</a> : "Bye";
  };
  const lanesIn = (week?: ScheduledWeek) => week && matchOf(team, week)?.lanes.join("–");
  return (
    <section class="card">
      {own.length === 0 && <p class="banner">The schedule has no matches for {teamName(league, team)}.</p>}
      {coming && (
        <p class="banner">
          Next, on {dateInWords(coming.date)}: {opponentIn(coming)}
          {lanesIn(coming) && `, lanes ${lanesIn(coming)}`}
        </p>
      )}
      <Table
        rows={nightsOf(league)}
        classOf={({ week }) => (week && week === coming ? "coming" : undefined)}
        columns={[
          {
            heading: "Week",
            cell: ({ week }) =>
              week && <a href={ADDRESSES.leagueWeek(league.id, week.number)}>{week.number}</a>,
          },
          { heading: "Date", cell: ({ date }) => dateInWords(date) },
          {
            heading: "Against",
            cell: ({ week }) => (week ? opponentIn(week) : <i>Night off</i>),
            kind: "label",
          },
          { heading: "Lanes", cell: ({ week }) => lanesIn(week), kind: "chief" },
        ]}
      />
    </section>
  );
}

function matchOf(team: number, { matches }: ScheduledWeek): Pairing | undefined {
  return matches.find(({ teams }) => teams.includes(team));
}

// Lists who bowls on which lanes in one week.
export function LaneList({ league, matches }: { league: League; matches: readonly Pairing[] }) {
  const pairs = matches.map(({ lanes, teams }, index) => (
    <li key={index}>
      <b>{lanes.join("–")}</b>
      {teams.map((team) => (
        <TeamLink key={team} league={league} number={team} />
      ))}
      {teams.length === 1 && <i>Bye</i>}
    </li>
  ));
  return (
    <ul class="league-lanes" aria-label="Lanes and teams">
      {pairs}
    </ul>
  );
}
