// Corrects the score of a player of whom only the total is known.

import { PERFECT_GAME } from "../../../../domain/bowling/total-only.ts";
import type { PlayerCard } from "../../../../domain/index.ts";
import type { Outbox } from "../../../client/index.ts";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { Field, Form, numberIn } from "../../shared/controls/form.tsx";

export interface SeriesTotal {
  /** The game's number. */
  readonly game: number;
  readonly player: PlayerCard;
}

interface TotalCorrectionProps {
  readonly outbox: Outbox;
  readonly of: SeriesTotal;
  readonly onClose: () => void;
}

export function TotalCorrection({ outbox, of: { game, player }, onClose }: TotalCorrectionProps) {
  const save = (fields: FormData) =>
    outbox.changePlayer(player.number, { total: numberIn(fields, "total") }, game).then(onClose);
  return (
    <Dialog title={`${player.name}'s total`} onClose={onClose}>
      <Form action="Save total" kind="inline" onSubmit={save}>
        <Field
          label={player.handicap ? "Total, without handicap" : "Total"}
          name="total"
          type="number"
          min={0}
          max={PERFECT_GAME}
          defaultValue={player.total}
          required
        />
      </Form>
    </Dialog>
  );
}
