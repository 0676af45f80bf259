// The form that adds a member to a league, or changes their name, their averages or their link to a regular.

import { useState } from "preact/hooks";
import { memberOf } from "../../../../domain/league/league.ts";
import { CLEARABLE } from "../../../../domain/league/roster.ts";
import type { AlleyTicket, League, Member, MemberChanges, NewMember } from "../../../client/index.ts";
import { nameKey } from "../../../files/names.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { Choice, enterMovesOn, Field, Form } from "../../shared/controls/form.tsx";
import { ScoreField } from "../../shared/controls/score-field.tsx";
import { type Regular, useHints, withNamesakes } from "../../shared/namesakes.ts";
import { regularsQuery } from "../../shared/queries.ts";
import { deviceZone } from "../../shared/time-zone.ts";
import { teamName } from "../names.ts";
import { findByName, useAddition } from "./additions.ts";
import { type Edit, labelled, useEdit } from "./editing.ts";
import { numberOf, textOf } from "./form-values.ts";
import { FromWeek, useFromWeek } from "./from-week.tsx";
import { useOpenedLeague } from "./opened-league.ts";

// A member can be linked to a regular, which is a bowler whose games the alley keeps. This is the form's value
// for "keep the present link". The API says only that a member is linked, and never to which regular.
const LINKED = "linked";

const LABELS = {
  name: "Name",
  team: "Team",
  enteringAverage: "Entering average",
  basis: "Own basis",
  pins: "Pins carried in",
  games: "Games carried in",
  bowlerId: "The alley's regular who gets their games",
};

type TypedMember = typeof LABELS;

interface MemberFormProps {
  /** Without a `member`, the form adds one, to `team` unless the user chooses another. */
  readonly member?: Member;
  readonly team?: number;
  readonly onDone: () => void;
}

export function MemberForm({ member, team, onDone }: MemberFormProps) {
  const { client, league, ticket, alley } = useOpenedLeague();
  const { ownIn, sending } = useAddition(league.members);
  const namesake = useNamesakeQuestion();
  const when = useFromWeek();
  const edit = useEdit<TypedMember>({
    valuesIn: (league) => typedMemberOf(memberOf(league, member?.number) ?? member ?? { name: "", team }),
    inWords: labelled(LABELS),
  });
  const isDated = !member || "basis" in edit.changes;
  const save = () =>
    edit.save(({ league, values, changes, options }) => {
      const number = (member ?? ownIn(league.members))?.number;
      namesake.check(league, changes.name, number);
      const fromWeek = isDated ? when.fromWeek : undefined;
      const typed = newMemberOf(values);
      return number
        ? client.leagues.changeMember(
            ticket,
            number,
            { ...changesOf(typed, member ? changes : values), fromWeek },
            options,
          )
        : sending(typed.name, client.leagues.addMember(ticket, { ...typed, fromWeek }, options));
    });
  return (
    <Form action={member ? "Save" : "Add"} onSubmit={() => save().then(onDone)}>
      <fieldset class="name-and-average" onKeyDown={enterMovesOn}>
        <Field label={LABELS.name} {...edit.input("name")} autocapitalize="words" autofocus required />
        <ScoreField of={league.rules} label={LABELS.enteringAverage} {...edit.input("enteringAverage")} />
      </fieldset>
      {!member && <TeamChoice team={edit.values.team} onChoose={(team) => edit.change({ team })} />}
      {alley && <RegularChoice alley={alley} edit={edit} isLinked={Boolean(member?.regular)} />}
      <details>
        <summary>Own basis, and games carried in</summary>
        <div class="fields">
          <Field label={LABELS.pins} type="number" min={0} {...edit.input("pins")} />
          <Field label={LABELS.games} type="number" min={0} {...edit.input("games")} />
          <ScoreField
            of={league.rules}
            label={LABELS.basis}
            placeholder="The league's"
            {...edit.input("basis")}
          />
        </div>
      </details>
      {isDated && <FromWeek when={when} />}
      {namesake.question(edit.values.name)}
    </Form>
  );
}

