// Undoes an import on the stream, a step at a time, and sweeps away the imports of a deleted account or alley.

import { spansOf } from "../../domain/import/night.ts";
import type { HostServices } from "../games/hosts.ts";
import { listingsOf } from "../owners/listings.ts";
import { removeSome, removeSomeListed, type SweepTask } from "../owners/owner.ts";
import { textIn } from "../table/attributes.ts";
import { inParallel } from "../table/dynamo.ts";
import { type KeyRange, queryFirst } from "../table/query.ts";
import type { Consumer } from "../table/stream.ts";
import { IMPORT, type ImportRecord, type ImportState, loadImport, removeImport, saveImport } from "./import.ts";
import { hasImport, isUnsettled, nightIn, nightsOf, revertNight, settleNight } from "./night.ts";

// A step's nights are reverted at once. They may all be one bowler's, whose tally takes one write at a time.
const NIGHTS_A_STEP = 8;
const ITEMS_A_STEP = 200;

/** Each step's write keeps the import's `pending` flag, so it appears on the stream, which runs the next step. */
export const IMPORT_UNDOING: Consumer<HostServices> = {
  handles: ({ sk }) => sk?.S === IMPORT,
  consume: async (item, services) => {
    const record = await loadImport(services, textIn(item, "pk"));
    if (record?.state.status !== "undoing") return;
    await saveImport(services, { ...record, state: await undoSome(services, record) });
  },
};

/** The games themselves are on the owner's list, and its own sweep deletes them. */
export const IMPORT_SWEEP_TASKS: readonly SweepTask[] = [
  (services, owner) => removeSome(services, nightsOf(owner), ITEMS_A_STEP),
  (services, owner) =>
    removeSomeListed(services, listingsOf(owner, "import"), ITEMS_A_STEP, (listing) =>
      removeImport(services, listing),
    ),
];

/** Returns the ranges of keys in which the import's nights may be. */
export function rangesOf(state: ImportState): KeyRange[] {
  return spansOf(state).map((span) => nightsOf(state.owner.id, span));
}

async function undoSome(services: HostServices, { id, state }: ImportRecord): Promise<ImportState> {
  const { range = 0, after } = state.undone ?? {};
  const keys = rangesOf(state)[range];
  if (!keys) return { ...state, status: "undone", undone: undefined };
  const nights = (await queryFirst(services, { ...keys, after }, NIGHTS_A_STEP)).map(nightIn);
  await inParallel(nights, async (night) => {
    if (hasImport(night.state, id)) await revertNight(services, night, id);
    // An earlier attempt at this step may have reverted the night, and died before its games were deleted.
    else if (isUnsettled(night.state)) await settleNight(services, night);
  });
  const undone = nights.length < NIGHTS_A_STEP ? { range: range + 1 } : { range, after: nights.at(-1)?.key };
  return { ...state, undone };
}
