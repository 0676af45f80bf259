// Everything that the page saves on a device, behind one store that components subscribe to.

import type { StaffRole } from "../../../domain/alley/staff.ts";
import { type Account, AS_ME } from "../../client/index.ts";

/** The right to score a game, as a scoring link or an invitation code gives it. */
export interface Pass {
  readonly scorerToken: string;
  /** Set if the token scores for one player only: that player's seat in the series. */
  readonly seat?: number;
}

/** How this device gets into a series. The games and scores themselves are in the series' outbox. */
export interface SavedGame extends Partial<Pass> {
  /** The local id of the series' outbox. */
  readonly id: string;
  /** This device created the game. It has no tokens until the server has stored it. */
  readonly startedHere?: true;
  /** The series was started here as a simulation, so the pad has a key for a random ball. */
  readonly simulation?: true;
  /** The game's owner token. */
  readonly token?: string;
  /** A second pass, which replaces `scorerToken` if the server refuses that. */
  readonly spare?: Pass;
  /** Set if the device scores with its account's token: the account's `bowlerId`. */
  readonly account?: string;
  /** Set if the device scores with a saved league's token: the league's id. */
  readonly league?: string;
  /** The seat of the player whose games count for this device's account. */
  readonly me?: number;
  /** The seat that was `me` until the host or the desk freed that player, or the account gave them up. */
  readonly freed?: number;
  /** The `bowlerId` of an account that removed this series or declined to add it, and is not offered it again. */
  readonly declinedBy?: string;
  /**
   * The invitation code that gave a one-player pass. Picking another player, or making this one's games count for
   * an account, takes a code, and such a pass cannot make a new one.
   */
  readonly code?: string;
}

/** The saved token of an account, an alley or a league. */
export interface SavedToken {
  readonly token: string;
  /** A replacement for `token` that got no answer, so the server may have either of the two. */
  readonly nextToken?: string;
  /** Set from when this device made or replaced the token until its link is saved: "due" until the user puts that off. */
  readonly linkToSave?: "due" | "put-off";
}

export interface SavedAccount extends Account, SavedToken {
  /** Set if picking a player made the account: the id of that game, and the name that the account took from it. */
  readonly namedAfter?: { readonly game: string; readonly name: string };
}

export interface SavedAlley extends SavedToken {
  readonly id: string;
  /** Set, with `name`, if the token is a member of staff's. Without them, it is the owner's. */
  readonly role?: StaffRole;
  readonly name?: string;
}

export interface SavedLeague extends SavedToken {
  readonly id: string;
  /** The league's name when it was last opened, for the list on the home screen. */
  readonly name: string;
}

/** One saved value. */
export interface Slot<Value> {
  /** Returns undefined if the value is missing or damaged. */
  get(): Value | undefined;
  /** Removes the value if given undefined. Throws if the device's storage is full. */
  set(value: Value | undefined): void;
}

export type KeyValueStorage = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** Keeps no copy in memory: every read goes to the browser's storage, so it sees what another tab has written. */
export class DeviceStore {
  /** For the outboxes, which have their own keys and formats. Everything else goes through a slot. */
  readonly local: KeyValueStorage;
  readonly #session: KeyValueStorage;
  readonly #listeners = new Set<() => void>();
  /** Counts the changes, so that a component can tell that it missed one before it subscribed. */
  changes = 0;

  readonly account: Slot<SavedAccount>;
  /** The alley whose front desk is open on this device. */
  readonly alley: Slot<SavedAlley>;
  /** The operator's secret, on a deployment that needs one to create anything. */
  readonly secret: Slot<string>;
  /** The token from an account's link, kept until the account screen has loaded, which may take a reload. */
  readonly offeredAccount: Slot<string>;
  /** A short key for every credential ever saved here, by which the backup tells a sign-out from a deleted store. */
  readonly everHeld: Slot<readonly string[]>;
  readonly #games: Slot<SavedGame[]>;
  readonly #leagues: Slot<SavedLeague[]>;

