// The service worker. It caches the page's own files, so that the page opens without a network. It never caches
// the API.

const CACHE = "pinfall-page";
const SHELL = addressOf("./");
const ASSETS = addressOf("assets/");
const FILES = [SHELL, ...["icon.svg", "icon.png", "app.webmanifest"].map(addressOf)];
// On an alley's Wi-Fi a request more often hangs than fails, so the cached copy is used after this long.
const NETWORK_TIMEOUT_MS = 4000;

// These are declared here because TypeScript cannot load a worker's types together with the DOM's.
declare function skipWaiting(): Promise<void>;
interface WorkerEvent extends Event {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

addEventListener("install", (event) => {
  (event as WorkerEvent).waitUntil(Promise.all(FILES.map((file) => renew(file))).then(() => skipWaiting()));
});

addEventListener("fetch", (event) => {
  const { request } = event as WorkerEvent;
  const file = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET") return;
  if (FILES.includes(file)) (event as WorkerEvent).respondWith(networkOrCache(file));
  if (file.startsWith(ASSETS)) (event as WorkerEvent).respondWith(asset(file));
});

async function networkOrCache(file: string): Promise<Response> {
  const cached = await caches.match(file, { cacheName: CACHE });
  return cached ? renew(file, AbortSignal.timeout(NETWORK_TIMEOUT_MS)).catch(() => cached) : fetch(file);
}

// An asset's name has a hash of its content, so a cached copy is never stale.
async function asset(file: string, signal?: AbortSignal): Promise<Response> {
  return (await caches.match(file, { cacheName: CACHE })) ?? putInCache(file, await fromPinfall(file, signal));
}

// A new index.html is cached only after every asset that it names. Otherwise, losing the signal during a deploy
// would leave a cached page that cannot start.
async function renew(file: string, signal?: AbortSignal): Promise<Response> {
  const fresh = await fromPinfall(file, signal);
  if (file !== SHELL) return putInCache(file, fresh);
  const needed = await assetsIn(fresh);
  const older = await caches.match(SHELL, { cacheName: CACHE });
  await Promise.all(needed.map((each) => asset(each, signal)));
  await putInCache(SHELL, fresh);
  if (older && String(await assetsIn(older)) !== String(needed)) await removeAllBut([...FILES, ...needed]);
  return fresh;
}

// A Wi-Fi network's sign-in page also answers 200, and must not be cached. Only Pinfall sends the
// "pinfall-page" header.
async function fromPinfall(file: string, signal?: AbortSignal): Promise<Response> {
  const fresh = await fetch(file, { signal, cache: FILES.includes(file) ? "no-cache" : "default" });
  if (!fresh.ok || !fresh.headers.has("pinfall-page")) throw new Error(`${file} did not come from Pinfall.`);
  return fresh;
}

async function putInCache(file: string, response: Response): Promise<Response> {
  await (await caches.open(CACHE)).put(file, response.clone());
  return response;
}

async function removeAllBut(files: readonly string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const cached of await cache.keys()) if (!files.includes(cached.url)) await cache.delete(cached);
}

async function assetsIn(shell: Response): Promise<string[]> {
  return ((await shell.clone().text()).match(/assets\/[^"]+/g) ?? []).map(addressOf);
}

function addressOf(file: string): string {
  return new URL(file, location.href).href;
}
