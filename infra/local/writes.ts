// Intercepts each put and update that a DynamoDB client sends, and reports what is known about its result.

import type { DynamoDBClient, PutItemInput, UpdateItemInput } from "@aws-sdk/client-dynamodb";
import type { Item } from "../../functions/table/dynamo.ts";
import { type ItemKey, itemKey } from "../../functions/table/keys.ts";

export interface WriteResult {
  /** The item after the write, if the server confirmed the write. */
  readonly image?: Item;
  /**
   * True if an attempt may have gone unanswered. That attempt may have taken effect already, or may do so
   * later.
   */
  readonly inDoubt: boolean;
}

export interface Write {
  readonly key: ItemKey;
  /** The whole item, if the write is a put. */
  readonly put?: Item;
  /** Sends the write. The code that made the SDK call still gets the SDK's own result or error. */
  readonly send: () => Promise<WriteResult>;
}

/** The SDK's output, or its error. */
interface SdkResult {
  readonly Attributes?: Item;
  readonly $metadata?: { readonly attempts?: number; readonly httpStatusCode?: number };
}

/**
 * Calls `around` for each put and update. It must either call `send` or reject. Deletes are not intercepted,
 * because no consumer reads them.
 */
export function aroundWrites(dynamo: DynamoDBClient, around: (write: Write) => Promise<unknown>): void {
  dynamo.middlewareStack.add(
    (next, { commandName }) =>
      (call) => {
        if (commandName !== "PutItemCommand" && commandName !== "UpdateItemCommand") return next(call);
        const { Item: put, Key } = call.input as Partial<PutItemInput & UpdateItemInput>;
        const input = put ? call.input : { ...call.input, ReturnValues: "ALL_NEW" };
        return new Promise((resolve, reject) => {
          const send = (): Promise<WriteResult> => {
            const sent = next({ ...call, input });
            sent.then(resolve, reject);
            return sent.then(({ output }) => resultOfSuccess(output, put), resultOfFailure);
          };
          around({ key: keyOf(put ?? Key ?? {}), put, send }).catch(reject);
        });
      },
    { step: "initialize" },
  );
}

export function keyOf({ pk, sk }: Item): ItemKey {
  return itemKey(pk?.S ?? "", sk?.S ?? "");
}

function resultOfSuccess({ Attributes, $metadata }: SdkResult, put?: Item): WriteResult {
  return { image: put ?? Attributes, inDoubt: $metadata?.attempts !== 1 };
}

// A write has certainly failed only if its first attempt got a 4xx. If a retry was refused, its condition may
// have failed because the first attempt succeeded.
function resultOfFailure({ $metadata }: SdkResult): WriteResult {
  const status = $metadata?.httpStatusCode ?? 0;
  return { inDoubt: $metadata?.attempts !== 1 || status < 400 || status >= 500 };
}
