// The teams in their places, over the season or one part of it.

import type { League, Standings, Weeks } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { useDevice } from "../../shared/device.ts";
import { TeamLink } from "./names.tsx";
import { partsOf } from "./season.ts";
import { type Column, Table } from "./table.tsx";
import { LeagueView, type ViewProps } from "./view.tsx";

export type TeamStanding = Standings["teams"][number];

export function StandingsView({ reader, detail }: ViewProps) {
  const { leagues } = useDevice().client;
  const partIn = (league: League): Weeks | undefined => partsOf(league)[Number(detail) - 1];
  return (
    <LeagueView reader={reader} tab="Standings" read={(league) => reader.standings(partIn(league))}>
      {(league, { week, teams }) => (
        <section class="card">
          <h2>{week ? `Standings after week ${week}` : "Standings, with no scores yet"}</h2>
          <Parts league={league} current={partIn(league) ? Number(detail) : 0} />
          <Table columns={standingColumns(league)} rows={teams} />
          <a href={leagues.standingsUrl(league.id, partIn(league))} download>
            Download teams and bowlers as CSV
          </a>
        </section>
      )}
    </LeagueView>
  );
}

/** A phone keeps the pins that break a tie. */
export function standingColumns(league: League): Column<TeamStanding>[] {
  const { handicap, tieBreak } = league.rules;
  const byScratch = !handicap || tieBreak === "scratch-pins";
  const withHandicap: Column<TeamStanding> = {
    heading: "With hcp",
    cell: (team) => team.handicapPins,
    kind: byScratch ? "extra" : undefined,
  };
  return [
    { heading: "#", cell: ({ place }) => place },
    { heading: "Team", cell: ({ team }) => <TeamLink league={league} number={team} />, kind: "label" },
    { heading: "Won", cell: ({ won }) => won, kind: "chief" },
    { heading: "Lost", cell: ({ lost }) => lost },
    { heading: "Pins", cell: (team) => team.scratchPins, kind: byScratch ? undefined : "extra" },
    ...(handicap ? [withHandicap] : []),
  ];
}

/** The whole season is 0. */
function Parts({ league, current }: { league: League; current: number }) {
  const last = league.schedule.at(-1)?.number;
  const parts = partsOf(league).map(({ from = 1, to = last }) =>
    from === to ? `Week ${to}` : `Weeks ${from}–${to}`,
  );
  if (parts.length === 0) return null;
  const links = ["Season", ...parts].map((title, part) => (
    <a
      key={title}
      class="button"
      href={part ? ADDRESSES.leaguePart(league.id, part) : ADDRESSES.league(league.id)}
      aria-current={part === current || undefined}
    >
      {title}
    </a>
  ));
  return (
    <nav class="league-parts" aria-label="Parts of the season">
      {links}
    </nav>
  );
}
