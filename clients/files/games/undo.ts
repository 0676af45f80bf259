// Undoes an import: first lists exactly what would go and what would come back, and then has the service do it.

import { spansOf } from "../../../domain/import/night.ts";
import { scoresThatMatter } from "../../../domain/import/score.ts";
import { ignoring } from "../../client/ignoring.ts";
import type { AlleyTicket, Import, ImportOwner, Night, PinfallClient } from "../../client/index.ts";
import { allItems } from "../../client/pages.ts";
import { nameKey } from "../names.ts";
import type { Regular } from "./archive.ts";
import { listRegulars } from "./owner.ts";
import { type NightPreview, previewsOf, scoresIn } from "./preview.ts";
import { listGames, listNights, untilUndone } from "./survey.ts";

export interface UndoPlan {
  readonly import: Import;
  /** A night's `scores` go, and its `before` come back. */
  readonly nights: readonly NightPreview[];
  /** How many games go. */
  readonly removed: number;
  /** How many scores come back, that the import had corrected or removed. */
  readonly restored: number;
  /** How many of its games stay, because somebody has since bowled in them on Pinfall. */
  readonly kept: number;
  /** The regulars who were added for it, have no other games, and are in no league. They go too. */
  readonly regulars: readonly Regular[];
}

export async function planUndo(client: PinfallClient, owner: ImportOwner, importId: string): Promise<UndoPlan> {
  const record = await client.imports.get(owner, importId);
  const own = (await listNights(client, owner, spansOf(record))).filter((night) => night.importId === importId);
  const nights = own.map((night) => ({ ...night, games: night.games.filter(({ bowled }) => !bowled) }));
  const removed = nights.flatMap(({ games }) => games).length;
  return {
    import: record,
    nights: nights.flatMap(({ key, games, before }) =>
      previewsOf(before.length > 0 ? "changed" : "new", key, scoresIn(games), before),
    ),
    removed,
    restored: nights.flatMap(({ before }) => before).length,
    kept: own.flatMap(({ games }) => games).length - removed,
    regulars: await regularsLeftIdle(client, owner, record, nights),
  };
}

/** Resolves once it is all undone. If this is cut off, the service still removes the games, and the regulars stay. */
export async function undoImport(client: PinfallClient, owner: ImportOwner, plan: UndoPlan): Promise<void> {
  await untilUndone(client, owner, await client.imports.undo(owner, plan.import.id));
  const { alley } = owner;
  if (!alley || plan.regulars.length === 0) return;
  // One of them may have bowled since the plan was made.
  const idle = new Set((await regularsLeftIdle(client, owner, plan.import, [])).map(({ id }) => id));
  for (const { id } of plan.regulars)
    if (idle.has(id)) await client.alleys.deleteBowler(alley, id).catch(ignoring("not-found"));
}

/** Returns the regulars who were added for the import, and have no games but those of the nights that are `going`. */
async function regularsLeftIdle(
  client: PinfallClient,
  { alley }: ImportOwner,
  { regulars = [] }: Import,
  going: readonly Night[],
): Promise<Regular[]> {
  const ids = new Set(regulars.flatMap(({ id, added }) => (added ? id : [])));
  if (!alley || ids.size === 0) return [];
  const added = (await outsideLeagues(client, alley)).filter(({ id }) => ids.has(id));
  const keys = new Set(going.flatMap(({ games }) => games.map(({ key }) => key)));
  const staying = (await listGames(client, { alley, bowlerIds: added.map(({ id }) => id) })).filter(
    ({ key }) => !keys.has(key),
  );
  const scores = [
    ...staying.flatMap(({ players }) => scoresThatMatter(players)),
    ...going.flatMap(({ before }) => before),
  ];
  const busy = new Set(scores.map(({ bowlerId }) => bowlerId));
  return added.filter(({ id }) => !busy.has(id)).map(({ id, name }) => ({ id, name }));
}

// A league does not show which regular a member is, so they are told by name. If a member is a regular whose name is not
// theirs, that could be any of them.
async function outsideLeagues(client: PinfallClient, alley: AlleyTicket): Promise<Regular[]> {
  const regulars = await listRegulars(client, alley);
  const leagues = await allItems((cursor) => client.leagues.listAt(alley, { cursor }));
  const members = new Set(
    leagues.flatMap((league) => league.members).flatMap(({ name, regular }) => (regular ? nameKey(name) : [])),
  );
  const names = new Set(regulars.map(({ name }) => nameKey(name)));
  return [...members].every((name) => names.has(name))
    ? regulars.filter(({ name }) => !members.has(nameKey(name)))
    : [];
}
