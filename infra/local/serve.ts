// Runs the local service for the command line, with its options from environment variables, until a signal
// stops it.

import { readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { signInFrom } from "../../functions/access/sign-in.ts";
import type { SignIn } from "../../functions/services.ts";
import { keyIn, type Webhook } from "../../functions/webhooks/webhook.ts";
import { NightlyBackups } from "../backup/nightly.ts";
import { type Listening, sharedAddress } from "./addresses.ts";
import { CONTENTS, forgetUrls, hasDatabase, isFolderInUse } from "./folder.ts";
import { requireFreePort } from "./listen.ts";
import { type Service, type ServiceOptions, startService } from "./service.ts";

const DEFAULT_HOST = "127.0.0.1";
const DEFAULT_PORT = 3000;
const ADDRESS_POLL_MS = 5000;

export async function serve(env: NodeJS.ProcessEnv): Promise<void> {
  const options = optionsFrom(env);
  // The service opens its database before it listens, so a start that cannot listen would leave an empty one behind.
  if (!hasDatabase(options.dataFolder)) await requireFreePort(options.port, options.host);
  const service = await startAndAnnounce(options, { say: console.log, remember: true });
  const stopped = stopSignal();
  const reporting = reportAddress(service);
  console.log(`Its data is in ${options.dynamoEndpoint ?? resolve(options.dataFolder)}.`);
  if (options.webhook) console.log(`It sends events to the webhook at ${new URL(options.webhook.url).origin}.`);
  const backups = startBackups(service, options.dataFolder, env.PINFALL_BACKUPS);
  console.log(`For its API, try: curl ${service.url}/v1/games -d '{"players":["Jennifer","Austin"]}'`);
  await stopped;
  clearInterval(reporting);
  await backups?.stop();
  await service.stop();
  console.log("Pinfall has stopped.");
}

function startBackups(
  { snapshot, dynamo }: Service,
  dataFolder: string,
  setting?: string,
): NightlyBackups | undefined {
  const backups = snapshot && new NightlyBackups({ dataFolder, snapshot, dynamo, setting });
  console.log(backups?.describe() ?? "It makes no backups of a DynamoDB server. Use pinfall backup.");
  backups?.start();
  return backups;
}

// At boot, the network often comes up after the service has. So this says it again whenever it changes.
function reportAddress(service: Service): NodeJS.Timeout {
  let said = "";
  const report = (): void => {
    const message = addressMessage(service);
    if (message !== said) console.log(message);
    said = message;
  };
  report();
  return setInterval(report, ADDRESS_POLL_MS);
}

// A browser keeps a separate sign-in for each address. So the address that links have comes first, for the desk too.
function addressMessage({ url: ownUrl, listening }: Service): string {
  const { url, advice } = sharedAddress(listening);
  if (!url)
    return `Pinfall is at ${ownUrl} on this computer. Open that in a browser.\nNo other device can open it. ${advice}`;
  const shared = `Pinfall is at ${url} for desks, phones and screens. Open that in a browser, on this computer too.`;
  return url === ownUrl ? shared : `${shared}\nPrograms on this computer can also use ${ownUrl}`;
}

/** Returns where `pinfall serve` last listened on this folder, or else where it would by default. */
export function lastListening(folder: string): Promise<Listening> {
  return readFile(join(folder, CONTENTS.address), "utf8")
    .then((saved) => JSON.parse(saved) as Listening)
    .catch(() => ({ host: DEFAULT_HOST, port: DEFAULT_PORT }));
}

export function optionsFrom(
  env: NodeJS.ProcessEnv,
): ServiceOptions & Listening & { readonly dataFolder: string } {
  const port = env.PORT?.trim() || String(DEFAULT_PORT);
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error(`PORT must be 0 to 65535, not "${port}".`);
  return {
    port: Number(port),
    host: env.HOST || DEFAULT_HOST,
    publicUrl: env.PINFALL_URL ? originOf(env.PINFALL_URL) : undefined,
    dataFolder: env.PINFALL_DATA || ".pinfall",
    dynamoEndpoint: env.AWS_ENDPOINT_URL_DYNAMODB || undefined,
    services: { signIn: signInOf(env) },
    webhook: webhookOf(env),
  };
}

// No message quotes the URL or the secret, as it may end up in a log that others read.
function webhookOf(env: NodeJS.ProcessEnv): Webhook | undefined {
  const [url, secret] = [env.PINFALL_WEBHOOK_URL?.trim(), env.PINFALL_WEBHOOK_SECRET?.trim()];
  if (!url && !secret) return undefined;
  if (!url) throw new Error("PINFALL_WEBHOOK_SECRET needs PINFALL_WEBHOOK_URL too.");
  if (!/^https?:\/\/[^/@]+(\/|$)/i.test(url) || !URL.canParse(url))
    throw new Error(
      "PINFALL_WEBHOOK_URL must start with http:// or https://, and have no user name or password.",
    );
  return {
    url,
    key: keyIn(secret ?? "", secret ? "PINFALL_WEBHOOK_SECRET" : "With a webhook, PINFALL_WEBHOOK_SECRET"),
  };
}

function signInOf({
  PINFALL_SIGN_IN_ISSUER: issuer = "",
  PINFALL_SIGN_IN_AUDIENCE: audience = "",
}: NodeJS.ProcessEnv): SignIn | undefined {
  if (!issuer.trim() !== !audience.trim())
    throw new Error("PINFALL_SIGN_IN_ISSUER and PINFALL_SIGN_IN_AUDIENCE each need the other.");
  if (issuer.trim() && !/^https?:\/\/\S+$/.test(issuer.trim()))
    throw new Error(`PINFALL_SIGN_IN_ISSUER must be a URL, not "${issuer}".`);
  return signInFrom(issuer.trim(), audience);
}

function originOf(url: string): string {
  if (/^https?:/i.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new Error(`PINFALL_URL must start with http:// or https://, not "${url}".`);
}

// The listeners are never removed, because Ctrl-C arrives twice: from the terminal and through npm. With no
// listener, the second would kill the process while it is shutting down.
function stopSignal(): Promise<void> {
  return new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop());
    // npm runs a script through a shell, and forwards a signal only to that shell, which exits without passing
    // it on. So under npm, a change of parent process also counts as a signal to stop.
    const parent = process.ppid;
    if (process.env.npm_lifecycle_event) setInterval(() => process.ppid === parent || stop(), 100).unref();
  });
}

