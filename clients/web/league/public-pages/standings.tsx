// The Standings tab: the teams in order, over the whole season or one part of it.

import { Download } from "lucide-preact";
import type { LeagueRules } from "../../../../domain/league/league.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import type { League, Standings, Weeks } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { useDevice } from "../../shared/device.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { seasonPartsOf, standingsSoFar } from "./season.tsx";
import { TabFrame, type TabProps } from "./tab-frame.tsx";
import { type Column, Table, TeamLink } from "./table.tsx";

export type TeamStanding = Standings["teams"][number];

export function StandingsTab(props: TabProps) {
  const { detail } = props;
  const { leagues } = useDevice().client;
  const partIn = (league: League): Weeks | undefined => seasonPartsOf(league)[Number(detail) - 1];
  return (
    <TabFrame
      {...props}
      tab="Standings"
      read={(league, readShared) => standingsSoFar(readShared, league, partIn(league))}
    >
      {(league, { week, weeks, teams }) => (
        <section class="card">
          <h2>{headingOf(week, teams)}</h2>
          <SeasonPartLinks league={league} current={partIn(league) ? Number(detail) : 0} />
          <Table columns={standingColumns(league, rulesIn(league, weeks.to))} rows={teams} />
          <a class="button download" href={leagues.standingsUrl(league.id, weeks)} download>
            <Download />
            Download teams and bowlers as CSV
          </a>
        </section>
      )}
    </TabFrame>
  );
}

// Before the first night a team may have bowled ahead, or have carried points in.
function headingOf(week: number | undefined, teams: readonly TeamStanding[]): string {
  if (week) return `Standings after week ${week}`;
  return teams.some(({ scratchPins, won }) => scratchPins + won > 0)
    ? "Standings"
    : "Standings, with no scores yet";
}

/**
 * Returns the columns of the standings table. A phone has room for only one column of pins, scratch or with
 * handicap, so it shows the kind that breaks a tie in this league.
 */
export function standingColumns(league: League, { handicap, tieBreak }: LeagueRules): Column<TeamStanding>[] {
  const nameOf = ({ team, left }: TeamStanding) => (
    <>
      <TeamLink league={league} number={team} />
      {left && <i> (left)</i>}
    </>
  );
  const byScratch = !handicap || tieBreak === "scratch-pins";
  const withHandicap: Column<TeamStanding> = {
    heading: "With hcp",
    cell: (team) => team.handicapPins,
    kind: byScratch ? "extra" : undefined,
  };
  return [
    { heading: "#", cell: ({ place }) => place },
    { heading: "Team", cell: nameOf, kind: "label" },
    { heading: "Won", cell: ({ won }) => won, kind: "chief" },
    { heading: "Lost", cell: ({ lost }) => lost },
    { heading: "Pins", cell: (team) => team.scratchPins, kind: byScratch ? undefined : "extra" },
    ...(handicap ? [withHandicap] : []),
  ];
}

/** `current` is the number of the part that is shown, or 0 for the whole season. */
function SeasonPartLinks({ league, current }: { league: League; current: number }) {
  const last = league.schedule.at(-1)?.number;
  const parts = seasonPartsOf(league).map(({ from = 1, to = last }) =>
    from === to ? `Week ${to}` : `Weeks ${from}–${to}`,
  );
  if (parts.length === 0) return null;
  const links = ["Season", ...parts].map((title, part) => (
    <a
      key={title}
      class="button"
      href={part ? LEAGUE_ADDRESSES.part(league.id, part) : ADDRESSES.league(league.id)}
      aria-current={part === current || undefined}
    >
      {title}
    </a>
  ));
  return (
    <nav class="tabs league-parts" aria-label="Parts of the season">
      {links}
    </nav>
  );
}
