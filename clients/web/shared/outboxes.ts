// The outboxes of the games that this device scores. An outbox keeps a series on the device, and queues its
// changes until the server has them. The outboxes stay open on every screen, so unsent balls go out even when
// nobody is looking at their game.

import { seatOf } from "../../../domain/bowling/series.ts";
import { refusesToken } from "../../client/errors.ts";
import { type NewMyGame, Outbox, type OutboxState, type PinfallClient } from "../../client/index.ts";
import type { DeviceStore, Pass, SavedGame } from "./store.ts";

const REMEMBERED_GAMES = 30;

/**
 * Each outbox holds one series, and has a `SavedGame` with its tokens in the store. A method that takes an id accepts
 * the outbox's local id, or the id of any game in its series. Every change is reported to the store's subscribers.
 */
export class Outboxes {
  readonly #client: PinfallClient;
  readonly #store: DeviceStore;
  readonly #open = new Map<string, Outbox>();

  constructor(client: PinfallClient, store: DeviceStore) {
    this.#client = client;
    this.#store = store;
  }

  /** The open outbox that has the game, if there is one. */
  holding(id: string): Outbox | undefined {
    const holds = ({ state }: Outbox) => state.games.some((game) => game.id === id);
    return this.#open.get(id) ?? [...this.#open.values()].find(holds);
  }

  /** How many changes to the series the server does not have yet. */
  waitingIn(id: string): number {
    return this.holding(id)?.state.waiting ?? 0;
  }

