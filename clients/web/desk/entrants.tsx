// The start form's players: regulars and guests in bowling order, with their handicaps and bumpers.

import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { averagedAs, SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { type HandicapRule, handicapFor, judgeName } from "../../../domain/index.ts";
import type { Bowler, PinfallError } from "../../client/index.ts";
import { isSimilarName } from "../../files/similar-names.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { Failure, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Field } from "../shared/controls/form.tsx";
import { alleyKey } from "../shared/queries.ts";
import { useDesk } from "./desk.ts";
import { type Regular, RegularHint, RegularSuggestions, useRegulars } from "./regulars.tsx";

const USUAL_PERCENT = 90;

interface Person {
  readonly name: string;
  /** Absent for a guest. */
  readonly bowlerId?: string;
}

/** A player who has been added to the form. Their options are kept with them, whatever happens to the other rows. */
export interface Entrant {
  readonly person: Person;
  readonly typedHandicap?: string;
  readonly bumpers?: true;
}

interface PlayerPickerProps {
  readonly players: readonly Entrant[];
  readonly scoring: ScoringName;
  /** Absent for a game without handicaps. */
  readonly rule?: HandicapRule;
  readonly onChange: (players: readonly Entrant[]) => void;
}

/** Picks the game's players in bowling order: regulars by a tap or by name, and guests by name. */
export function PlayerPicker({ players, scoring, rule, onChange }: PlayerPickerProps) {
  const regulars = useRegulars();
  const { failure, run } = useAttempt();
  const [typed, setTyped] = useState("");
  const others = regulars.answer?.filter(({ id }) => !players.some(({ person }) => person.bowlerId === id));
  const add = (findPerson: () => Person) =>
    run(() => {
      onChange([...players, { person: findPerson() }]);
      setTyped("");
    });
  const addOnEnter = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (typed.trim()) add(() => playerNamed(typed, others));
  };
  return (
    <>
      <Field
        label="Find a regular, or name a guest"
        name="typed"
        value={typed}
        placeholder="Type a name, then Enter"
        autocapitalize="words"
        autofocus
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={addOnEnter}
      />
      <Failure of={failure} />
      <Pending on={regulars} />
      <RegularSuggestions
        regulars={others ?? []}
        typed={typed}
        verb="Add"
        onPick={(one) => add(() => asPerson(one))}
      >
        {typed.trim() && <Button onPress={() => add(() => guestNamed(typed))}>Add as a guest</Button>}
      </RegularSuggestions>
      <ol class="rows entrants" onKeyDown={enterGoesToNextPlayer}>
        {players.map((player, index) => (
          <EntrantRow
            scoring={scoring}
            key={player.person}
            player={player}
            regular={regulars.answer?.find(({ id }) => id === player.person.bowlerId)}
            rule={rule}
            onChange={(changed) => onChange(players.with(index, changed))}
            onRemove={() => onChange(players.toSpliced(index, 1))}
          />
        ))}
      </ol>
    </>
  );
}

// Enter in a handicap would otherwise start the game, with only the players who have been added so far.
function enterGoesToNextPlayer(event: KeyboardEvent): void {
  const field = event.target;
  if (event.key !== "Enter" || !(field instanceof HTMLInputElement)) return;
  event.preventDefault();
  const nextHandicap = field.closest("li")?.nextElementSibling?.querySelector("input");
  (nextHandicap ?? field.form?.querySelector<HTMLInputElement>("[name=typed]"))?.focus();
}

interface EntrantRowProps {
  readonly player: Entrant;
  readonly regular?: Regular;
  readonly scoring: ScoringName;
  readonly rule?: HandicapRule;
  readonly onChange: (player: Entrant) => void;
  readonly onRemove: () => void;
}

