// Measures the bytes sent for a finished game, and for the page's first and second loads.

import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { PAGE_FILES } from "../functions/page/contract.ts";
import { type Figures, newGame, type Rig } from "./rig.ts";

// What browsers send as Accept-Encoding.
const OVER_HTTPS = "gzip, deflate, br, zstd";
const OVER_HTTP = "gzip, deflate";

// The lines differ, because five identical lines would compress far better than real ones.
const LINES = [
  "X 7/ 9- X -8 8/ -6 X X X81",
  "81 9/ 72 X 63 7/ 54 9- 8/ 7/9",
  "9/ X X S81 7/ X 9/ 62 X 9/X",
  "53 -7 8/ 61 F9 44 X 35 9- 72",
  "X X 9/ 8- X 6/ X X 71 X9/",
];

interface Fetched {
  readonly head: number;
  readonly body: number;
  readonly isImmutable: boolean;
}

export async function wire(rig: Rig): Promise<Figures> {
  const { url } = rig.service;
  const game = `${url}/v1/games/${await finishedGame(rig)}`;
  const [plain, gzipped] = [await fetched(game, "identity"), await fetched(game, OVER_HTTPS)];
  const { first, second } = await addressesOfLoads(url);
  const files = await allFetched(first, OVER_HTTPS);
  return {
    "A finished game of five": `${gzipped.body} bytes gzipped, ${plain.body} plain; ${gzipped.head} more of headers`,
    "The page's first load": summary(files),
    "Of that, cached for good": summary(files.filter(({ isImmutable: isCachedForGood }) => isCachedForGood)),
    "First load without Brotli": summary(await allFetched(first, OVER_HTTP)),
    "The page's second load": summary(await allFetched(second, OVER_HTTPS)),
    "Second load without Brotli": summary(await allFetched(second, OVER_HTTP)),
  };
}

async function finishedGame({ client }: Rig): Promise<string> {
  const { players } = await newGame(client, LINES.length);
  const game = await client.createGame({
    players: players.map(({ name }, index) => ({ name, notation: LINES[index] })),
  });
  if (game.status !== "finished") throw new Error("The game is not finished.");
  return game.id;
}

/**
 * The first load is the HTML page, the assets that it links to, and every other file with a fixed name, although a
 * browser asks for only some of those. The second is the assets that the page fetches once it is drawn.
 */
export async function addressesOfLoads(url: string): Promise<{ first: string[]; second: string[] }> {
  const shell = await (await fetch(url)).text();
  const assets = (pattern: RegExp): string[] =>
    [...shell.matchAll(pattern)].map(([, path]) => `${url}/${path}`);
  return {
    first: [...PAGE_FILES.map(({ path }) => url + path), ...assets(/(?:href|src)="(assets\/[^"]+)/g)],
    second: assets(/content="(assets\/[^"]+)/g),
  };
}

function allFetched(urls: readonly string[], accepts: string): Promise<Fetched[]> {
  return Promise.all(urls.map((url) => fetched(url, accepts)));
}

// Uses node:http, because `fetch` would decompress the body.
async function fetched(url: string, accepts: string): Promise<Fetched> {
  const request = get(url, { agent: false, headers: { "accept-encoding": accepts } });
  const [response] = (await once(request, "response")) as [IncomingMessage];
  if (response.statusCode !== 200) throw new Error(`${url} was answered with ${response.statusCode}.`);
  const { socket, headers } = response;
  const body = (await buffer(response)).length;
  return {
    head: socket.bytesRead - body,
    body,
    isImmutable: /immutable/.test(headers["cache-control"] ?? ""),
  };
}

function summary(files: readonly Fetched[]): string {
  const kilobytes = (part: "head" | "body"): string =>
    (files.reduce((sum, file) => sum + file[part], 0) / 1000).toFixed(1);
  return `${kilobytes("body")} KB in ${files.length} files; ${kilobytes("head")} more of headers`;
}
