// Makes a player of a series that this device scores count for its account.

import { seatOf } from "../../../../domain/index.ts";
import type { Game, Outbox } from "../../../client/index.ts";
import { hasStatus } from "../../shared/controls/attempt.tsx";
import type { Device } from "../../shared/device.ts";
import { isFromDesk, type SavedGame } from "../../shared/store.ts";
import { isStored } from "../scorer/scorer.ts";

export interface Claimable {
  readonly outbox: Outbox;
  readonly saved: SavedGame;
  /** Each seat that the device's token can claim, with its player's name. */
  readonly names: readonly (readonly [number, string])[];
}

/** The stored series on this device that have no player of the account's yet. A front desk's are its guests'. */
export function claimableOn({ store, outboxes }: Device): Claimable[] {
  return store.games().flatMap((saved) => {
    const outbox = outboxes.holding(saved.id);
    if (
      !outbox ||
      saved.me ||
      saved.account ||
      saved.league ||
      isFromDesk(saved) ||
      (saved.seat && !saved.code)
    )
      return [];
    const seated = new Map(gamesOpenTo(outbox).flatMap(namesBySeat));
    const names = [...seated].filter(([seat]) => !saved.seat || seat === saved.seat);
    return names.length > 0 ? { outbox, saved, names } : [];
  });
}

/** Safe to repeat: claiming the same player again changes nothing. */
export async function claim({ client, store }: Device, claimable: Claimable, seat: number): Promise<void> {
  const { outbox, saved } = claimable;
  await outbox.flush();
  const code = saved.seat ? (saved.code ?? "") : await codeFor(client, outbox, seat);
  await client.me.join(code).catch((failure: unknown) => {
    throw hasStatus(failure, 404) ? new Error("That game's code has run out. Ask for a new one.") : failure;
  });
  store.saveGame({ id: saved.id, me: seat, code: undefined });
}

// A claim holds from the game of its code on, so the code is made in the player's first.
async function codeFor(client: Device["client"], outbox: Outbox, seat: number): Promise<string> {
  for (const game of gamesOpenTo(outbox)) {
    const player = game.players.find((card) => seatOf(game.series.number, card) === seat)?.number;
    if (player) return (await client.invite({ id: game.id, token: outbox.state.game.token }, { player })).code;
  }
  throw new Error("That player is no longer in the game.");
}

// A token that came from a code opens nothing before the game that it was joined at, which gave the outbox its id.
function gamesOpenTo({ id, state: { games, gone } }: Outbox): Game[] {
  const joinedAt = Math.max(
    games.findIndex((game) => game.id === id),
    0,
  );
  return games.slice(joinedAt).filter((game) => isStored(game) && !gone.includes(game.id));
}

function namesBySeat(game: Game): [number, string][] {
  return game.players.map((card) => [seatOf(game.series.number, card), card.name]);
}
