// Claims. To claim a player is to make their games in a series count for this device's account.

import { Plus } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { seatOf } from "../../../../domain/index.ts";
import { type Account, type Game, type JoinedGame, type Outbox, PinfallError } from "../../../client/index.ts";
import { useCache } from "../../shared/cache.tsx";
import { failureInWords, hasStatus } from "../../shared/controls/attempt.tsx";
import { Form, numberIn } from "../../shared/controls/form.tsx";
import { type Device, useDevice, useOutboxes } from "../../shared/device.ts";
import { useLoaded } from "../../shared/on-demand.tsx";
import { isShutOut } from "../../shared/outboxes.ts";
import { isFromDesk, isOwner, type SavedGame } from "../../shared/store.ts";
import { namesIn, playedWords } from "../../shared/words.ts";
import { useOutsideMyLeagues } from "../my-games/league-series.ts";
import { isNamesake, MeChoice } from "../player-fields.tsx";
import { accessibleGames, claimedSeatIn, playerInSeat } from "../scorer/my-player.tsx";
import { myGamesKey, myStatisticsKey, refreshStatisticsLater } from "./account.ts";

interface Claimable {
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
 * opened for a league or by the front desk are left out, because other people bowled them, and so are those that the
 * account has removed or declined.
 */
function claimableOn({ store, outboxes }: Device, { bowlerId }: Account): Claimable[] {
  return store.games().flatMap((saved) => {
    const outbox = outboxes.holding(saved.id);
    if (
      !outbox ||
      saved.me ||
      saved.freed ||
      saved.declinedBy === bowlerId ||
      saved.account ||
      saved.league ||
      isFromDesk(saved) ||
      (saved.seat && !saved.code)
    )
      return [];
    const games = accessibleGames(outbox);
    const taken = games.flatMap(takenSeatsIn);
    const seated = [...new Map(games.flatMap(namesBySeat))].filter(([seat]) => !taken.includes(seat));
    return { outbox, saved, names: seated.filter(([seat]) => !saved.seat || seat === saved.seat) };
  });
}

/** Returns the game that `code` is for, without picking a player. */
export function openCode({ client }: Device, code: string): Promise<JoinedGame> {
  return client.join(code).catch((failure: unknown) => {
    throw hasStatus(failure, 404) ? new Error("That game's code has run out. Ask for a new one.") : failure;
  });
}

/**
 * Saves the right to score that `code` gave. A device that may score the whole game already goes on doing so, as
 * when the host tries their own code. A pass for another player is dropped, so that it cannot come back as the spare.
 */
export async function savePass({ store, outboxes }: Device, code: string, game: JoinedGame): Promise<Outbox> {
  const player = game.players.find(({ number }) => number === game.player);
  const pass = { scorerToken: game.scorerToken, seat: player && seatOf(game.series.number, player) };
  const held = await outboxes.open(game.id);
  const saved = held && store.game(held.id);
  if (held && saved && isOwner(saved)) return held;
  if (held && (saved?.seat || isShutOut(held.state)))
    store.saveGame({ id: held.id, ...pass, spare: undefined });
  const outbox = (await outboxes.open(game.id, pass)) as Outbox;
  store.saveGame({ id: outbox.id, code: player && code, freed: undefined });
  return outbox;
}

/** Claims the player in `seat` with a code, whose game is `game`. Claiming the same player again changes nothing. */
export async function claimWithCode(
  device: Device,
  code: string,
  game: JoinedGame,
  seat: number,
): Promise<void> {
  const joined = await (game.player ? device.client.me.join(code) : joinAs(device, code, game, seat));
  // A code for everybody goes on scoring for everybody.
  await saveClaim(device, await savePass(device, code, game.pick ? joined : game), seat);
}

/**
 * Claims the player in `seat` of a series that is on this device, in place of any other. An account that has no
 * part in the series yet needs a code. The device has kept one, or else has the right to make one.
 */
export async function claim(device: Device, outbox: Outbox, seat: number): Promise<void> {
  const { client, store } = device;
  const saved = store.game(outbox.id);
  await outbox.flush();
  const game = accessibleGames(outbox).find((each) => playerInSeat(each, seat));
  if (!game) throw new Error("That player is no longer in the game.");
  if (saved?.account || (saved?.seat && (saved.me || saved.freed))) {
    await client.me.setPlayer(game.id, numberOf(game, seat)).catch(explainRefusedChange);
    // The saved pass may be for the old player. The account's own token scores for whoever it has claimed.
    const account = store.account.get()?.bowlerId;
    if (saved.seat) store.saveGame({ id: outbox.id, seat, account, scorerToken: undefined, spare: undefined });
  } else if (saved?.seat && saved.code) {
    return claimWithCode(device, saved.code, await openCode(device, saved.code), seat);
  } else {
    const { code } = await client.invite({ id: game.id, token: outbox.state.game.token }, { pick: true });
    await joinAs(device, code, game, seat);
  }
  await saveClaim(device, outbox, seat);
}

// Joining is refused to an account that has another player in the series, so such an account moves its claim first.
async function joinAs({ client }: Device, code: string, game: Game, seat: number): Promise<JoinedGame> {
  const player = numberOf(game, seat);
  const mine = game.claimed && (await claimedSeatIn(client, game));
  if (mine && mine !== seat) await client.me.join(code).then(() => client.me.setPlayer(game.id, player));
  return client.me.join({ code, player });
}

async function saveClaim(device: Device, outbox: Outbox, seat: number): Promise<void> {
  const { store, outboxes } = device;
  store.saveGame({ id: outbox.id, me: seat, freed: undefined });
  // Opening it again hands the outbox the token that is saved.
  await outboxes.open(outbox.id);
  if (isShutOut(outbox.state)) await outbox.retry();
  await outbox.refresh();
  await renameAfterPick(device, outbox, seat).catch((failure: Error) => {
    throw new Error(`The series counts for you, but your account was not renamed. ${failureInWords(failure)}`);
  });
}

/**
 * An account that was made by picking a player of this series is named after that player. If the pick was wrong, so
 * is the name, and this changes it to that of the player in `seat`. A name that the user has chosen since stays.
 */
export async function renameAfterPick({ client, store }: Device, outbox: Outbox, seat: number): Promise<void> {
  const { games } = outbox.state;
  const { namedAfter, bowlerId } = store.account.get() ?? {};
  const name = new Map(games.flatMap(namesBySeat)).get(seat);
  if (!name || !namedAfter || namedAfter.name === name || !games.some(({ id }) => id === namedAfter.game))
    return;
  const before = await client.me.get();
  const after =
    before.name === namedAfter.name ? await client.me.change({ name }, { version: before.version }) : before;
  const saved = store.account.get();
  if (!saved || saved.bowlerId !== bowlerId) return;
  store.account.set({
    ...saved,
    name: after.name,
    namedAfter: after.name === name ? { ...namedAfter, name } : undefined,
  });
}

/** Returns why a pick failed, in the words that the list of names uses. */
export function pickFailureInWords(failure: Error): string {
  return failure instanceof PinfallError && failure.code === "already-claimed"
    ? "That name is taken. Pick another, or ask the host or the front desk to free it."
    : failureInWords(failure);
}

function explainRefusedChange(failure: unknown): never {
  if (!hasStatus(failure, 403, 404)) throw failure;
  throw new Error("Your code was for one player only, or has been ended. Ask for a new one.");
}

function numberOf(game: Game, seat: number): number {
  const player = playerInSeat(game, seat);
  if (!player) throw new Error("That player is not in the game that the code is for. Ask for a new code.");
  return player.number;
}

function namesBySeat(game: Game): [number, string][] {
  return game.players.map((card) => [seatOf(game.series.number, card), card.name]);
}

function takenSeatsIn({ players, claimed, series }: Game): number[] {
  return players.filter(({ number }) => claimed?.includes(number)).map((card) => seatOf(series.number, card));
}

/** Offers to add the games that this device scored without the account. */
export function ClaimsForm({ account }: { account: Account }) {
  const device = useDevice();
  const cache = useCache();
  // `claimableOn` reads the outboxes, so render again when they change.
  useOutboxes();
  const all = useUnclaimed(useOutsideMyLeagues(claimableOn(device, account), account), account).filter(
    ({ names }) => names.length > 0,
  );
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
  const decline = () => {
    for (const { saved } of all) device.store.saveGame({ id: saved.id, declinedBy: account.bowlerId });
  };
  const add = (fields: FormData) =>
    all.some(({ saved }) => numberIn(fields, saved.id))
      ? claimPicked(device, all, fields).finally(refreshAccount)
      : decline();
  return (
    <details class="card earlier" open={hasNamesake.current}>
      <summary>Add games from this device</summary>
      <Form action="Add to my games" icon={Plus} onSubmit={add}>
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
      <Form action="Do not add these" kind="second" onSubmit={decline}>
        <p class="quiet">You can still open a game under Play, and pick your name there.</p>
      </Form>
    </details>
  );
}

// Leaves out the series that the account has already. The device does not know of those if it has signed out and
// in since, or if the claim was made on another device. Only a series with a claimed player can be one, so only
// those are asked about, and they are not offered until the server has answered.
function useUnclaimed(all: readonly Claimable[], { bowlerId }: Account): Claimable[] {
  const { client, store } = useDevice();
  useEffect(() => void refreshInTurn(all).catch(() => undefined), []);
  const inDoubt = all.filter(({ outbox }) => accessibleGames(outbox).some(({ claimed }) => claimed));
  const ask = async ({ outbox }: Claimable) => {
    const games = accessibleGames(outbox).filter(({ claimed }) => claimed);
    const me = await claimedSeatIn(client, games[0] as Game);
    if (me && store.account.get()?.bowlerId === bowlerId) store.saveGame({ id: outbox.id, me });
    return outbox.id;
  };
  const ids = inDoubt.map(({ saved }) => saved.id).join();
  const { value: asked } = useLoaded(() => Promise.all(inDoubt.map(ask)), [bowlerId, ids]);
  return all.filter((series) => !inDoubt.includes(series) || asked?.includes(series.saved.id));
}

// A name may have been taken since the device last saw its game. One series is read at a time, so that a long list
// does not delay the rest of the screen.
async function refreshInTurn(all: readonly Claimable[]): Promise<void> {
  for (const { outbox } of all) await outbox.refresh();
}

// Tries every claim even if one fails, and then throws the first failure.
async function claimPicked(device: Device, all: readonly Claimable[], fields: FormData): Promise<void> {
  const picked = all.filter(({ saved }) => numberIn(fields, saved.id));
  const failures: string[] = [];
  for (const series of picked)
    await claim(device, series.outbox, numberIn(fields, series.saved.id) ?? 0).catch((failure: Error) =>
      failures.push(`${titleOf(series)}: ${pickFailureInWords(failure)}`),
    );
  if (failures.length > 0) throw new Error(failures[0]);
}

function titleOf({ outbox: { state } }: Claimable): string {
  return `${namesIn(state.game)} · ${playedWords(state.game)}`;
}
