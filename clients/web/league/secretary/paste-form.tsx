// The form that adds the teams and bowlers of a pasted roster to a league.

import type { Roster } from "../../../files/roster/roster.ts";
import { Form } from "../../shared/controls/form.tsx";
import { findByName } from "./additions.ts";
import { useSave } from "./editing.ts";
import { useSavedForm } from "./form-values.ts";
import { FromWeek, useFromWeek } from "./from-week.tsx";
import { useOpenedLeague, useReread } from "./opened-league.ts";
import { RosterInput, rosterIn } from "./roster-input.tsx";

export function PasteForm({ onDone }: { onDone: () => void }) {
  const { id, rules } = useOpenedLeague().league;
  const when = useFromWeek();
  const addMissing = useAddMissing(when.fromWeek);
  const { values, change, discard } = useSavedForm(`roster.${id}`, { text: "", columns: "" });
  const add = async () => {
    await addMissing(await rosterIn(values, rules.teamSize, rules.scoring));
    discard();
    onDone();
  };
  return (
    <Form action="Add them" onSubmit={add}>
      <p class="quiet">Teams and bowlers that the league already has stay as they are.</p>
      <RosterInput {...values} teamSize={rules.teamSize} scoring={rules.scoring} onChange={change} />
      <FromWeek when={when} />
    </Form>
  );
}

/**
 * Returns a function that adds the teams and members whose names the league lacks, and leaves the others as they are.
 * So it can safely be run again after a failure.
 */
function useAddMissing(fromWeek?: number): (roster: Roster) => Promise<void> {
  const { client, ticket } = useOpenedLeague();
  const reread = useReread();
  const save = useSave();
  return async ({ teams, members }) => {
    let league = await reread();
    for (const team of teams)
      league = await save(
        async (latest, options) =>
          findByName(latest.teams, team.name)
            ? latest
            : client.leagues.addTeam(ticket, { ...team, fromWeek }, options),
        league,
      );
    for (const listed of members)
      league = await save(async (latest, options) => {
        if (findByName(latest.members, listed.name)) return latest;
        const team = listed.team && findByName(latest.teams, teams[listed.team - 1]?.name)?.number;
        return client.leagues.addMember(ticket, { ...listed, team, fromWeek }, options);
      }, league);
  };
}