interface Starting {
  /** If false, work that a crash left undone waits for the next start. */
  readonly recover?: boolean;
  /** If true, the folder keeps where this service listens. A command needs that to print a link. */
  readonly remember?: boolean;
  /** Called with a message for the user if a new database is made. */
  readonly say?: (message: string) => void;
}

type Joined = Pick<Service, "url" | "operatorUrl" | "stop">;

const JOIN_POLL_MS = 100;
const JOIN_POLLS = 100;

async function startAndAnnounce(
  options: ServiceOptions,
  { recover = true, remember, say }: Starting = {},
): Promise<Service> {
  const folder = options.dynamoEndpoint ? undefined : options.dataFolder;
  const isNew = folder !== undefined && !hasDatabase(folder);
  const service = await startService(options).catch((error: Error) => {
    // The next start would find this database, and not say that it is new.
    if (isNew && hasDatabase(folder) && !isFolderInUse(error)) error.message += ` ${newDatabaseNotice(folder)}`;
    throw error;
  });
  if (isNew) say?.(newDatabaseNotice(folder));
  const stop = async (): Promise<void> => {
    if (folder) await forgetUrls(folder);
    await service.stop();
  };
  try {
    if (folder) await announce(folder, service);
    if (folder && remember) await writeFile(join(folder, CONTENTS.address), JSON.stringify(service.listening));
    if (recover) await service.recover();
    return { ...service, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function newDatabaseNotice(folder: string): string {
  return `Made a new, empty database in ${resolve(folder)}. If you already have one, name its folder with --data.`;
}

async function announce(folder: string, { url, operatorUrl }: Service): Promise<void> {
  await writeFile(join(folder, CONTENTS.operatorUrl), operatorUrl, { mode: 0o600, flag: "wx" });
  await writeFile(join(folder, CONTENTS.url), url);
}

/**
 * Starts the service. If another program is already using the data folder, it returns that one's URLs instead.
 * That program has none while it is starting or stopping, so this waits a while.
 */
export async function startOrJoin(options: ServiceOptions, starting?: Starting): Promise<Joined> {
  for (let poll = 1; ; poll++) {
    try {
      return await startAndAnnounce({ ...options, isForCommand: true }, starting);
    } catch (error) {
      if (!isFolderInUse(error) || !options.dataFolder || poll === JOIN_POLLS) throw error;
      const running = await announcedIn(options.dataFolder);
      if (running) return running;
    }
    await pause(JOIN_POLL_MS);
  }
}

async function announcedIn(folder: string): Promise<Joined | undefined> {
  const read = (name: string): Promise<string> => readFile(join(folder, name), "utf8").catch(() => "");
  const [url, operatorUrl] = [await read(CONTENTS.url), await read(CONTENTS.operatorUrl)];
  return url && operatorUrl ? { url, operatorUrl, stop: () => Promise.resolve() } : undefined;
}
