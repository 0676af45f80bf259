// Keeps the cookies that back up the device's account, desk and leagues in step with the store, and restores from them
// after the browser has deleted the store. functions/page/backup.ts describes the cookies.

import { MARKER } from "./awaited-backup.tsx";
import { keepTrying } from "./code.ts";
import type { DeviceStore, SavedAccount, SavedLeague, SavedToken, Slot } from "./store.ts";

const TIMEOUT_MS = 10_000;
const RENEW_AFTER_MS = 24 * 60 * 60 * 1000;

/** By key: "account", "alley", or a league's id. */
type Credentials = Readonly<Record<string, SavedToken>>;

interface Answer {
  readonly restored: Credentials;
  readonly leftOut: readonly string[];
}

export class CredentialBackup {
  readonly #store: DeviceStore;
  /** The keys that the cookies had no room for, and whose user has been asked to save the link. */
  readonly #leftOut: Slot<readonly string[]>;
  /** The credentials, as JSON, that this tab last sent and got an answer to. */
  #sent?: string;
  #sentAt = Date.now();
  #sending?: Promise<void>;
  #isTrying = false;

  constructor(store: DeviceStore) {
    this.#store = store;
    this.#leftOut = store.onDevice("pinfall.not-backed-up");
    // Skip the request if this device has sent one before and has never held a credential. With no `everHeld` list it is
    // sent anyway, to clear the cookies that a sign-out with no network left behind.
    if (store.everHeld.get()?.length === 0 && markedKeys().length === 0) this.#sent = "{}";
    store.subscribe(() => this.#check());
    // A desk's tab stays open for months.
    addEventListener("visibilitychange", () => {
      if (Date.now() - this.#sentAt > RENEW_AFTER_MS) this.#sent = undefined;
      this.#check();
    });
    this.#check();
  }

  /** Resolves once the store has all that the cookies have. Rejects if that needs the server and it does not answer. */
  async restore(): Promise<void> {
    const credentials = this.#credentials();
    if (markedKeys().some((key) => !credentials[key] && !this.#wasHeld(key))) await this.#send();
  }

  #check(): void {
    const isInStep = () => this.#sent === JSON.stringify(this.#noteChanges());
    if (isInStep() || this.#isTrying) return;
    this.#isTrying = true;
    keepTrying(async () => {
      // A slow answer may set a cookie that has been signed out of meanwhile, in this tab or another.
      while (!isInStep()) await this.#send();
      this.#isTrying = false;
    });
  }

  // A credential that is gone while `everHeld` still lists it was signed out of. If the browser had deleted the store,
  // the list would be gone too. Returns the credentials.
  #noteChanges(): Credentials {
    const credentials = this.#credentials();
    for (const key of markedKeys().filter((each) => this.#wasHeld(each) && !credentials[each])) {
      deleteMarker(key);
      this.#sent = undefined;
    }
    const added = Object.keys(credentials).filter((key) => !this.#wasHeld(key));
    // `persist()` shows a permission prompt in Firefox, so it is called only when a new credential is saved.
    if (added.length > 0 && this.#hold(added)) navigator.storage?.persist().catch(() => false);
    return credentials;
  }

  #wasHeld(key: string): boolean {
    return this.#store.everHeld.get()?.includes(shortKey(key)) ?? false;
  }

  // This runs inside every change to the store, which must not fail because the device's storage is full.
  #hold(keys: readonly string[]): boolean {
    try {
      this.#store.everHeld.set([...(this.#store.everHeld.get() ?? []), ...keys.map(shortKey)]);
      return true;
    } catch {
      return false;
    }
  }

  #send(): Promise<void> {
    this.#sending ??= this.#exchange().finally(() => {
      this.#sending = undefined;
    });
    return this.#sending;
  }

  async #exchange(): Promise<void> {
    const credentials = this.#credentials();
    const { restored, leftOut } = await post(credentials);
    this.#sent = JSON.stringify(credentials);
    this.#sentAt = Date.now();
    this.#hold([]);
    // A league that is saved goes to the top of the list.
    for (const [key, saved] of Object.entries(restored).toReversed())
      if (!this.#wasHeld(key) && !this.#slot(key).get()) this.#slot(key).set(saved);
    this.#askToSaveLinks(leftOut);
  }

  #askToSaveLinks(leftOut: readonly string[]): void {
    const asked = this.#leftOut.get() ?? [];
    for (const slot of leftOut.filter((key) => !asked.includes(key)).map((key) => this.#slot(key))) {
      const saved = slot.get();
      if (saved) slot.set({ ...saved, linkToSave: "due" });
    }
    this.#leftOut.set(leftOut.length > 0 ? leftOut : undefined);
  }

  #credentials(): Credentials {
    const store = this.#store;
    const saved = store.account.get();
    const account: SavedAccount | undefined = saved && { ...saved, namedAfter: undefined };
    const leagues = store.leagues().map((league): [string, SavedLeague] => [league.id, league]);
    const all = Object.entries({ account, alley: store.alley.get(), ...Object.fromEntries(leagues) });
    return Object.fromEntries(all.filter((entry): entry is [string, SavedAccount] => Boolean(entry[1]?.token)));
  }

  #slot(key: string): Slot<SavedToken> {
    return key === "account" || key === "alley" ? this.#store[key] : this.#store.league(key);
  }
}

async function post(credentials: Credentials): Promise<Answer> {
  const reply = await fetch("/backup", {
    method: "POST",
    headers: { "content-type": "application/json", "pinfall-origin": location.origin },
    body: JSON.stringify({ credentials }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (reply.ok) return reply.json();
  // A retry cannot mend these statuses: other programs on this host may have filled the Cookie header. On-demand screens
  // wait for the restore, so instead of throwing, report every credential as not backed up.
  if ([400, 413, 431].includes(reply.status)) return { restored: {}, leftOut: Object.keys(credentials) };
  throw new Error(`The backup was answered with ${reply.status}.`);
}

// A league's whole id opens its public pages, so it must not stay on a device that has forgotten the league.
function shortKey(key: string): string {
  return key.slice(0, 8);
}

function markedKeys(): string[] {
  const markers = document.cookie.split("; ").filter((cookie) => cookie.startsWith(MARKER));
  return markers.map((cookie) => cookie.slice(MARKER.length, cookie.indexOf("=")));
}

function deleteMarker(key: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: `cookieStore` is missing on plain HTTP and in Safari before 18.4.
  document.cookie = `${MARKER}${key}=; Path=/; Max-Age=0`;
}
