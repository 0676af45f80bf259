// Starts a game on a lane or a pair, unless another is being played there.

import { useState } from "preact/hooks";
import { MAX_HANDICAP } from "../../../domain/bowling/profile.ts";
import type { HandicapRule, ScoringName } from "../../../domain/index.ts";
import type { NewAlleyGame, PinfallError } from "../../client/index.ts";
import { Field, Form, type Submission, textIn } from "../shared/controls/form.tsx";
import { ScoringChoice } from "../shared/creation-form.tsx";
import { useDesk } from "./desk.ts";
import { type Entrant, Entrants } from "./entrants.tsx";
import { GamesSold, gamesSoldIn } from "./games-sold.tsx";
import { LaneChoice, lanesIn } from "./lane-choice.tsx";

const USUAL_HANDICAP: HandicapRule = { basis: 220, percent: 90 };

export function BookingForm({ lane, onDone }: { lane: number; onDone: () => void }) {
  const { client, ticket, change } = useDesk();
  const [players, setPlayers] = useState<readonly Entrant[]>([]);
  const [rule, setRule] = useState<HandicapRule>();
  const start = async (fields: FormData, { keyed }: Submission) => {
    const booking = bookingFrom(fields, players, rule);
    await change(client.alleys.createGame(ticket, booking, keyed(booking))).catch((failure: PinfallError) => {
      throw namingPlayer(failure, players);
    });
    onDone();
  };
  return (
    <Form action="Start game" kind="booking" onSubmit={start}>
      <div class="stack">
        <Entrants players={players} rule={rule} onChange={setPlayers} />
      </div>
      <div class="stack">
        <div class="fields">
          <GamesSold sold={1} required={false} />
          <ScoringChoice />
        </div>
        <LaneChoice label="Lane" first={lane}>
          <Field label="Change lanes every frame, as in a league" name="alternate" type="checkbox" />
        </LaneChoice>
        <HandicapChoice rule={rule} onChange={setRule} />
      </div>
    </Form>
  );
}

interface HandicapChoiceProps {
  readonly rule?: HandicapRule;
  readonly onChange: (rule?: HandicapRule) => void;
}

function HandicapChoice({ rule, onChange }: HandicapChoiceProps) {
  const ruleField = (label: string, name: keyof HandicapRule, max: number) => (
    <Field
      label={label}
      type="number"
      min={0}
      max={max}
      defaultValue={USUAL_HANDICAP[name]}
      required
      onInput={(event) => onChange(rule && { ...rule, [name]: Number(event.currentTarget.value) })}
    />
  );
  return (
    <>
      {" "}
      <Field
        label="Handicap from averages"
        type="checkbox"
        onChange={() => onChange(rule ? undefined : USUAL_HANDICAP)}
      />
      {rule && (
        <div class="fields">
          {ruleField("Percent", "percent", 100)}
          {ruleField("Of basis", "basis", MAX_HANDICAP)}
        </div>
      )}
    </>
  );
}

function bookingFrom(fields: FormData, players: readonly Entrant[], handicap?: HandicapRule): NewAlleyGame {
  if (textIn(fields, "typed")) throw new Error(`Add “${textIn(fields, "typed")}” first, or clear the name.`);
  if (players.length === 0) throw new Error("Add at least one player.");
  const handicaps = fields.getAll("handicap").map((typed) => (typed === "" ? undefined : Number(typed)));
  return {
    players: players.map((player, index) => ({ ...player, handicap: handicaps[index] })),
    lanes: lanesIn(fields),
    replace: false,
    maxGames: gamesSoldIn(fields),
    order: fields.has("alternate") ? "pair" : undefined,
    scoring: textIn(fields, "scoring") as ScoringName,
    handicap,
  };
}

// The server knows a deleted regular only by their place in the request.
function namingPlayer(failure: PinfallError, players: readonly Entrant[]): Error {
  const place = failure.errors?.[0]?.pointer.match(/^\/players\/(\d+)\/bowlerId$/)?.[1];
  const player = failure.code === "not-found" && players[Number(place)];
  return player
    ? new Error(`${player.name} is no longer a regular. Remove them, and add them as a guest.`)
    : failure;
}
