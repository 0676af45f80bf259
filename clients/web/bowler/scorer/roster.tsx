// The Players dialog: change a player's name, handicap or bumpers, withdraw one, bring one back, or add a latecomer.

import { UserPlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { whoIsAway } from "../../../../domain/bowling/coming-back.ts";
import type { Profile } from "../../../../domain/bowling/profile.ts";
import { hasLeft } from "../../../../domain/bowling/series.ts";
import type { PlayerCard } from "../../../../domain/index.ts";
import type { Game, PlayerChanges } from "../../../client/index.ts";
import { nameKey } from "../../../files/names.ts";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { Field, Form, numberIn, type Submission, textIn } from "../../shared/controls/form.tsx";
import { ScoreField } from "../../shared/controls/score-field.tsx";
import { partOnDemand } from "../../shared/on-demand.tsx";
import type { Scorer } from "./scorer.ts";

const PlayerClaims = partOnDemand(async () => (await import("./player-claims.tsx")).PlayerClaims);

interface PartProps {
  readonly scorer: Scorer;
  readonly onSaved: (form: HTMLFormElement) => void;
}

export function Roster({ scorer, onClose }: { scorer: Scorer; onClose: () => void }) {
  const { game } = scorer;
  // After one form is saved, close the dialog unless another of its forms has an unsaved edit.
  const finish = (form: HTMLFormElement) => {
    form.reset();
    if (![...(form.closest("dialog")?.querySelectorAll("input") ?? [])].some(isEdited)) onClose();
  };
  return (
    <>
      <div class="roster">
        {game.players.map((player) => (
          <PlayerRow key={player.number} scorer={scorer} player={player} onSaved={finish} />
        ))}
      </div>
      <PlayerClaims scorer={scorer} />
      {game.status === "playing" && <Arrivals scorer={scorer} onSaved={finish} />}
      {game.status === "finished" && !game.league && (
        <p class="quiet">Is somebody leaving or joining? The next game asks who is staying.</p>
      )}
    </>
  );
}

function isEdited({ type, value, defaultValue, checked, defaultChecked }: HTMLInputElement): boolean {
  return type === "checkbox" ? checked !== defaultChecked : value !== defaultValue;
}

function PlayerRow({ scorer: { outbox, game }, player, onSaved }: PartProps & { player: PlayerCard }) {
  const { name, handicap, bumpers, withdrawn } = player;
  const notes = [handicap && `${handicap} hcp`, bumpers && "bumpers", hasLeft(player) && "withdrawn"];
  const save = (fields: FormData, { form }: Submission) =>
    outbox.changePlayer(player.number, changesIn(fields, player, game)).then(() => onSaved(form));
  return (
    <details>
      <summary>
        <bdi>{name}</bdi>
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </summary>
      <Form action="Save player" kind="fields" onSubmit={save}>
        <Field label="Name" name="name" defaultValue={name} required />
        <ScoreField of={game} label="Handicap" name="handicap" defaultValue={handicap} />
        <Field label="Bumpers" name="bumpers" type="checkbox" defaultChecked={bumpers} />
        {mayComeOrGo(player, game) && (
          <Field label="Withdrawn" name="withdrawn" type="checkbox" defaultChecked={withdrawn} />
        )}
        {player.finished && game.status === "playing" && (
          <p class="quiet">{`${name} has finished, and keeps this score if they go home now.`}</p>
        )}
      </Form>
    </details>
  );
}

// Withdrawing somebody who has bowled their last ball would take away their result, and perhaps their win. Bringing
// somebody back to a finished game with balls left to bowl would take it out of everybody's average.
function mayComeOrGo(player: PlayerCard, { status }: Game): boolean {
  return player.next !== undefined || (hasLeft(player) && (status === "playing" || player.finished));
}

// Returns only the fields that differ. Sending all of them could undo another phone's change to the same
// player.
function changesIn(fields: FormData, player: PlayerCard, game: Game): PlayerChanges {
  const name = textIn(fields, "name");
  const handicap = numberIn(fields, "handicap") ?? 0;
  const ifChanged = (box: "bumpers" | "withdrawn") =>
    fields.has(box) === Boolean(player[box]) ? undefined : fields.has(box);
  return {
    name: name === player.name ? undefined : name,
    handicap: handicap === (player.handicap ?? 0) ? undefined : handicap,
    bumpers: ifChanged("bumpers"),
    withdrawn: mayComeOrGo(player, game) ? ifChanged("withdrawn") : undefined,
  };
}

/** Somebody who sat this game out, or withdrew from it. They come back to their own row of the series. */
interface Absentee {
  readonly name: string;
  readonly bringBack: () => Promise<void>;
}

function absenteesOf({ outbox, game }: Scorer): Absentee[] {
  const { games, gone } = outbox.state;
  const kept = games.filter(({ id }) => !gone.includes(id));
  return [
    ...game.players.filter(hasLeft).map(({ name, number }) => ({
      name,
      bringBack: () => outbox.changePlayer(number, { withdrawn: false }),
    })),
    ...whoIsAway(game, kept).map(({ name, seat }) => ({ name, bringBack: () => outbox.addPlayer({ seat }) })),
  ];
}

function Arrivals({ scorer, onSaved }: PartProps) {
  const { failure, run } = useAttempt();
  const [doubt, setDoubt] = useState<{ absentee: Absentee; typed: Profile; form: HTMLFormElement }>();
  const absentees = absenteesOf(scorer);
  const add = async (fields: FormData, { form }: Submission) => {
    const typed = {
      name: textIn(fields, "name"),
      handicap: numberIn(fields, "handicap"),
      bumpers: fields.has("bumpers") || undefined,
    };
    const absentee = absentees.find(({ name }) => nameKey(name) === nameKey(typed.name));
    if (absentee) return setDoubt({ absentee, typed, form });
    await scorer.outbox.addPlayer(typed);
    onSaved(form);
  };
  const settle = (arrival: Promise<void>, form: HTMLFormElement) =>
    arrival.then(() => onSaved(form)).finally(() => setDoubt(undefined));
  return (
    <>
      {absentees.map(({ name, bringBack }, row) => (
        <Form
          key={`${row} ${name}`}
          action={`Bring back ${name}`}
          kind="second"
          onSubmit={(_, { form }) => settle(bringBack(), form)}
        />
      ))}
      <Form action="Add player" icon={UserPlus} kind="latecomer" onSubmit={add}>
        <Field label="Latecomer" name="name" placeholder="Name" autocapitalize="words" required />
        <ScoreField of={scorer.game} label="Their handicap" name="handicap" />
        <Field label="With bumpers" name="bumpers" type="checkbox" />
      </Form>
      <Failure of={failure} />
      {doubt && (
        <Dialog title={`Is ${doubt.absentee.name} back?`} onClose={() => setDoubt(undefined)}>
          <p>{`${doubt.absentee.name} was in this series earlier. Somebody who comes back keeps their handicap and their total.`}</p>
          <Button
            kind="button primary"
            onPress={() => run(() => settle(doubt.absentee.bringBack(), doubt.form))}
          >
            Yes, the same person
          </Button>
          <Button onPress={() => run(() => settle(scorer.outbox.addPlayer(doubt.typed), doubt.form))}>
            No, somebody new
          </Button>
        </Dialog>
      )}
    </>
  );
}
