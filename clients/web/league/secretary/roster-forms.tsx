// The forms that add and change a league's teams and members. A team or a member can never be removed, so each
// form takes care not to add the same one twice, even when a reply is lost.

import { useState } from "preact/hooks";
import { PERFECT_GAME } from "../../../../domain/bowling/total-only.ts";
import { CLEARABLE } from "../../../../domain/league/roster.ts";
import type { AlleyTicket, League, Member, MemberChanges, NewMember } from "../../../client/index.ts";
import { nameKey } from "../../../files/names.ts";
import type { Roster } from "../../../files/roster/roster.ts";
import { type Cache, Pending, useCache, useQuery } from "../../shared/cache.tsx";
import { Choice, Field, Form, numberIn, type Submission, textIn } from "../../shared/controls/form.tsx";
import { type Regular, useHints, withNamesakes } from "../../shared/namesakes.ts";
import { leagueQuery, regularsQuery } from "../../shared/queries.ts";
import { deviceZone } from "../../shared/time-zone.ts";
import { changesBetween, useSavedForm } from "./form-values.ts";
import { type OpenedLeague, useOpenedLeague, useReread } from "./opened-league.ts";
import { RosterInput, rosterIn } from "./roster-input.tsx";

export type Team = League["teams"][number];

const CARRIED_IN = [
  ["won", "Points won", 0.01],
  ["lost", "Points lost", 0.01],
  ["scratchPins", "Scratch pins", 1],
  ["handicapPins", "Pins with handicap", 1],
] as const;

// A member can be linked to a regular, which is a bowler whose games the alley keeps. This is the form's value
// for "keep the present link". The API says only that a member is linked, and never to which regular.
const LINKED = "linked";
const SCORE = { type: "number", min: 0, max: PERFECT_GAME } as const;

export function TeamForm({ team, onDone }: { team?: Team; onDone: () => void }) {
  const { client, league, ticket } = useOpenedLeague();
  const cache = useCache();
  const numberFor = useNumberToChange("teams", team);
  const save = async (fields: FormData, { keyed }: Submission) => {
    const carriedIn = Object.fromEntries(CARRIED_IN.map(([field]) => [field, numberIn(fields, field)]));
    const typed = { name: textIn(fields, "name"), carriedIn };
    const changes = changesBetween({ name: team?.name ?? "", carriedIn: team?.carriedIn ?? {} }, typed);
    const number = await numberFor(typed.name);
    cache.put(
      leagueQuery(league.id),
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

interface MemberFormProps {
  readonly member?: Member;
  readonly team?: number;
  readonly onDone: () => void;
}

export function MemberForm({ member, team = member?.team, onDone }: MemberFormProps) {
  const { client, league, ticket, alley } = useOpenedLeague();
  const cache = useCache();
  const numberFor = useNumberToChange("members", member);
  const [chosenTeam, chooseTeam] = useState(String(team ?? ""));
  const save = async (fields: FormData, { keyed }: Submission) => {
    const typed = memberIn(fields);
    const number = await numberFor(typed.name);
    cache.put(
      leagueQuery(league.id),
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
      <RareFields member={member} />
      {member && <p class="quiet">If they leave, make them a substitute. Their scores stay with the team.</p>}
    </Form>
  );
}

function RareFields({ member }: { member?: Member }) {
  return (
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
  );
}

function RegularChoice({ alley, isLinked }: { alley: AlleyTicket; isLinked: boolean }) {
  const regulars = useQuery(regularsQuery(alley));
  const all = withNamesakes(regulars.answer ?? []);
  const hintOf = useHints(all, deviceZone());
  const labelOf = (regular: Regular) =>
    regular.hasNamesake ? `${regular.name} (${hintOf(regular)})` : regular.name;
  const options = [
    ...(isLinked ? [[LINKED, "The one that is linked now"] as const] : []),
    ["", "Nobody"] as const,
    ...all.map((regular) => [regular.id, labelOf(regular)] as const),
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

export function PasteForm({ onDone }: { onDone: () => void }) {
  const opened = useOpenedLeague();
  const cache = useCache();
  const { id, rules } = opened.league;
  const { values, change, discard } = useSavedForm(`roster.${id}`, { text: "", columns: "" });
  const add = async (_: FormData, { keyed }: Submission) => {
    await addMissing(opened, cache, await rosterIn(values, rules.teamSize), keyed);
    discard();
    onDone();
  };
  return (
    <Form action="Add them" onSubmit={add}>
      <p class="quiet">Teams and bowlers that the league already has stay as they are.</p>
      <RosterInput {...values} teamSize={rules.teamSize} onChange={change} />
    </Form>
  );
}

/**
 * Adds the teams and members whose names the league lacks, and leaves the others as they are. So it can safely
 * be run again after a failure.
 */
async function addMissing(
  { client, ticket }: OpenedLeague,
  cache: Cache,
  { teams, members }: Roster,
  keyed: Submission["keyed"],
): Promise<void> {
  let league = await cache.read(leagueQuery(ticket.id));
  const show = (changed: League) => {
    league = changed;
    cache.put(leagueQuery(ticket.id), changed);
  };
  for (const team of teams)
    if (!findByName(league.teams, team.name)) show(await client.leagues.addTeam(ticket, team, keyed({ team })));
  for (const listed of members) {
    const team = listed.team && findByName(league.teams, teams[listed.team - 1]?.name)?.number;
    const member = { ...listed, team };
    if (!findByName(league.members, member.name))
      show(await client.leagues.addMember(ticket, member, keyed({ member })));
  }
}

interface Numbered {
  readonly number: number;
  readonly name: string;
}

/**
 * Returns a function to call with the typed name before each save. That function returns the number of the team
 * or member to change, or undefined if one is to be added, and throws if another already has the name. Suppose
 * that the form added "Edd", the reply was lost, and the user corrected the name to "Ed". The function then
 * returns Edd's number, so that Edd is renamed and nobody more is added.
 */
function useNumberToChange(
  list: "teams" | "members",
  editing?: Numbered,
): (name: string) => Promise<number | undefined> {
  const reread = useReread();
  const [sent] = useState(() => new Set<string>());
  return async (name) => {
    const everyone: readonly Numbered[] = (await reread())[list];
    const own = editing ?? everyone.find((each) => sent.has(each.name));
    const twin = findByName(
      everyone.filter(({ number }) => number !== own?.number),
      name,
    );
    if (twin && name !== editing?.name)
      throw new Error(`The league already has ${twin.name}. Use a name that tells them apart.`);
    sent.add(name);
    return own?.number;
  };
}

function findByName<Named extends { readonly name: string }>(
  among: readonly Named[],
  name = "",
): Named | undefined {
  return among.find((each) => nameKey(each.name) === nameKey(name));
}
