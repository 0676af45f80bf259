// Every team's bowlers, and the substitutes, with their pins, games, averages and handicaps.

import { useState } from "preact/hooks";
import { givesBowlersHandicap } from "../../../../domain/league/averages.ts";
import type { League, Standings } from "../../../client/index.ts";
import { Field } from "../../shared/controls/form.tsx";
import { isFoundBy } from "../../shared/search.ts";
import { MemberLink, teamName } from "./names.tsx";
import { Table } from "./table.tsx";
import { LeagueView, type ViewProps } from "./view.tsx";

type Members = Standings["members"];

// One long list would make one column of the sheet longer than the rest.
const SUBSTITUTES_TOGETHER = 5;

export function BowlersView({ reader }: ViewProps) {
  const [sought, seek] = useState("");
  return (
    <LeagueView reader={reader} tab="Bowlers" read={() => reader.standings()}>
      {(league, { members }) => {
        const found = members.filter(({ name, team }) =>
          isFoundBy(sought, `${name} ${team ? teamName(league, team) : "Substitutes"}`),
        );
        return (
          <>
            <Field
              label="Find a bowler or a team"
              type="search"
              onInput={(event) => seek(event.currentTarget.value)}
            />
            {found.length === 0 && <p class="quiet">Nobody was found.</p>}
            <Rosters league={league} members={found} />
          </>
        );
      }}
    </LeagueView>
  );
}

export function Rosters({ league, members }: { league: League; members: Members }) {
  const tables = rostersOf(league, members).map(([title, bowlers], index) => (
    <Table
      key={index}
      rows={bowlers}
      columns={[
        {
          heading: <b dir="auto">{title}</b>,
          cell: ({ member }) => <MemberLink league={league} number={member} />,
          kind: "label",
        },
        { heading: "Pins", cell: ({ pins }) => pins },
        { heading: "Gms", cell: ({ games }) => games },
        { heading: "Avg", cell: ({ average, unrated }) => (unrated ? "–" : average), kind: "chief" },
        givesBowlersHandicap(league.rules) && {
          heading: "Hcp",
          cell: ({ handicap, unrated }) => (unrated ? "–" : handicap),
        },
      ]}
    />
  ));
  return <div class="league-rosters">{tables}</div>;
}

function rostersOf({ teams }: League, members: Members): (readonly [title: string, bowlers: Members])[] {
  const rosters = teams.map(
    ({ number, name }) => [name, members.filter(({ team }) => team === number)] as const,
  );
  const substitutes = members.filter(({ team }) => team === undefined);
  while (substitutes.length > 0) rosters.push(["Substitutes", substitutes.splice(0, SUBSTITUTES_TOGETHER)]);
  return rosters.filter(([, bowlers]) => bowlers.length > 0);
}
