// The page's side of the Web Worker that imports a file: it starts and ends the worker, and turns its replies into
// promises.

import { PinfallError } from "../../../client/index.ts";
import type { ColumnsInDoubt } from "../../../files/messages.ts";
import type { Destination } from "./destination.ts";
import type { Answers, Credentials, FailureReply, Order, PreviewReply, Progress, Reply } from "./orders.ts";

/** The URL of the built worker.ts. The build defines it. */
declare const IMPORT_WORKER: string;

/** The worker's script did not arrive, because there is no signal or because a deploy has removed it. */
export class WorkerMissing extends Error {
  constructor() {
    super("Pinfall could not start reading, and this needs the network. Try again, or reload the page.");
  }
}

/** A failure that did not come from a request, such as a fault in the file. */
export class FileFailure extends Error {
  readonly columns?: ColumnsInDoubt;

  constructor({ message, columns }: FailureReply) {
    super(message);
    this.columns = columns;
  }
}

/** Puts the worker's script in the browser's cache, so that a tab that stays open over a deploy still has it. */
export function prefetchWorker(): void {
  fetch(IMPORT_WORKER)
    .then((response) => response.blob())
    .catch(() => undefined);
}

/** Imports one file. A new call ends any work that is under way, whose promise then never settles. */
export class Importer {
  readonly #file: File;
  readonly #destination: Destination;
  #worker?: Worker;
  #isBusy = false;

  constructor(file: File, destination: Destination) {
    this.#file = file;
    this.#destination = destination;
  }

  preview(answers: Answers): Promise<PreviewReply> {
    const { ownName } = this.#destination;
    const order = { kind: "preview", file: this.#file, answers, ownName } as const;
    return this.#run((credentials) => ({ ...order, credentials })) as Promise<PreviewReply>;
  }

  /** Stores what the last preview showed. After a stop or a failure, calling it again goes on from there. */
  async store(removeMissing: boolean, onProgress: (progress: Progress) => void): Promise<"stored" | "stopped"> {
    const { kind } = await this.#run(
      (credentials) => ({ kind: "store", removeMissing, credentials }),
      onProgress,
    );
    return kind === "stored" ? kind : "stopped";
  }

  /** Makes `store` resolve after its next night. The worker keeps the file's games, so that it can go on. */
  stop(): void {
    this.#worker?.postMessage({ kind: "stop" } satisfies Order);
  }

  end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }

  async #run(
    orderWith: (credentials: Credentials) => Order,
    onProgress?: (progress: Progress) => void,
  ): Promise<Reply> {
    // A worker that is reading hears no messages, so the only way to interrupt it is to end it.
    if (this.#isBusy) this.end();
    this.#worker ??= new Worker(IMPORT_WORKER);
    this.#isBusy = true;
    const worker = this.#worker;
    try {
      const send = async () => worker.postMessage(orderWith(await this.#destination.credentials()));
      const [reply] = await Promise.all([lastReplyOf(worker, onProgress), send()]);
      return reply;
    } catch (failure) {
      if (failure instanceof WorkerMissing) this.end();
      throw failure;
    } finally {
      if (worker === this.#worker) this.#isBusy = false;
    }
  }
}

function lastReplyOf(worker: Worker, onProgress?: (progress: Progress) => void): Promise<Reply> {
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new WorkerMissing());
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.kind === "progress") onProgress?.(data.progress);
      else if (data.kind === "failure") reject(errorOf(data));
      else resolve(data);
    };
  });
}

function errorOf(failure: FailureReply): Error {
  const { code, message, status, errors } = failure;
  return code ? new PinfallError(code, message, { status, errors }) : new FileFailure(failure);
}
