// The forms that add a team, change it, set its bowling order, and have it leave or come back.

import { ArrowDown, ArrowUp } from "lucide-preact";
import { rosterOf } from "../../../../domain/league/past.ts";
import type { League } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Field, Form } from "../../shared/controls/form.tsx";
import { listed } from "../../shared/words.ts";
import { memberName } from "../names.ts";
import { findByName, useAddition } from "./additions.ts";
import { teamAsScorer, useBowledNights } from "./bowled-weeks.tsx";
import { labelled, useEdit, useSave } from "./editing.ts";
import { numberOf, textOf } from "./form-values.ts";
import { FromWeek, useFromWeek, useWeekAfterScores, useWeekOfReturn } from "./from-week.tsx";
import { useOpenedLeague } from "./opened-league.ts";

export type Team = League["teams"][number];

const LABELS = {
  name: "Team's name",
  won: "Points won",
  lost: "Points lost",
  scratchPins: "Scratch pins",
  handicapPins: "Pins with handicap",
};
const CARRIED_IN = [
  ["won", 0.01],
  ["lost", 0.01],
  ["scratchPins", 1],
  ["handicapPins", 1],
] as const;

type TypedTeam = typeof LABELS;

interface TeamProps {
  readonly team: Team;
  readonly onDone: () => void;
}

/** Without a `team`, the form adds one. */
export function TeamForm({ team, onDone }: { team?: Team; onDone: () => void }) {
  const { client, league, ticket } = useOpenedLeague();
  const { ownIn, sending } = useAddition(league.teams);
  const when = useFromWeek();
  const edit = useEdit<TypedTeam>({
    valuesIn: ({ teams }) => typedTeamOf(team && teams[team.number - 1]),
    inWords: labelled(LABELS),
  });
  const save = () =>
    edit.save(({ league: { teams }, values, changes, options }) => {
      const number = (team ?? ownIn(teams))?.number;
      const twin = findByName(teams, changes.name, number);
      if (twin) throw new Error(`The league already has ${twin.name}. Use a name that tells them apart.`);
      const name = values.name.trim();
      const carriedIn = CARRIED_IN.some(([field]) => field in changes) ? carriedInOf(values) : undefined;
      return number
        ? client.leagues.changeTeam(ticket, number, { name: changes.name && name, carriedIn }, options)
        : sending(name, client.leagues.addTeam(ticket, { name, carriedIn, fromWeek: when.fromWeek }, options));
    });
  return (
    <Form action={team ? "Save" : "Add team"} onSubmit={() => save().then(onDone)}>
      <Field label={LABELS.name} {...edit.input("name")} autocapitalize="words" autofocus required />
      {!team && <FromWeek when={when} />}
      <details>
        <summary>Carried in from earlier weeks</summary>
        <div class="fields">
          {CARRIED_IN.map(([field, step]) => (
            <Field key={field} label={LABELS[field]} type="number" min={0} step={step} {...edit.input(field)} />
          ))}
        </div>
      </details>
    </Form>
  );
}

function typedTeamOf(team?: Team): TypedTeam {
  const carriedIn = CARRIED_IN.map(([field]) => [field, textOf(team?.carriedIn?.[field])]);
  return { name: team?.name ?? "", ...Object.fromEntries(carriedIn) };
}

function carriedInOf(typed: TypedTeam): Team["carriedIn"] {
  return Object.fromEntries(CARRIED_IN.map(([field]) => [field, numberOf(typed[field])]));
}

export function OrderForm({ team, onDone }: TeamProps) {
  const { client, league, ticket } = useOpenedLeague();
  const when = useFromWeek(team.joined);
  const rosterIn = (league: League) => rosterOf(league, team.number, when.fromWeek).map(({ number }) => number);
  // Another device may have taken a bowler off the team, or put one on it, since the order was arranged here.
  const fitted = (order: readonly number[], roster: readonly number[]) => [
    ...new Set([...order.filter((member) => roster.includes(member)), ...roster]),
  ];
  const edit = useEdit({
    valuesIn: (league) => ({ order: rosterIn(league) }),
    inWords: (_, { order }, league) =>
      `Bowling order: ${order.map((each) => memberName(league, each)).join(", ")}`,
  });
  const order = fitted(edit.values.order, rosterIn(league));
  const swap = (at: number) =>
    edit.change({ order: order.toSpliced(at, 2, ...order.slice(at, at + 2).reverse()) });
  const save = () =>
    edit.save(({ league, values, options }) => {
      const changes = { order: fitted(values.order, rosterIn(league)), fromWeek: when.fromWeek };
      return client.leagues.changeTeam(ticket, team.number, changes, options);
    });
  return (
    <Form action="Save order" onSubmit={() => save().then(onDone)}>
      <ol class="rows">
        {order.map((member, at) => {
          const name = memberName(league, member);
          const isLast = at === order.length - 1;
          return (
            <li key={member}>
              <div>
                {at + 1}. <bdi>{name}</bdi>
              </div>
              <Button icon={ArrowUp} label={`Move ${name} up`} off={at === 0} onPress={() => swap(at - 1)} />
              <Button icon={ArrowDown} label={`Move ${name} down`} off={isLast} onPress={() => swap(at)} />
            </li>
          );
        })}
      </ol>
      <FromWeek when={when} />
    </Form>
  );
}

export function TeamLeavingForm({ team, onDone }: TeamProps) {
  const { client, league, ticket } = useOpenedLeague();
  const save = useSave();
  const { nights, pending } = useBowledNights();
  const when = useWeekAfterScores([teamAsScorer(team, nights)]);
  const bowlers = rosterOf(league, team.number).map(({ name }) => name);
  const leave = () =>
    save((_, options) =>
      client.leagues.changeTeam(ticket, team.number, { left: true, fromWeek: when.fromWeek }, options),
    );
  if (pending) return <>{pending}</>;
  return (
    <Form action="Yes, the team leaves" onSubmit={() => leave().then(onDone)}>
      <ul class="losses">
        <li>Its results so far stay, and so do its opponents'.</li>
        <li>Its later matches become byes, until you draw those weeks again.</li>
        {bowlers.length > 0 && (
          <li>Its bowlers leave with it, unless you move them to other teams: {listed(bowlers)}.</li>
        )}
      </ul>
      <FromWeek when={when} />
    </Form>
  );
}

export function TeamReturnForm({ team, onDone }: TeamProps) {
  const { client, ticket } = useOpenedLeague();
  const save = useSave();
  const when = useWeekOfReturn(team);
  const bringBack = () =>
    save((_, options) =>
      client.leagues.changeTeam(ticket, team.number, { left: false, fromWeek: when.fromWeek }, options),
    );
  return (
    <Form action="Bring back" onSubmit={() => bringBack().then(onDone)}>
      <p>
        Each week it meets the team that has a bye, or has a bye itself. For other matches, make a new draw.
      </p>
      <FromWeek when={when} />
    </Form>
  );
}
