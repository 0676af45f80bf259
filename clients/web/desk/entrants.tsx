// Picks a game's players in order: regulars by a tap or by name, and guests by name.

import { useState } from "preact/hooks";
import { MAX_HANDICAP } from "../../../domain/bowling/profile.ts";
import { type HandicapRule, handicapFor, judgeName } from "../../../domain/index.ts";
import type { Bowler } from "../../client/index.ts";
import { Pending } from "../shared/cache.tsx";
import { Failure, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Field } from "../shared/controls/form.tsx";
import { usePolled } from "../shared/old-polling.ts";
import { isSameName } from "../shared/search.ts";
import { useDesk } from "./desk.ts";
import { useRegulars } from "./regular-list.ts";
import { Suggestions } from "./suggestions.tsx";

/** A player on the way into a game. */
export interface Entrant {
  readonly name: string;
  /** Absent for a guest. */
  readonly bowlerId?: string;
}

interface EntrantsProps {
  readonly players: readonly Entrant[];
  /** Absent for a game without handicaps. */
  readonly rule?: HandicapRule;
  readonly onChange: (players: readonly Entrant[]) => void;
}

export function Entrants({ players, rule, onChange }: EntrantsProps) {
  const regulars = useRegulars();
  const { failure, run } = useAttempt();
  const [typed, setTyped] = useState("");
  const others = regulars.answer?.filter(({ id }) => !players.some(({ bowlerId }) => bowlerId === id));
  const add = (entrant: () => Entrant) =>
    run(() => {
      onChange([...players, entrant()]);
      setTyped("");
    });
  const addOnEnter = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (typed.trim()) add(() => whoIsCalled(typed, others));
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
      <Suggestions regulars={others ?? []} typed={typed} verb="Add" onPick={(one) => add(() => asEntrant(one))}>
        {typed.trim() && <Button onPress={() => add(() => guestCalled(typed))}>Add as a guest</Button>}
      </Suggestions>
      <ol class="rows entrants">
        {players.map((player, index) => (
          <EntrantRow
            key={player}
            player={player}
            rule={rule}
            onRemove={() => onChange(players.toSpliced(index, 1))}
          />
        ))}
      </ol>
    </>
  );
}

function EntrantRow({
  player,
  rule,
  onRemove,
}: {
  player: Entrant;
  rule?: HandicapRule;
  onRemove: () => void;
}) {
  const { name, bowlerId } = player;
  const { alleys } = useDesk().client;
  const { answer: stats, failure } = usePolled(async () => (bowlerId ? alleys.getStats(bowlerId) : undefined));
  const average = stats?.average;
  const lacksAverage = !bowlerId || (stats && average === undefined);
  const notes = [
    bowlerId ? "Regular" : "Guest",
    stats && (average === undefined ? "no average yet" : `average ${average}`),
    failure && "average not known",
    rule && lacksAverage && "no handicap unless you type one",
  ];
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
        <small class="quiet">{notes.filter(Boolean).join(", ")}</small>
      </div>
      {rule && (
        <label>
          <span class="unseen">Handicap for {name}</span>
          <input
            name="handicap"
            type="number"
            min={0}
            max={MAX_HANDICAP}
            placeholder={average === undefined ? "" : String(handicapFor(average, rule))}
          />
        </label>
      )}
      <Button label={`Remove ${name}`} onPress={onRemove}>
        Remove
      </Button>
    </li>
  );
}

// A regular who is taken for a guest loses the game from their average, so nothing here is guessed.
function whoIsCalled(typed: string, regulars?: readonly Bowler[]): Entrant {
  if (!regulars) throw new Error("The regulars have not loaded yet. Try again, or add this name as a guest.");
  const [regular, namesake] = regulars.filter(({ name }) => isSameName(name, typed));
  if (namesake) throw new Error("More than one regular has that name. Pick the one that you mean.");
  return regular ? asEntrant(regular) : guestCalled(typed);
}

function asEntrant({ id, name }: Bowler): Entrant {
  return { name, bowlerId: id };
}

function guestCalled(typed: string): Entrant {
  const name = judgeName(typed);
  if (!name.ok) throw new Error(name.detail);
  return { name: name.value };
}