function EntrantRow({ player, regular, scoring, rule, onChange, onRemove }: EntrantRowProps) {
  const { name, bowlerId } = player.person;
  const { ticket } = useDesk();
  const { answer: stats, failure } = useQuery(
    bowlerId
      ? {
          key: [...alleyKey(ticket.id), "stats", bowlerId, averagedAs(scoring)],
          read: ({ alleys }) => alleys.getStats(bowlerId, { scoring: averagedAs(scoring) }),
        }
      : undefined,
  );
  const average = stats?.average;
  const lacksAverage = !bowlerId || (stats && average === undefined);
  // Somebody who has an average in another game would dispute a plain "no average yet".
  const which = stats?.otherScorings ? `${SCORINGS[scoring].variant.title.toLowerCase()} ` : "";
  const notes = [
    bowlerId ? "Regular" : "Guest",
    stats && (average === undefined ? `no ${which}average yet` : `average ${average}`),
    failure && "average not known",
    player.bumpers && bowlerId && "not counted with bumpers",
    rule && lacksAverage && "no handicap unless you type one",
  ];
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
        <small class="quiet">{notes.filter(Boolean).join(", ")}</small>
        {regular && <RegularHint regular={regular} />}
      </div>
      <div class="actions">
        {rule && (
          <label>
            <span class="unseen">Handicap for {name}</span>
            <input
              value={player.typedHandicap ?? ""}
              onInput={(event) => onChange({ ...player, typedHandicap: event.currentTarget.value })}
              type="number"
              min={0}
              max={SCORINGS[scoring].perfectGame}
              placeholder={average === undefined ? "" : String(handicapFor(average, rule))}
            />
          </label>
        )}
        <Button
          label={`Bumpers for ${name}`}
          pressed={Boolean(player.bumpers)}
          onPress={() => onChange({ ...player, bumpers: player.bumpers ? undefined : true })}
        >
          Bumpers
        </Button>
        <Button kind="button more" icon={X} label={`Remove ${name}`} onPress={onRemove} />
      </div>
    </li>
  );
}

// Returns the regular who has the typed name, or else a guest of that name. Throws if the regulars have not
// loaded, or if several have the name: a regular who was added as a guest by mistake would have the game
// missing from their average.
function playerNamed(typed: string, regulars?: readonly Bowler[]): Person {
  if (!regulars) throw new Error("The regulars have not loaded yet. Try again, or add this name as a guest.");
  const [regular, namesake] = regulars.filter(({ name }) => isSimilarName(name, typed));
  if (namesake) throw new Error("More than one regular has that name. Pick the one that you mean.");
  return regular ? asPerson(regular) : guestNamed(typed);
}

function asPerson({ id, name }: Bowler): Person {
  return { name, bowlerId: id };
}

function guestNamed(typed: string): Person {
  const name = judgeName(typed);
  if (!name.ok) throw new Error(name.detail);
  return { name: name.value };
}

interface HandicapChoiceProps {
  readonly scoring: ScoringName;
  readonly rule?: HandicapRule;
  readonly onChange: (rule?: HandicapRule) => void;
}

export function usualHandicapIn(scoring: ScoringName): HandicapRule {
  return { basis: SCORINGS[scoring].league.basis, percent: USUAL_PERCENT };
}

export function HandicapChoice({ scoring, rule, onChange }: HandicapChoiceProps) {
  // Ticking the box again brings back the rule that was typed.
  const [last, setLast] = useState(usualHandicapIn(scoring));
  const toggle = () => {
    if (rule) setLast(rule);
    onChange(rule ? undefined : last);
  };
  const ruleField = (label: string, name: keyof HandicapRule, max: number) => (
    <Field
      label={label}
      type="number"
      min={0}
      max={max}
      defaultValue={last[name]}
      required
      onInput={(event) => onChange(rule && { ...rule, [name]: Number(event.currentTarget.value) })}
    />
  );
  return (
    <>
      <Field label="Handicap from averages" type="checkbox" checked={rule !== undefined} onChange={toggle} />
      {rule && (
        <div class="fields">
          {ruleField("Percent", "percent", 100)}
          {ruleField("Of basis", "basis", SCORINGS[scoring].perfectGame)}
        </div>
      )}
    </>
  );
}

// Suppose that another desk deletes a regular while this form is open. The server's error names the player only
// by a pointer such as "/players/1/bowlerId", so this returns an error that has the player's name. Any other
// failure is returned unchanged.
export function withPlayerName(failure: PinfallError, players: readonly Entrant[]): Error {
  const index = failure.errors?.[0]?.pointer.match(/^\/players\/(\d+)\/bowlerId$/)?.[1];
  const player = failure.code === "not-found" && players[Number(index)];
  return player
    ? new Error(`${player.person.name} is no longer a regular. Remove them, and add them as a guest.`)
    : failure;
}
