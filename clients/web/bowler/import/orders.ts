// The messages between the import screen and its Web Worker. All are plain data, and every reply is small.

import type { AlleyTicket, PinfallError } from "../../../client/index.ts";
import type { Choices, ImportProgress } from "../../../files/games/import.ts";
import type { ColumnsInDoubt } from "../../../files/messages.ts";
import type { Question, Summary } from "./summary.ts";

/** Everything that the user has said about the file. */
export interface Answers extends Choices {
  readonly addRegulars?: boolean;
  readonly skipSimilar?: boolean;
}

/** A worker cannot read the device's storage, so each order brings the tokens that it needs. */
export interface Credentials {
  readonly account?: string;
  readonly alley?: AlleyTicket;
  readonly creatorToken?: string;
}

export interface PreviewOrder {
  readonly kind: "preview";
  readonly file: File;
  readonly answers: Answers;
  /** The account's name, which is looked for among the file's players. */
  readonly ownName?: string;
  readonly credentials: Credentials;
}

/** Stores what the last preview showed. */
export interface StoreOrder {
  readonly kind: "store";
  readonly removeMissing: boolean;
  readonly credentials: Credentials;
}

export type Order = PreviewOrder | StoreOrder | { readonly kind: "stop" };

export type Progress = Omit<ImportProgress, "stored">;

export interface FailureReply extends Partial<Pick<PinfallError, "code" | "status" | "errors">> {
  readonly kind: "failure";
  readonly message: string;
  /** How the columns were taken, if the file has faults. A wrong meaning may be their cause. */
  readonly columns?: ColumnsInDoubt;
}

export type PreviewReply =
  | { readonly kind: "preview"; readonly summary: Summary }
  | { readonly kind: "question"; readonly question: Question };

/** Every reply but "progress" ends its order. */
export type Reply =
  | PreviewReply
  | FailureReply
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "stored" | "stopped" };