  /** Opens every saved outbox, closes those that another tab has removed, and sends whatever is waiting. */
  async resume(): Promise<void> {
    for (const outbox of this.#open.values()) if (!this.#store.game(outbox.id)) this.#close(outbox);
    // A damaged outbox must not hold up the others. Its own screen reports the damage.
    await Promise.allSettled(
      this.#store.games().map(async ({ id }) => {
        const outbox = (await Outbox.peek(this.#store.local, id)) && (await this.open(id));
        await outbox?.reload();
        // Balls that were entered ahead wait for other phones' balls, and a game beyond the sale waits for the desk.
        // Both are pushed only to an open game's screen.
        (outbox?.state.ahead || outbox?.state.conflict?.code === "series-over"
          ? outbox.refresh()
          : outbox?.flush()
        )?.catch(() => undefined);
      }),
    );
    this.#store.notify();
  }

  /** Has every outbox that is offline try again at once. Call it when something shows that the network is back. */
  wake(): void {
    for (const outbox of this.#open.values()) outbox.wake();
  }

  /** Starts a game without the network. If the device has an account, the game belongs to that account. */
  async create(game: NewMyGame): Promise<Outbox> {
    const account = this.#store.account.get();
    const outbox = await Outbox.create(this.#client, this.#store.local, game, account);
    const number = game.players.findIndex(({ me }) => me) + 1;
    const me = number ? seatOf(1, { number }) : undefined;
    try {
      this.#store.saveGame({ id: outbox.id, startedHere: true, account: account?.bowlerId, me });
    } catch (failure) {
      await this.remove(this.#register(outbox).id);
      throw failure;
    }
    return this.#register(outbox);
  }

  /**
   * Opens and returns the game's outbox. Returns undefined if the device has no saved access to the game, and
   * none is `offered` by a link or a code. It needs the network only for a game that the device has never
   * loaded.
   */
  async open(id: string, offered?: Pass): Promise<Outbox | undefined> {
    const store = this.#store;
    const localId = (await Outbox.peek(store.local, id))?.id ?? id;
    if (offered) store.saveGame(withPass(store.game(localId) ?? { id: localId }, offered));
    const saved = store.game(localId);
    if (!saved) return undefined;
    const ticket = { id: localId, token: store.tokenFor(saved) };
    return this.#register(this.#open.get(localId) ?? (await Outbox.open(this.#client, store.local, ticket)));
  }

  /** Takes a series off this device, with its tokens and any unsent changes. */
  async remove(id: string): Promise<void> {
    const outbox = this.holding(id);
    const ids = outbox ? [outbox.id, ...outbox.state.games.map((game) => game.id)] : [id];
    for (const each of ids) this.#store.forgetGame(each);
    const erase = () => Outbox.remove(this.#store.local, outbox?.id ?? id);
    // A request may be under way, and its answer would save the outbox again. So the outbox is erased a second
    // time once that request is over.
    if (outbox) this.#close(outbox).then(erase);
    await erase();
    this.#store.notify();
  }

  /** Removes the series beyond the newest `REMEMBERED_GAMES`, except those with unsent changes. */
  async forgetOldest(): Promise<void> {
    for (const { id } of this.#store.games().slice(REMEMBERED_GAMES))
      if (await this.isAllSent(id)) await this.remove(id);
  }

  /**
   * True if the outbox has nothing to send. An outbox that cannot be read might have something, so that gives
   * false.
   */
  isAllSent(id: string): Promise<boolean> {
    return Outbox.peek(this.#store.local, id).then(
      (summary) => !summary?.waiting,
      () => false,
    );
  }

  // Two callers may open the same outbox at once. Both get the copy that was registered first.
  #register(opened: Outbox): Outbox {
    const outbox = this.#open.get(opened.id) ?? opened;
    if (outbox !== opened) opened.close();
    if (!this.#open.has(outbox.id)) this.#follow(outbox);
    this.#open.set(outbox.id, outbox);
    this.#onChange(outbox);
    return outbox;
  }

  // A new version of a game can only have come from the server, so the other outboxes need not wait to retry.
  #follow(outbox: Outbox): void {
    let { version } = outbox.state.game;
    outbox.subscribe(({ game }) => {
      if (game.version > version) this.wake();
      version = game.version;
      this.#onChange(outbox);
    });
  }

  #close(outbox: Outbox): Promise<void> {
    this.#open.delete(outbox.id);
    return outbox.close();
  }

  #onChange(outbox: Outbox): void {
    // Saving a token fails if the storage is full. The user is told of that when the next ball cannot be saved.
    this.#syncTokens(outbox).catch(() => undefined);
    this.#store.notify();
  }

  // Saves the tokens that came with a newly stored game, replaces a pass that the server refuses,
  // and gives the outbox whichever token is now the one to use.
  async #syncTokens(outbox: Outbox): Promise<void> {
    const { id, state } = outbox;
    const before = this.#store.game(id);
    if (state.tokens && before && !before.token) this.#store.saveGame({ id, ...state.tokens });
    if (isShutOut(state) && before) this.#replacePass(before, state.game.token);
    const saved = this.#store.game(id);
    const token = saved && this.#store.tokenFor(saved);
    if (token && token !== state.game.token) await outbox.retry(token);
  }

  // The spare pass is tried first, and then the account. When the host deletes their account, every pass stops, but a
  // guest's account may still score the player whom it has claimed.
  #replacePass({ id, spare, scorerToken, me, seat = me }: SavedGame, refused: string): void {
    const account = this.#store.account.get()?.bowlerId;
    if (spare) this.#store.saveGame({ id, seat: undefined, ...spare, spare: undefined });
    else if (account && me && seat === me && scorerToken === refused)
      this.#store.saveGame({ id, seat, account, scorerToken: undefined });
  }
}

/** True if the server refuses this device's token for the game. */
export function isShutOut({ conflict }: OutboxState): boolean {
  return conflict !== undefined && !conflict.creating && refusesToken(conflict);
}

/** True if every game of the series has been deleted on the server, and nothing is waiting here. */
export function isAllGone({ games, gone, waiting }: OutboxState): boolean {
  return waiting === 0 && games.every(({ id }) => gone.includes(id));
}

// Returns `saved` with the offered token added. Only the server can tell whether that token is good, so the
// device keeps both its own and the offered one: one in use and one as the spare. If one token is the start of
// the other, the shorter came from a link that was cut off, and only the longer is kept.
function withPass(saved: SavedGame, offered: Pass): SavedGame {
  const { scorerToken, seat } = saved;
  if (!scorerToken || (offered.scorerToken.startsWith(scorerToken) && offered.scorerToken !== scorerToken))
    return { ...saved, seat: undefined, ...offered };
  const isKnownOrCutOff = [scorerToken, saved.spare?.scorerToken].some((token) =>
    token?.startsWith(offered.scorerToken),
  );
  if (isKnownOrCutOff) return saved;
  // If the device's own token is for one player only, the offered token is used at once and the device's own
  // becomes the spare: the user has just asked to score the whole game, or another player.
  if (seat) return { ...saved, seat: undefined, ...offered, spare: { scorerToken, seat } };
  return { ...saved, spare: offered };
}
