// The schemas of the pushes that the watcher of any topic can get. Each feature has the schemas of its own
// pushes.

import * as v from "valibot";
import { about, type Infer, openEnum, shape } from "../http/answers.ts";

export const GonePush = shape("The game, lane or board is unknown or deleted.", {
  type: openEnum(["gone"]),
  id: v.string(),
});

export const ErrorPush = shape("A message was not understood, or its watch failed.", {
  type: openEnum(["error"]),
  code: v.optional(about("Given when the watch failed, and may be asked for again.", openEnum(["busy"]))),
  detail: v.string(),
});

export type StatusPush = Infer<typeof GonePush | typeof ErrorPush>;