export function TeamChoice({ team, onChoose }: { team: string; onChoose: (team: string) => void }) {
  const { league } = useOpenedLeague();
  const teams = league.teams.filter(({ number, left }) => !left || String(number) === team);
  const options = teams.map(({ number, name }) => [number, name] as const);
  return (
    <Choice
      label="Team"
      name="team"
      options={[["", "None: a substitute"], ...options]}
      value={team}
      onChoose={onChoose}
    />
  );
}

/** Two people may share a name, but a second Ann Lee is more often the first one entered twice. */
function useNamesakeQuestion() {
  const [asked, setAsked] = useState<{ readonly name: string; readonly isAnother: boolean }>();
  const isAbout = (name = "") => asked !== undefined && nameKey(asked.name) === nameKey(name);
  const check = (league: League, name?: string, own?: number) => {
    const twin = findByName(league.members, name, own);
    if (!twin || (isAbout(name) && asked?.isAnother)) return;
    setAsked({ name: twin.name, isAnother: false });
    const place = twin.team ? `on ${teamName(league, twin.team)}` : "as a substitute";
    const where = twin.left ? ", who has left and can be brought back" : ` ${place}`;
    throw new Error(`The league already has ${twin.name}${where}. Is this somebody else?`);
  };
  const question = (name: string) =>
    asked &&
    isAbout(name) && (
      <Field
        label={`Yes, this is another ${asked.name}`}
        type="checkbox"
        checked={asked.isAnother}
        onChange={(event) => setAsked({ ...asked, isAnother: event.currentTarget.checked })}
      />
    );
  return { check, question };
}

interface RegularChoiceProps {
  readonly alley: AlleyTicket;
  readonly edit: Edit<TypedMember>;
  readonly isLinked: boolean;
}

function RegularChoice({ alley, edit, isLinked }: RegularChoiceProps) {
  const regulars = useQuery(regularsQuery(alley));
  const all = withNamesakes(regulars.answer ?? []);
  const hintOf = useHints(all, deviceZone());
  const labelOf = (regular: Regular) =>
    regular.hasNamesake ? `${regular.name} (${hintOf(regular)})` : regular.name;
  const options = [
    ...(isLinked || edit.values.bowlerId === LINKED ? [[LINKED, "The one that is linked now"] as const] : []),
    ["", "Nobody"] as const,
    ...all.map((regular) => [regular.id, labelOf(regular)] as const),
  ];
  return (
    <>
      <Choice
        label={LABELS.bowlerId}
        name="bowlerId"
        options={options}
        value={edit.values.bowlerId}
        onChoose={(bowlerId) => edit.change({ bowlerId })}
      />
      <Pending on={regulars} />
    </>
  );
}

function typedMemberOf(member: Partial<Member> & Pick<Member, "name">): TypedMember {
  return {
    name: member.name,
    team: textOf(member.team),
    enteringAverage: textOf(member.enteringAverage),
    basis: textOf(member.basis),
    pins: textOf(member.carriedIn?.pins),
    games: textOf(member.carriedIn?.games),
    bowlerId: member.regular ? LINKED : "",
  };
}

function newMemberOf(typed: TypedMember): NewMember {
  const pins = numberOf(typed.pins);
  const games = numberOf(typed.games);
  if ((pins === undefined) !== (games === undefined))
    throw new Error("Give both the pins and the games that are carried in, or neither.");
  return {
    name: typed.name.trim(),
    team: numberOf(typed.team),
    enteringAverage: numberOf(typed.enteringAverage),
    basis: numberOf(typed.basis),
    carriedIn: pins === undefined || games === undefined ? undefined : { pins, games },
    bowlerId: typed.bowlerId === LINKED ? undefined : typed.bowlerId || undefined,
  };
}

/** Returns the request that sets or clears those of `member`'s fields that were `touched`. */
function changesOf(member: NewMember, touched: Partial<TypedMember>): MemberChanges {
  const isTouched = (field: string) =>
    field === "carriedIn" ? "pins" in touched || "games" in touched : field in touched;
  const changes = Object.entries(member).filter(([field]) => isTouched(field));
  return {
    ...Object.fromEntries(changes),
    clear: CLEARABLE.filter((field) => isTouched(field) && member[field] === undefined),
  };
}
