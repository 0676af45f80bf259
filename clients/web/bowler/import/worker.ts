// The Web Worker that reads, plans and stores an import. Reading a large file takes seconds, which would freeze the
// page. The games stay here, and only small summaries are posted to the page.

import { PinfallClient, PinfallError } from "../../../client/index.ts";
import {
  ChoiceNeeded,
  type Choices,
  FileFaults,
  finishIfAllStored,
  type ImportPlan,
  MAX_FILE_BYTES,
  type ParsedGamesFile,
  planImport,
  readGamesFile,
  storePlan,
} from "../../../files/games/import.ts";
import type { Credentials, Order, PreviewOrder, Reply, StoreOrder } from "./orders.ts";
import { questionOf, summaryOf } from "./summary.ts";

/** The work on one file. The page sends an order only when the one before it has ended, except for "stop". */
class FileImport {
  #read?: { readonly choices: string; readonly reading: ParsedGamesFile };
  #plan?: ImportPlan;
  #isStopping = false;

  async obey(order: Order): Promise<void> {
    this.#isStopping = order.kind === "stop";
    if (order.kind === "preview") reply(await this.#preview(order).catch((error) => obstacleOf(error, order)));
    if (order.kind === "store") reply(await this.#store(order).catch(failureOf));
  }

  async #preview({ file, answers, ownName, credentials }: PreviewOrder): Promise<Reply> {
    const { player, addRegulars, skipSimilar, ...choices } = answers;
    const reading = await this.#reading(file, choices);
    const target = { alley: credentials.alley, fileName: file.name, player, addRegulars, skipSimilar };
    this.#plan = await planImport(clientOf(credentials), reading, target);
    await finishIfAllStored(clientOf(credentials), this.#plan);
    return { kind: "preview", summary: summaryOf(this.#plan, ownName) };
  }

  // Choosing a player or adding regulars changes only the plan, so the file is not read again.
  async #reading(file: File, choices: Choices): Promise<ParsedGamesFile> {
    if (this.#read?.choices !== JSON.stringify(choices)) {
      // The old games are let go first, so that a phone need not hold two copies.
      this.#read = undefined;
      this.#plan = undefined;
      this.#read = {
        choices: JSON.stringify(choices),
        reading: await readGamesFile(await bytesOf(file), choices),
      };
    }
    return this.#read.reading;
  }

  async #store({ credentials, removeMissing }: StoreOrder): Promise<Reply> {
    if (!this.#plan) throw new Error("Choose the file again.");
    // Another tab may have replaced the alley's token since the preview.
    const plan = { ...this.#plan, target: { ...this.#plan.target, alley: credentials.alley } };
    for await (const { stored, ...progress } of storePlan(clientOf(credentials), plan, { removeMissing })) {
      reply({ kind: "progress", progress });
      if (this.#isStopping && progress.done < progress.total) return { kind: "stopped" };
    }
    return { kind: "stored" };
  }
}

function reply(message: Reply): void {
  postMessage(message);
}

// It makes fewer attempts than the default, because a person is waiting for each answer.
function clientOf({ account, creatorToken }: Credentials): PinfallClient {
  return new PinfallClient({ url: location.origin, attempts: 3, account, creatorToken });
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MB.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error("The file has changed or moved since you chose it. Choose it again.");
  });
  return new Uint8Array(buffer);
}

function obstacleOf(error: Error, { ownName }: PreviewOrder): Reply {
  return error instanceof ChoiceNeeded
    ? { kind: "question", question: questionOf(error, ownName) }
    : failureOf(error);
}

// An error loses its class and its own fields when it is posted, so they are sent as plain data.
function failureOf(error: Error): Reply {
  // A failed request comes wrapped in advice for a terminal, where there is no "Go on" to tap.
  const request = [error, error.cause].find((each) => each instanceof PinfallError);
  if (request) {
    const { message, code, status, errors } = request;
    return { kind: "failure", message, code, status, errors };
  }
  const columns = error instanceof FileFaults ? error.columns : undefined;
  return { kind: "failure", message: error.message, columns };
}

const work = new FileImport();
addEventListener("message", ({ data }: MessageEvent<Order>) => work.obey(data));
