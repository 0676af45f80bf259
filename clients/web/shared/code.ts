// Fetches the code and styles that are not in the first load, in a way that can be tried again after a failure.
//
// A browser may remember a failed `import()` until the page is reloaded, and likewise a failure of any chunk that the
// module imports. So every file is first fetched into the browser's cache, and imported only once all have arrived.

/** The address of the built styles/on-demand.css. The build defines it. */
declare const ON_DEMAND_STYLES: string;

// On an alley's Wi-Fi a request more often hangs than fails.
const TIMEOUT_MS = 20_000;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 30_000;

export interface CodeFailure {
  /**
   * "new-deploy": a deploy has removed this page's assets. "failed-import": the files arrived and the import still
   * failed, which the browser may remember. Only a reload is sure to mend these two.
   */
  readonly reason?: "no-network" | "new-deploy" | "failed-import";
}

export class CodeLoader {
  readonly #started = new Map<string, Promise<unknown>>();
  /** Its stylesheet, its script, and the chunk that the script imports. */
  readonly #secondLoad = [...document.querySelectorAll<HTMLMetaElement>("meta[name=second-load]")].map(
    ({ content }) => content,
  );

  /** The second load is the code that must work with no signal, but is not needed to enter the first ball. */
  isSecondLoad(address: string): boolean {
    return this.#secondLoad.includes(address);
  }

  /** Returns a module once its styles are in the page. Rejects with a `CodeFailure`, and can then be called again. */
  async import(script: string): Promise<unknown> {
    const [secondStyles = ""] = this.#secondLoad;
    const styles = this.isSecondLoad(script) ? [secondStyles] : [secondStyles, ON_DEMAND_STYLES];
    const fetches = [
      this.#fetchWithChunks(script),
      ...[...this.#secondLoad, ...styles].map((address) => this.#fetch(address)),
    ];
    await Promise.all(fetches).catch(async (cause) =>
      fail((await hasNewDeploy()) ? "new-deploy" : "no-network", cause),
    );
    // One after the other, because their order in the page decides which rule wins.
    for (const address of styles) await this.#once(`link ${address}`, () => linkStyles(address));
    return import(new URL(script, document.baseURI).href).catch((cause) => fail("failed-import", cause));
  }

  // In esbuild's output a script imports all of its chunks directly, even indirect ones, so scanning the script finds them all.
  async #fetchWithChunks(script: string): Promise<void> {
    const chunks = (await this.#fetch(script)).match(/(?<="\.\/)chunk-[^"]+/g) ?? [];
    const missing = chunks.filter((chunk) => !import.meta.url.endsWith(chunk));
    await Promise.all(missing.map((chunk) => this.#fetch(`assets/${chunk}`)));
  }

  #fetch(address: string): Promise<string> {
    return this.#once(address, async () => {
      const reply = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      // A Wi-Fi network's sign-in page also answers 200. Only Pinfall sends this header.
      return reply.headers.has("pinfall-page") ? reply.text() : fail("no-network");
    });
  }

  #once<Value>(key: string, work: () => Promise<Value>): Promise<Value> {
    const started = this.#started.get(key) ?? work();
    this.#started.set(key, started);
    started.catch(() => this.#started.delete(key));
    return started as Promise<Value>;
  }
}

/**
 * Runs `work` until it succeeds: at once, whenever the browser says that it is online or the page is shown again, and
 * after growing pauses, as a weak signal comes back with no event. Returns a function that stops.
 */
export function keepTrying(
  work: () => Promise<unknown>,
  onFailure?: (failure: CodeFailure) => void,
): () => void {
  const stopped = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let pause = FIRST_RETRY_MS;
  const stop = () => stopped.abort();
  const tryLater = (failure: CodeFailure) => {
    if (stopped.signal.aborted) return;
    onFailure?.(failure);
    clearTimeout(timer);
    timer = setTimeout(attempt, pause);
    pause = Math.min(2 * pause, LONGEST_RETRY_MS);
  };
  const attempt = () => stopped.signal.aborted || work().then(stop, tryLater);
  for (const event of ["online", "visibilitychange"])
    addEventListener(event, attempt, { signal: stopped.signal });
  attempt();
  return stop;
}

function fail(reason: CodeFailure["reason"], cause?: unknown): never {
  throw Object.assign(new Error("A part of the page could not be loaded.", { cause }), { reason });
}

function linkStyles(href: string): Promise<unknown> {
  return new Promise((onload, reject) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload });
    link.onerror = (failure) => {
      link.remove();
      reject(failure);
    };
    document.head.append(link);
  });
}

// A deploy shows in index.html no longer naming this script.
async function hasNewDeploy(): Promise<boolean> {
  try {
    const shell = await fetch("./", { cache: "no-cache", signal: AbortSignal.timeout(TIMEOUT_MS) });
    const script = new URL(import.meta.url).pathname.slice(1);
    return shell.headers.has("pinfall-page") && !(await shell.text()).includes(script);
  } catch {
    return false;
  }
}
