// The Players dialog: change a player's name or handicap, add a latecomer, withdraw a player, end or delete the
// game.

import type { PlayerCard } from "../../../../domain/index.ts";
import { AS_ME, type PlayerChanges } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Confirmation } from "../../shared/controls/dialog.tsx";
import { Field, Form, numberIn, type Submission, textIn } from "../../shared/controls/form.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { partOnDemand } from "../../shared/on-demand.tsx";
import { isOwner } from "../../shared/store.ts";
import { HandicapField } from "../player-fields.tsx";
import { isStored, type Scorer } from "./scorer.ts";

const PlayerClaims = partOnDemand(async () => (await import("./my-player.tsx")).PlayerClaims);

const END_GAME_WARNING =
  "Everyone who has not finished is withdrawn. Their balls are kept, and Undo brings them back.";

export function Roster({ scorer, onClose }: { scorer: Scorer; onClose: () => void }) {
  const { outbox, saved, game } = scorer;
  const device = useDevice();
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
      <div class="tabs">
        {game.status === "playing" && (
          <Confirmation
            text="End game"
            warning={END_GAME_WARNING}
            onConfirm={() => outbox.end().then(onClose)}
          />
        )}
        {isOwner(saved) && isStored(game) && (
          <Confirmation
            text="Delete game"
            warning="It goes for everyone, and for good."
            onConfirm={() => deleteGame(device, scorer)}
          />
        )}
      </div>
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

// Deletes only this game. If the series has earlier games, the device keeps the outbox so that it can correct
// them.
async function deleteGame({ client, outboxes }: Device, { outbox, saved, game }: Scorer): Promise<void> {
  await client.deleteGame({ id: game.id, token: saved.token ?? AS_ME });
  if (outbox.state.games.length > 1) return outbox.refresh();
  location.hash = ADDRESSES.home;
  await outboxes.remove(outbox.id);
}
