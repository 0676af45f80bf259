// Adds a bowler or a substitute, or changes one.

import { useState } from "preact/hooks";
import { CLEARABLE } from "../../../../domain/league/roster.ts";
import type { AlleyTicket, Member, MemberChanges, NewMember } from "../../../client/index.ts";
import { Pending } from "../../shared/cache.tsx";
import { Choice, Field, Form, numberIn, type Submission, textIn } from "../../shared/controls/form.tsx";
import { usePolled } from "../../shared/old-polling.ts";
import { regularsQuery } from "../../shared/queries.ts";
import { useNumberFor } from "./enrolment.ts";
import { changesBetween, useOffice } from "./office.ts";

// The service never says which regular a member is, so this stands for whichever it is.
const LINKED = "linked";
const SCORE = { type: "number", min: 0, max: 300 } as const;

interface MemberFormProps {
  readonly member?: Member;
  readonly team?: number;
  readonly onDone: () => void;
}

export function MemberForm({ member, team = member?.team, onDone }: MemberFormProps) {
  const { client, league, ticket, alley, onLeague } = useOffice();
  const numberFor = useNumberFor("members", member);
  const [chosenTeam, chooseTeam] = useState(String(team ?? ""));
  const save = async (fields: FormData, { keyed }: Submission) => {
    const typed = memberIn(fields);
    const number = await numberFor(typed.name);
    onLeague(
      number
        ? await client.leagues.changeMember(ticket, number, changesTo(member, typed))
        : await client.leagues.addMember(ticket, typed, keyed(typed)),
    );
    onDone();
  };
  return (
    <Form action={member ? "Save" : "Add"} onSubmit={save}>
      <Field label="Name" name="name" defaultValue={member?.name} autocapitalize="words" autofocus required />
      <div class="fields">
        <Choice
          label="Team"
          name="team"
          options={[
            ["", "None: a substitute"],
            ...league.teams.map(({ number, name }) => [number, name] as const),
          ]}
          value={chosenTeam}
          onChoose={chooseTeam}
        />
        <Field
          label="Entering average"
          name="enteringAverage"
          {...SCORE}
          defaultValue={member?.enteringAverage}
        />
      </div>
      {alley ? (
        <RegularChoice alley={alley} isLinked={Boolean(member?.regular)} />
      ) : (
        member?.regular && <input type="hidden" name="bowlerId" value={LINKED} />
      )}
      <details>
        <summary>Own basis, and games carried in</summary>
        <div class="fields">
          <Field
            label="Pins carried in"
            name="pins"
            type="number"
            min={0}
            defaultValue={member?.carriedIn?.pins}
          />
          <Field
            label="Games carried in"
            name="games"
            type="number"
            min={0}
            defaultValue={member?.carriedIn?.games}
          />
          <Field
            label="Own basis"
            name="basis"
            {...SCORE}
            placeholder="The league's"
            defaultValue={member?.basis}
          />
        </div>
      </details>
      {member && <p class="quiet">If they leave, make them a substitute. Their scores stay with the team.</p>}
    </Form>
  );
}

function RegularChoice({ alley, isLinked }: { alley: AlleyTicket; isLinked: boolean }) {
  const { client } = useOffice();
  const regulars = usePolled(() => regularsQuery(alley).read(client));
  const options = [
    ...(isLinked ? [[LINKED, "The one that is linked now"] as const] : []),
    ["", "Nobody"] as const,
    ...(regulars.answer ?? []).map(({ id, name }) => [id, name] as const),
  ];
  return (
    <>
      <Choice
        label="The alley's regular who gets their games from the lanes"
        name="bowlerId"
        options={options}
      />
      <Pending on={regulars} />
    </>
  );
}

function memberIn(fields: FormData): NewMember {
  const pins = numberIn(fields, "pins");
  const games = numberIn(fields, "games");
  if ((pins === undefined) !== (games === undefined))
    throw new Error("Give both the pins and the games that are carried in, or neither.");
  return {
    name: textIn(fields, "name"),
    team: numberIn(fields, "team"),
    enteringAverage: numberIn(fields, "enteringAverage"),
    basis: numberIn(fields, "basis"),
    carriedIn: pins === undefined || games === undefined ? undefined : { pins, games },
    bowlerId: textIn(fields, "bowlerId") || undefined,
  };
}

function changesTo(member: Member | undefined, typed: NewMember): MemberChanges {
  const changes = member
    ? changesBetween<NewMember>({ ...member, bowlerId: member.regular && LINKED }, typed)
    : typed;
  return { ...changes, clear: CLEARABLE.filter((field) => field in changes && changes[field] === undefined) };
}
