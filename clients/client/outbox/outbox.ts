// The outbox: what a party does shows at once, is saved, and reaches the server in order and exactly once.

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import type { Correction } from "../../../domain/bowling/correction.ts";
import type { Frame } from "../../../domain/bowling/frame.ts";
import type { BallPlace, PlayerChanges } from "../../../domain/bowling/game.ts";
import type { NewPlayer } from "../../../domain/bowling/setup.ts";
import type { Held, Ticket } from "../calls.ts";
import type { PinfallClient } from "../client.ts";
import { PinfallError } from "../errors.ts";
import { uniqueKey } from "../keys.ts";
import type { Account, Game, NewGame, NewMyGame, Tokens } from "../types.ts";
import { type Choice, withChoice, withoutUnsendable, withStandIn } from "./choices.ts";
import type { Dispute } from "./conflict.ts";
import { creationOf, withoutOwner } from "./creation.ts";
import * as entering from "./entering.ts";
import { heardOf, withoutTokens } from "./exchange.ts";
import { newQueue, type Queue, storedIds } from "./queue.ts";
import { settled } from "./rebase.ts";
import { Sender, unlessUnanswered } from "./sender.ts";
import { changeQueue, loadQueue, localIds, type OutboxStorage, removeQueue } from "./store.ts";
import { type OutboxSummary, summaryOf } from "./summary.ts";
import { type Undoable, type Undoing, undoing } from "./undo.ts";

export interface OutboxState extends OutboxSummary {
  /** Its `token` is empty until it is known. */
  readonly game: Held<Game>;
  /** Those of a game that this outbox created, once it is stored. They open the whole series. */
  readonly tokens?: Tokens;
  /** The last try to send failed, and another is due. */
  readonly offline: boolean;
  /** What the last `undo` cancelled, until the next action. */
  readonly undone?: Undoable;
}

/** It holds one series. Each action resolves once it is saved, and throws if the rules or the storage refuse it. */
export class Outbox {
  /** The local id, which reopens it. */
  readonly id: string;
  readonly #client: PinfallClient;
  readonly #storage: OutboxStorage;
  readonly #sender: Sender;
  readonly #listeners = new Set<(state: OutboxState) => void>();
  #queue: Queue;
  #undoing?: Undoing;
  #state: OutboxState;

