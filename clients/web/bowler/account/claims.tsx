// Claims. To claim a player is to make their games in a series count for this device's account.

import { useRef } from "preact/hooks";
import { seatOf } from "../../../../domain/index.ts";
import type { Account, Game, Outbox } from "../../../client/index.ts";
import { useCache } from "../../shared/cache.tsx";
import { failureInWords, hasStatus } from "../../shared/controls/attempt.tsx";
import { Form, numberIn } from "../../shared/controls/form.tsx";
import { type Device, useDevice, useOutboxes } from "../../shared/device.ts";
import { isFromDesk, type SavedGame } from "../../shared/store.ts";
import { namesIn, timeInWords } from "../../shared/words.ts";
import { isNamesake, MeChoice } from "../player-fields.tsx";
import { isStored } from "../scorer/scorer.ts";
import { myGamesKey, myStatisticsKey, refreshStatisticsLater } from "./account.ts";

export interface Claimable {
  readonly outbox: Outbox;
  readonly saved: SavedGame;
  /**
   * The players that the device's token can claim, as pairs of a seat and a name. A seat is a number that
   * identifies one player through all the games of a series.
   */
  readonly names: readonly (readonly [number, string])[];
}

/**
 * Returns the stored series on this device in which the account could still claim a player. Series that were
 * opened for a league or by the front desk are left out, because other people bowled them.
 */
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
    const seated = new Map(accessibleGames(outbox).flatMap(namesBySeat));
    const names = [...seated].filter(([seat]) => !saved.seat || seat === saved.seat);
    return names.length > 0 ? { outbox, saved, names } : [];
  });
}

/**
 * Claims the player in `seat`, by joining with an invitation code for that player. It is safe to retry, because
 * claiming the same player again changes nothing.
 */
export async function claim({ client, store }: Device, claimable: Claimable, seat: number): Promise<void> {
  const { outbox, saved } = claimable;
  await outbox.flush();
  const code = saved.seat ? (saved.code ?? "") : await codeFor(client, outbox, seat);
  await client.me.join(code).catch((failure: unknown) => {
    throw hasStatus(failure, 404) ? new Error("That game's code has run out. Ask for a new one.") : failure;
  });
  store.saveGame({ id: saved.id, me: seat, code: undefined });
}

// A claim applies from the game that its code was made for, so this makes the code for the player's first game.
async function codeFor(client: Device["client"], outbox: Outbox, seat: number): Promise<string> {
  for (const game of accessibleGames(outbox)) {
    const player = game.players.find((card) => seatOf(game.series.number, card) === seat)?.number;
    if (player) return (await client.invite({ id: game.id, token: outbox.state.game.token }, { player })).code;
  }
  throw new Error("That player is no longer in the game.");
}

// Returns the games of the series that are on the server and that the device's token can open. A token from an
// invitation code opens the game that was joined, whose id is the outbox's id, and the games after it.
function accessibleGames({ id, state: { games, gone } }: Outbox): Game[] {
  const joinedAt = Math.max(
    games.findIndex((game) => game.id === id),
    0,
  );
  return games.slice(joinedAt).filter((game) => isStored(game) && !gone.includes(game.id));
}

function namesBySeat(game: Game): [number, string][] {
  return game.players.map((card) => [seatOf(game.series.number, card), card.name]);
}

/** Offers to add the games that this device scored without the account. */
export function ClaimsForm({ account }: { account: Account }) {
  const device = useDevice();
  const cache = useCache();
  // `claimableOn` reads the outboxes, so render again when they change.
  useOutboxes();
  const all = claimableOn(device);
  // The form unfolds by itself if a player has the account's name, and must then stay unfolded. Suppose that
  // the claim of that player succeeds and another claim fails: folding the form would hide the error.
  const hasNamesake = useRef(false);
  if (all.length === 0) return null;
  hasNamesake.current ||= all.some(({ names }) => names.some(([, name]) => isNamesake(account, name)));
  const refreshAccount = () => {
    cache.refresh(myGamesKey(account));
    cache.refresh(myStatisticsKey(account));
    refreshStatisticsLater(cache, account);
  };
  return (
    <details class="card account earlier" open={hasNamesake.current}>
      <summary>Add games from this device</summary>
      <Form
        action="Add to my games"
        onSubmit={(fields) => claimPicked(device, all, fields).finally(refreshAccount)}
      >
        <p class="quiet">Say which player you were, and the game counts for you.</p>
        {all.map((series) => (
          <MeChoice
            key={series.saved.id}
            label={titleOf(series)}
            name={series.saved.id}
            account={account}
            names={series.names}
          />
        ))}
      </Form>
    </details>
  );
}

// Tries every claim even if one fails, and then throws the first failure.
async function claimPicked(device: Device, all: readonly Claimable[], fields: FormData): Promise<void> {
  const picked = all.filter(({ saved }) => numberIn(fields, saved.id));
  if (picked.length === 0) throw new Error("Pick your name in at least one game.");
  const failures: string[] = [];
  for (const series of picked)
    await claim(device, series, numberIn(fields, series.saved.id) ?? 0).catch((failure: Error) =>
      failures.push(`${titleOf(series)}: ${failureInWords(failure)}`),
    );
  if (failures.length > 0) throw new Error(failures[0]);
}

function titleOf({ outbox: { state } }: Claimable): string {
  return `${namesIn(state.game)} · ${timeInWords(state.game.playedAt)}`;
}
