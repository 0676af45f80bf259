// The Players dialog: change a player's name or handicap, add a latecomer, withdraw a player, or end the game.

import type { PlayerCard } from "../../../../domain/index.ts";
import type { PlayerChanges } from "../../../client/index.ts";
import { Field, Form, numberIn, type Submission, textIn } from "../../shared/controls/form.tsx";
import { HandicapField } from "../player-fields.tsx";
import { PlayerClaims } from "./my-player.tsx";
import type { Scorer } from "./scorer.ts";

export function Roster({ scorer, onClose }: { scorer: Scorer; onClose: () => void }) {
  const { outbox, game } = scorer;
  // After one form is saved, close the dialog unless another of its forms has an unsaved edit.
  const finish = (form: HTMLFormElement) => {
    form.reset();
    if (![...(form.closest("dialog")?.querySelectorAll("input") ?? [])].some(isEdited)) onClose();
  };
  const add = async (fields: FormData, { form }: Submission) => {
    await outbox.addPlayer({ name: textIn(fields, "name"), handicap: numberIn(fields, "handicap") });
    finish(form);
  };
  const playerForms = game.players.map((player) => (
    <details key={player.number}>
      <summary>{player.name}</summary>
      <Form
        action="Save player"
        kind="fields"
        onSubmit={(fields, { form }) =>
          outbox.changePlayer(player.number, changesIn(fields, player)).then(() => finish(form))
        }
      >
        <Field label="Name" name="name" defaultValue={player.name} required />
        <HandicapField label="Handicap" name="handicap" value={player.handicap} />
        <Field label="Withdrawn" name="withdrawn" type="checkbox" defaultChecked={player.withdrawn} />
      </Form>
    </details>
  ));
  return (
    <>
      <div>{playerForms}</div>
      <PlayerClaims scorer={scorer} />
      {game.status === "playing" && (
        <Form action="Add player" kind="latecomer" onSubmit={add}>
          <Field label="Latecomer" name="name" autocapitalize="words" required />
          <HandicapField label="Their handicap" name="handicap" />
        </Form>
      )}
    </>
  );
}

function isEdited({ type, value, defaultValue, checked, defaultChecked }: HTMLInputElement): boolean {
  return type === "checkbox" ? checked !== defaultChecked : value !== defaultValue;
}

// Returns only the fields that differ. Sending all of them could undo another phone's change to the same
// player.
function changesIn(fields: FormData, player: PlayerCard): PlayerChanges {
  const name = textIn(fields, "name");
  const handicap = numberIn(fields, "handicap") ?? 0;
  const withdrawn = fields.has("withdrawn");
  return {
    name: name === player.name ? undefined : name,
    handicap: handicap === (player.handicap ?? 0) ? undefined : handicap,
    withdrawn: withdrawn === Boolean(player.withdrawn) ? undefined : withdrawn,
  };
}
