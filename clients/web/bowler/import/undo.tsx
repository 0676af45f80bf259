// Undoes an import, after a confirmation that lists what will be lost and what will come back.

import { Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { planUndo, type UndoPlan, undoImport } from "../../../files/games/undo.ts";
import { counted } from "../../../words.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { listed } from "../../shared/words.ts";
import type { Destination } from "./destination.ts";
import { Nights } from "./nights.tsx";
import { excerptOfNights } from "./summary.ts";

const NOW_AND_AFTER = [
  ["scores", "Now"],
  ["before", "After"],
] as const;

interface UndoProps {
  readonly importId: string;
  readonly destination: Destination;
  readonly onUndone?: () => void;
}

export function UndoButton({ name, onUndone, ...props }: UndoProps & { name?: string }) {
  return (
    <DialogButton
      text="Undo"
      title={name ? `Undo ${name}` : "Undo this import"}
      kind="button danger"
      icon={Undo2}
    >
      {(close) => (
        <UndoConfirmation
          {...props}
          onUndone={() => {
            close();
            onUndone?.();
          }}
        />
      )}
    </DialogButton>
  );
}

function UndoConfirmation({ importId, destination, onUndone }: UndoProps) {
  const { client } = useDevice();
  const { alley } = destination;
  // The key is outside the destination's, so that the list does not change under the user while the undo runs.
  const planned = useQuery({
    key: ["undo", importId],
    read: (reader) => planUndo(reader, { alley }, importId),
  });
  const [isUndoing, setUndoing] = useState(false);
  const plan = planned.answer;
  if (!plan) return <Pending on={planned} />;
  const undo = async () => {
    setUndoing(true);
    destination.refresh();
    await undoImport(client, { alley }, plan)
      .finally(destination.refresh)
      .finally(() => setUndoing(false));
    onUndone?.();
  };
  return (
    <Form action={isUndoing ? "Undoing…" : "Yes, undo it"} kind="import-undo" onSubmit={undo}>
      <Consequences plan={plan} />
      <Nights
        label="Games that change"
        nights={excerptOfNights(plan.nights)}
        named={Boolean(alley)}
        versions={NOW_AND_AFTER}
      />
    </Form>
  );
}

function Consequences({ plan: { nights, regulars, kept } }: { plan: UndoPlan }) {
  const removed = nights.flatMap(({ scores, before }) => (before ? [] : scores)).length;
  const restored = nights.filter(({ before }) => before).length;
  const names = listed(regulars.map(({ name }) => name));
  const sentences = [
    removed > 0 && `This removes ${counted(removed, "game")}, with any tags and corrections.`,
    restored > 0 &&
      `${removed > 0 ? "It" : "This"} puts ${counted(restored, "night")} back as before the import.`,
    regulars.length > 0 && `It removes ${counted(regulars.length, "regular")} with no other games: ${names}.`,
    kept > 0 && `It keeps ${counted(kept, "game")} in which somebody has since bowled on Pinfall.`,
  ];
  return (
    <p>
      {sentences.filter(Boolean).join(" ") || "None of this import's games is left, so nothing will be lost."}
    </p>
  );
}