  private constructor(client: PinfallClient, storage: OutboxStorage, queue: Queue, token?: string) {
    this.id = queue.id;
    this.#client = client;
    this.#storage = storage;
    this.#queue = queue;
    this.#sender = new Sender(
      client,
      (change) => this.#save(change),
      () => this.#show(),
    );
    this.#sender.token = token;
    this.#state = this.#stateNow();
  }

  /**
   * Starts a game without the network. It is stored, and its tokens come, when the server can be reached.
   * With an `account`, it is that account's game, and is never sent with another's credential.
   */
  static async create(
    client: PinfallClient,
    storage: OutboxStorage,
    newGame: NewGame | NewMyGame,
    account?: Account,
  ): Promise<Outbox> {
    const queue = entering.created(`local-${uniqueKey()}`, creationOf(newGame, account, client.secretKey()));
    const outbox = new Outbox(client, storage, queue);
    await outbox.#act((saved) => saved);
    return outbox;
  }

  /** Takes a game, the id of any game of its series, or a local id. It needs the network only for a game it has never seen. */
  static async open(
    client: PinfallClient,
    storage: OutboxStorage,
    game: Held<Game> | Ticket | { readonly id: string; readonly token?: string },
  ): Promise<Outbox> {
    const given = "players" in game ? game : undefined;
    const queue = (await loadQueue(storage, game.id)) ?? queueFor(given ?? (await client.getGame(game.id)));
    const outbox = new Outbox(client, storage, queue, game.token);
    await outbox.#act((saved) => (given ? heardOf(saved, given) : saved));
    return outbox;
  }

  /** Newest first. One that is damaged is left out, and `peek` says so. */
  static async list(storage: OutboxStorage): Promise<OutboxSummary[]> {
    const peeks = (await localIds(storage)).map((id) => Outbox.peek(storage, id).catch(() => undefined));
    return (await Promise.all(peeks)).flatMap((summary) => summary ?? []);
  }

  /** Looks at a saved outbox, and sends nothing. */
  static async peek(storage: OutboxStorage, id: string): Promise<OutboxSummary | undefined> {
    const queue = await loadQueue(storage, id);
    return queue && summaryOf(queue);
  }

  /** Forgets a saved outbox, with whatever waits in it. Close it first. */
  static remove(storage: OutboxStorage, id: string): Promise<void> {
    return removeQueue(storage, id);
  }

  /** The same object until something in it changes. */
  get state(): OutboxState {
    return this.#state;
  }

  /** Gives a function that stops the calls. */
  subscribe(listener: (state: OutboxState) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  bowl(...bowls: readonly Bowl[]): Promise<void> {
    return this.#act((queue) => entering.withBowls(queue, bowls));
  }

  /** Needs the network: only the server draws a ball, as only then is it kept out of averages. */
  async simulate(place: Partial<BallPlace> = {}): Promise<void> {
    const { game, waiting } = await this.flush();
    if (waiting > 0)
      throw new PinfallError("network", "A ball can be simulated only once everything before it is sent.");
    const after = await this.#client.bowl(game, { ...place, simulate: true });
    await this.update(after);
    const { last } = after;
    if (last) await this.#act((queue) => entering.withStoredBall(queue, after.series.number, last));
  }

  /** With the frame as it `was` when the user began, a ball that someone has entered since is never overwritten unasked. */
  correct(place: entering.SeriesFramePlace, correction: Correction, was?: Frame): Promise<void> {
    return this.#act((queue) => entering.withCorrection(queue, place, correction, was));
  }

  addPlayer(player: NewPlayer): Promise<void> {
    return this.#act((queue) => entering.withLatecomer(queue, player));
  }

  /** `game` is the number of an earlier game of the series. */
  changePlayer(number: number, changes: PlayerChanges, game?: number): Promise<void> {
    return this.#act((queue) => entering.withPlayerChange(queue, number, changes, game));
  }

  /** Withdraws everyone who has not finished. */
  end(): Promise<void> {
    return this.#act(entering.withEnd);
  }

  /** Starts the same people's next game. It cannot be undone. */
  next(): Promise<void> {
    return this.#act((queue) => entering.withNext(queue, new Date().toISOString()));
  }

  /** Cancels `state.undoable`, and says whether there was anything. It throws, once, if someone has built on that. */
  async undo(): Promise<boolean> {
    let outcome: Undoing = { queue: this.#queue };
    await this.#act((saved) => {
      outcome = undoing(saved);
      return outcome.queue;
    });
    this.#undoing = outcome;
    this.#show();
    if (!outcome.overtaken) return Boolean(outcome.undone);
    const detail = `The game has moved on, so ${outcome.overtaken.words} cannot be undone. Undo again to take back the game's last ball.`;
    throw new PinfallError("nothing-to-undo", detail);
  }

  /** Settles one frame of a conflict. The later balls are kept. */
  choose(dispute: Dispute, choice: Choice): Promise<void> {
    return this.#act((queue) => withChoice(queue, dispute, choice));
  }

  /** Gives `player`, one of the dispute's `standIns`, every ball of that game that waits for the person in dispute. */
  handOver(dispute: Dispute, player: number): Promise<void> {
    return this.#act((queue) => withStandIn(queue, dispute, player));
  }

  /** Drops what cannot be sent: what was refused, or else what is disputed or held back. */
  discard(): Promise<void> {
    return this.#act(withoutUnsendable);
  }

  /** Sends again what was refused, with `token` from now on if one is given. */
  retry(token?: string): Promise<void> {
    this.#sender.token = token ?? this.#sender.token;
    return this.#act((queue) => ({ ...queue, refusal: undefined }));
  }

  /** Sends a game whose account was refused, such as a deleted one, as nobody's. */
  disown(): Promise<void> {
    return this.#act(withoutOwner);
  }

  /** Tells the outbox of a game that came another way, such as a push. If that game has a successor, it follows. */
  async update(game: Game): Promise<void> {
    const before = this.#state;
    await this.#save((queue) => heardOf(queue, game));
    if (this.#state !== before) this.#sender.flushSoon();
  }

  /** Reads every game of the series again, if there is a network. */
  async refresh(): Promise<void> {
    await Promise.all(storedIds(this.#queue).map((id) => this.#sender.read(id).catch(unlessUnanswered)));
    this.#sender.flushSoon();
  }

  /** Takes in what another tab has saved. */
  async reload(): Promise<void> {
    await this.#save((queue) => queue);
  }

  /** Tries to send now. Resolves when everything is sent, the network has failed, or there is a conflict. */
  async flush(): Promise<OutboxState> {
    await this.#sender.flush();
    return this.#state;
  }

  /** Stops sending. What is waiting stays in storage for the next `open`. */
  close(): Promise<void> {
    return this.#sender.close();
  }

  async #act(change: (queue: Queue) => Queue): Promise<void> {
    await this.#save(change);
    this.#sender.flushSoon();
  }

  async #save(change: (queue: Queue) => Queue): Promise<Queue> {
    const queue = await changeQueue(this.#storage, this.#queue, (saved) => settled(change(saved)));
    this.#queue = queue;
    this.#show();
    return queue;
  }

  // Listeners are called apart from the saving, so that one that throws cannot make a saved ball look lost.
  #show(): void {
    const state = this.#stateNow();
    if (JSON.stringify(state) === JSON.stringify(this.#state)) return;
    this.#state = state;
    for (const listener of this.#listeners) Promise.resolve().then(() => listener(this.#state));
  }

  #stateNow(): OutboxState {
    const queue = this.#queue;
    const summary = summaryOf(queue);
    return {
      ...summary,
      game: { ...summary.game, token: this.#sender.tokenFor(queue) },
      tokens: this.#sender.tokensFor(queue),
      offline: summary.waiting > 0 && this.#sender.failing,
      undone: this.#undoing?.queue.serial === queue.serial ? this.#undoing.undone : undefined,
    };
  }
}

function queueFor(game: Game): Queue {
  return newQueue(game.id, { number: game.series.number, confirmed: withoutTokens(game) });
}
