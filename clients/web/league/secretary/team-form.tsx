// Adds a team, or changes one.

import type { League } from "../../../client/index.ts";
import { Field, Form, numberIn, type Submission, textIn } from "../../shared/controls/form.tsx";
import { useNumberFor } from "./enrolment.ts";
import { changesBetween, useOffice } from "./office.ts";

export type Team = League["teams"][number];

const CARRIED_IN = [
  ["won", "Points won", 0.01],
  ["lost", "Points lost", 0.01],
  ["scratchPins", "Scratch pins", 1],
  ["handicapPins", "Pins with handicap", 1],
] as const;

export function TeamForm({ team, onDone }: { team?: Team; onDone: () => void }) {
  const { client, league, ticket, onLeague } = useOffice();
  const numberFor = useNumberFor("teams", team);
  const save = async (fields: FormData, { keyed }: Submission) => {
    const carriedIn = Object.fromEntries(CARRIED_IN.map(([field]) => [field, numberIn(fields, field)]));
    const typed = { name: textIn(fields, "name"), carriedIn };
    const changes = changesBetween({ name: team?.name ?? "", carriedIn: team?.carriedIn ?? {} }, typed);
    const number = await numberFor(typed.name);
    onLeague(
      number
        ? await client.leagues.changeTeam(ticket, number, changes)
        : await client.leagues.addTeam(ticket, { ...changes, name: typed.name }, keyed(typed)),
    );
    onDone();
  };
  return (
    <Form action={team ? "Save" : "Add team"} onSubmit={save}>
      <Field
        label="Team's name"
        name="name"
        defaultValue={team?.name}
        autocapitalize="words"
        autofocus
        required
      />
      {!team && league.schedule.length > 0 && (
        <p class="quiet">It has no match until you give it one under Schedule.</p>
      )}
      <details>
        <summary>Carried in from earlier weeks</summary>
        <div class="fields">
          {CARRIED_IN.map(([field, label, step]) => (
            <Field
              key={field}
              label={label}
              name={field}
              type="number"
              min={0}
              step={step}
              defaultValue={team?.carriedIn?.[field]}
            />
          ))}
        </div>
      </details>
    </Form>
  );
}
