// The schemas of the pushes that more than one topic has. Each feature has the schemas of its own pushes.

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

export const SeriesPush = shape("An earlier game of a watched game's series has changed: fetch the series.", {
  type: openEnum(["series"]),
  changed: about("The id of the game that was changed or deleted.", v.string()),
});

export type StatusPush = Infer<typeof GonePush | typeof ErrorPush | typeof SeriesPush>;
