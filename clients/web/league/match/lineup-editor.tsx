// One team's lineup: who has each place, who is a blind, and in what order they bowl.

import { useState } from "preact/hooks";
import { type Place, rosterLineup } from "../../../../domain/league/lineups.ts";
import type { League, Member } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { Field, Form, numberIn, type Submission, textIn } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { swapped, withMember } from "./lineups.ts";
import type { Night } from "./night.ts";
import { teamName } from "./words.ts";

const NEW = "new";

export function LineupEditor({ night, team, lines }: { night: Night; team: number; lines: readonly Place[] }) {
  const { league, drafts } = night;
  const [filling, setFilling] = useState<number>();
  const edit = (changed: readonly Place[]) => drafts.edit(team, changed);
  const choose = (place: number, value: string) =>
    value === NEW ? setFilling(place) : edit(withMember(lines, place, Number(value) || undefined));
  const rows = lines.map(({ member, blind = false }, place) => {
    const name = `${teamName(league, team)}, line ${place + 1}`;
    return (
      <li key={place}>
        <select
          aria-label={name}
          value={member ?? ""}
          onChange={(event) => choose(place, event.currentTarget.value)}
        >
          {bowlersFor(league, team)}
        </select>
        <Button
          label={`${name}: blind`}
          pressed={blind}
          off={member === undefined}
          onPress={() => edit(lines.with(place, blind ? { member } : { member, blind: true }))}
        >
          Blind
        </Button>
        <Button
          label={`${name}: move up`}
          off={place === 0}
          onPress={() => edit(swapped(lines, place, place - 1))}
        >
          ↑
        </Button>
      </li>
    );
  });
  return (
    <>
      {lines.length > 0 && <ol class="lineup-places">{rows}</ol>}
      <Field
        label="Bowled ahead, or bowls later"
        type="checkbox"
        checked={lines.length === 0}
        onChange={() => edit(lines.length === 0 ? rosterLineup(league, team) : [])}
      />
      {filling !== undefined && (
        <Dialog title="New substitute" onClose={() => setFilling(undefined)}>
          <NewSubstitute
            night={night}
            onAdded={(member) => {
              edit(withMember(lines, filling, member));
              setFilling(undefined);
            }}
          />
        </Dialog>
      )}
    </>
  );
}

function bowlersFor({ members }: League, team: number) {
  const group = (label: string, belongs: (member: Member) => boolean) =>
    members.some(belongs) && (
      <optgroup label={label}>
        {members.filter(belongs).map(({ number, name }) => (
          <option key={number} value={number}>
            {name}
          </option>
        ))}
      </optgroup>
    );
  return (
    <>
      {group("The team", (member) => member.team === team)}
      <option value="">Vacancy</option>
      <option value={NEW}>New substitute…</option>
      {group("Substitutes", (member) => member.team === undefined)}
      {group("Other teams", (member) => member.team !== undefined && member.team !== team)}
    </>
  );
}

function NewSubstitute({ night, onAdded }: { night: Night; onAdded: (member?: number) => void }) {
  const { client } = useDevice();
  const add = async (fields: FormData, { keyed }: Submission) => {
    const asked = { name: textIn(fields, "name"), enteringAverage: numberIn(fields, "average") };
    const league = await client.leagues.addMember(night.ticket, asked, keyed(asked));
    night.onLeague(league);
    // The answer to a repeat may have members that another desk has added since.
    const added = league.members.findLast(({ name }) => name === asked.name) ?? league.members.at(-1);
    onAdded(added?.number);
  };
  return (
    <Form action="Add substitute" onSubmit={add}>
      <Field label="Name" name="name" autocapitalize="words" required />
      <Field label="Entering average, if they have one" name="average" type="number" min={0} max={300} />
    </Form>
  );
}