  constructor(local: KeyValueStorage, session: KeyValueStorage) {
    this.local = local;
    this.#session = session;
    this.account = this.onDevice("pinfall.account");
    this.alley = this.onDevice("pinfall.alley");
    this.secret = this.#text(session, "pinfall.secret");
    this.offeredAccount = this.#text(session, "pinfall.offered-account");
    this.everHeld = this.onDevice("pinfall.ever-held");
    this.#games = this.onDevice("pinfall.games");
    this.#leagues = this.onDevice("pinfall.leagues");
  }

  /** A JSON value that outlasts the tab. */
  onDevice<Value>(key: string): Slot<Value> {
    return asJson(this.#text(this.local, key));
  }

  /** A JSON value that outlasts a reload, and is forgotten when the tab closes. */
  inTab<Value>(key: string): Slot<Value> {
    return asJson(this.#text(this.#session, key));
  }

  /** The token from a secretary's link, kept until the league's screen has loaded and tried it. */
  offeredLeague(id: string): Slot<string> {
    return this.#text(this.#session, `pinfall.offered-league.${id}`);
  }

  /** Newest first. */
  games(): SavedGame[] {
    return listIn(this.#games);
  }

  game(id: string): SavedGame | undefined {
    return this.games().find((game) => game.id === id);
  }

  /** Merges the fields of `game` into whatever is saved under its id. */
  saveGame(game: SavedGame): void {
    const games = this.games();
    const at = games.findIndex(({ id }) => id === game.id);
    this.#games.set(at < 0 ? [game, ...games] : games.with(at, { ...games[at], ...game }));
  }

  forgetGame(id: string): void {
    this.#games.set(this.games().filter((game) => game.id !== id));
  }

  /**
   * The token to score a saved game with. An alley's, a league's or an account's token is looked up each time and
   * never copied into the game, because its owner can replace it.
   */
  tokenFor(saved: SavedGame): string | undefined {
    if (isFromDesk(saved)) return this.alley.get()?.token;
    const own = saved.token ?? saved.scorerToken ?? (saved.account && AS_ME);
    return own ?? this.league(saved.league ?? "").get()?.token;
  }

  /**
   * The leagues whose own token is saved here. Leagues that a front desk runs with the alley's token are not
   * saved: the desk gets their list from the server.
   */
  leagues(): SavedLeague[] {
    return listIn(this.#leagues);
  }

  league(id: string): Slot<SavedLeague> {
    const others = () => this.leagues().filter((league) => league.id !== id);
    return {
      get: () => this.leagues().find((league) => league.id === id),
      set: (league) => this.#leagues.set(league ? [league, ...others()] : others()),
    };
  }

  /** Calls `listener` after every change. Returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Reports a change that did not come through a slot: one made by an outbox, or by another tab. */
  notify(): void {
    this.changes++;
    for (const listener of this.#listeners) listener();
  }

  #text(storage: KeyValueStorage, key: string): Slot<string> {
    const get = () => storage.getItem(key) ?? undefined;
    const set = (text: string | undefined) => {
      if (text === get()) return;
      if (text === undefined) storage.removeItem(key);
      else storage.setItem(key, text);
      this.notify();
    };
    return { get, set };
  }
}

/** True if this device or its account created the game. */
export function isOwner({ token, scorerToken, account, seat }: SavedGame): boolean {
  return Boolean(token || (account && !scorerToken && !seat));
}

/** True if the front desk opened the game, which is then scored with the alley's token. */
export function isFromDesk({ token, scorerToken, startedHere, account, league }: SavedGame): boolean {
  return !(token || scorerToken || startedHere || account || league);
}

function asJson<Value>(text: Slot<string>): Slot<Value> {
  const get = () => {
    try {
      return JSON.parse(text.get() ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  };
  return { get, set: (value) => text.set(JSON.stringify(value)) };
}

function listIn<Item>(slot: Slot<Item[]>): Item[] {
  const items = slot.get();
  return Array.isArray(items) ? items : [];
}

/** Switches to a replacement that the server is known to have. Does nothing if the user has signed out meanwhile. */
export function adoptNextToken<Saved extends SavedToken>(owner: Slot<Saved>, nextToken: string): void {
  const saved = owner.get();
  if (saved?.nextToken === nextToken)
    owner.set({ ...saved, token: nextToken, nextToken: undefined, linkToSave: "due" });
}
