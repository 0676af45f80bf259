// The list of an account's or an alley's imports, each of which can be undone.

import type { Import } from "../../../client/index.ts";
import { sizeInWords } from "../../../files/games/preview.ts";
import { EarlierGames, usePagedQuery } from "../../shared/cache.tsx";
import { timeInWords } from "../../shared/words.ts";
import type { Destination } from "./destination.ts";
import { daysInWords } from "./nights.tsx";
import { UndoButton } from "./undo.tsx";

const STATES: Readonly<Record<Import["status"], string>> = {
  finished: "",
  unfinished: "Not finished. Choose the same file again to go on.",
  undoing: "Not fully undone yet.",
  undone: "Undone",
};

export function EarlierImports({ destination }: { destination: Destination }) {
  const { alley, key } = destination;
  const paged = usePagedQuery([...key, "imports"], ({ imports }, cursor) => imports.list({ alley, cursor }));
  if (!paged.items?.length && !paged.failure) return null;
  return (
    <section class="card earlier-imports">
      <h2>Earlier imports</h2>
      <ul>
        {paged.items?.map((record) => (
          <ImportRow key={record.id} record={record} destination={destination} />
        ))}
      </ul>
      <EarlierGames paged={paged} text="Show earlier imports" />
    </section>
  );
}

function ImportRow({ record, destination }: { record: Import; destination: Destination }) {
  const { id, name, sheet, createdAt, status, from, to } = record;
  return (
    <li class={status === "undone" ? "earlier-import import-undone" : "earlier-import"}>
      <div class="spread">
        <h3>
          <bdi>{name}</bdi>
        </h3>
        {status !== "undone" && <UndoButton name={name} importId={id} destination={destination} />}
      </div>
      <p>{[sheet, sizeInWords(record), from && daysInWords(from, to)].filter(Boolean).join(" · ")}</p>
      <p class="quiet">Imported {timeInWords(createdAt)}</p>
      {STATES[status] && <p class="import-state">{STATES[status]}</p>}
    </li>
  );
}
