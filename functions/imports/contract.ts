// The routes of imports, and the schemas of their requests.

import * as v from "valibot";
import { MAX_GAMES } from "../../domain/bowling/series.ts";
import { MAX_NIGHT_PLAYERS } from "../../domain/import/night.ts";
import { MAX_PLAYERS } from "../../domain/names.ts";
import { GAME_FIELDS, NewPlayer } from "../games/requests.ts";
import type { Infer } from "../http/answers.ts";
import {
  BY_ID,
  DAY_FIELD,
  FLAG,
  fields,
  ID,
  listOf,
  optional,
  PAGE_QUERY,
  PATH_ID,
  TEXT,
  TEXT_VALUES,
  wholeNumber,
} from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./answers.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

const MAX_NAME_LENGTH = 255;
const MAX_MARK_LENGTH = 64;
const MAX_EARLIER_ROWS = 1000;
const MAX_REGULARS = 1000;
const GAME_COUNT = wholeNumber(0, 100_000_000);

const DIGEST = v.pipe(TEXT, v.regex(/^[\da-f]{32}$/, "Must be 32 hexadecimal digits, in lower case."));
const MARK = v.pipe(TEXT, v.maxLength(MAX_MARK_LENGTH, `Must have ${MAX_MARK_LENGTH} characters at most.`));

const FILE_NAME = v.pipe(
  TEXT,
  v.trim(),
  v.check(
    (name) => name.length > 0 && name.length <= MAX_NAME_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(name),
    `Must have 1 to ${MAX_NAME_LENGTH} characters, and no control characters.`,
  ),
);

export const UndatedRows = fields({
  count: v.pipe(GAME_COUNT, v.description("How many of the file's games have no date.")),
  digest: v.pipe(DIGEST, v.description("A hash of those games, in the file's order.")),
});

export const NewImportRegular = fields({
  id: ID,
  source: v.pipe(DIGEST, v.description("A hash of their name in the file, or of their id in an export.")),
  added: optional(FLAG, "They were added for this import."),
});

export const NewImport = v.pipe(
  fields({
    name: v.pipe(FILE_NAME, v.description("The file's name, without its folder.")),
    sheet: optional(FILE_NAME, "The sheet's name, if the file is a workbook."),
    games: optional(GAME_COUNT, "How many games it is going to store."),
    from: optional(DAY_FIELD, "The first day for which it may store a night."),
    to: optional(DAY_FIELD, "The last such day."),
    rows: v.optional(UndatedRows),
    earlierRows: optional(
      listOf(DIGEST, 0, MAX_EARLIER_ROWS),
      "The digests of earlier files' rows that it may remove.",
    ),
    regulars: optional(
      listOf(NewImportRegular, 0, MAX_REGULARS),
      "The regulars whom it took the file's bowlers for.",
    ),
  }),
  v.check(
    ({ from = "", to = "" }) => !from === !to && from <= to,
    "Give both from and to, in order, or neither.",
  ),
);

export const ImportEnd = fields({ games: optional(GAME_COUNT, "How many games it has stored.") });

export const ImportUndo = fields({});

export const NightPlayer = fields({
  ...NewPlayer.entries,
  bowlerId: optional(ID, "The account itself, or one of the alley's regulars. They get this player's result."),
  was: optional(wholeNumber(1, MAX_PLAYERS), "Their number in the game before, if this game follows it."),
  person: optional(
    wholeNumber(1, MAX_NIGHT_PLAYERS),
    "For somebody who misses a game and comes back: any number, the same in each of their games of the series.",
  ),
  withdrawn: v.optional(FLAG),
  ended: optional(FLAG, "It was the game's end that withdrew them."),
});

export const NightDispute = fields({ counted: FLAG });

export const NightGame = fields({
  ...GAME_FIELDS,
  players: listOf(NightPlayer, 1, MAX_PLAYERS),
  follows: optional(FLAG, "It is a later game of the same series as the game before it."),
  number: optional(wholeNumber(1, MAX_GAMES), "Its number in its series. The default is the next."),
  tags: optional(TEXT_VALUES, "An account's tags."),
  dispute: v.optional(NightDispute),
  fingerprint: optional(
    MARK,
    "A hash of the game as the file has it. If a replaced game has the same one, that game's scores and date are kept.",
  ),
  source: optional(
    MARK,
    "Its id in an export, or its position among rows without dates. It is only stored and shown.",
  ),
});

export const NewNight = fields({ games: listOf(NightGame, 0, MAX_GAMES) });

const OWNER = {
  alley: optional(ID, "The alley whose token is sent. Without it, the credential is an account's."),
};
const DAYS = {
  from: optional(DAY_FIELD, "The first day. For a game that has a time, that is its day in UTC."),
  to: optional(DAY_FIELD, "The last day."),
};

const BY_NIGHT = v.object({ id: PATH_ID, key: PATH_ID });
const OWNER_QUERY = v.object(OWNER);
const IMPORTS_QUERY = v.object({ ...OWNER, ...PAGE_QUERY.entries });
const GAMES_QUERY = v.object({ ...IMPORTS_QUERY.entries, ...DAYS });

const NIGHTS_QUERY = v.object({
  ...GAMES_QUERY.entries,
  rows: optional(DIGEST, "In place of days: an import's rows.digest, for the nights that have no date."),
});

const RESULTS_QUERY = v.object({
  ...GAMES_QUERY.entries,
  bowlerId: optional(ID, "One of the alley's regulars. An account needs none."),
});

export type NewImport = Infer<typeof NewImport>;
export type NewNight = Infer<typeof NewNight>;
export type KnownGamesQuery = Infer<typeof GAMES_QUERY>;
export type KnownNightsQuery = Infer<typeof NIGHTS_QUERY>;
export type KnownResultsQuery = Infer<typeof RESULTS_QUERY>;

export const createImport = {
  summary: "Begin an import into an account or an alley",
  tag: "Imports",
  method: "POST",
  path: "/v1/imports",
  lambda: "create",
  access: "import",
  effect: "creates",
  query: OWNER_QUERY,
  body: NewImport,
  answer: "Import",
  refusals: ["not-found"],
} as const satisfies Route;

export const listImports = {
  summary: "List an account's or an alley's imports",
  tag: "Imports",
  method: "GET",
  path: "/v1/imports",
  lambda: "read",
  access: "import",
  effect: "reads",
  query: IMPORTS_QUERY,
  answer: "ImportPage",
  refusals: ["not-found"],
} as const satisfies Route;

export const getImport = {
  summary: "Read an import",
  tag: "Imports",
  method: "GET",
  path: "/v1/imports/{id}",
  lambda: "read",
  access: "import",
  effect: "reads",
  params: BY_ID,
  answer: "Import",
} as const satisfies Route;

export const setNight = {
  summary: "Store a night's games, in place of any that its key has",
  tag: "Imports",
  method: "PUT",
  path: "/v1/imports/{id}/nights/{key}",
  lambda: "create",
  access: "import",
  effect: "changes",
  params: BY_NIGHT,
  body: NewNight,
  answer: "Night",
  stale: "StaleNight",
  refusals: ["import-undone", "impossible-bowl", "unreadable-notation"],
} as const satisfies Route;

export const finishImport = {
  summary: "Record that an import has stored all its nights",
  tag: "Imports",
  method: "POST",
  path: "/v1/imports/{id}/finish",
  lambda: "desk",
  access: "import",
  effect: "sets-once",
  params: BY_ID,
  body: ImportEnd,
  answer: "Import",
  refusals: ["import-undone"],
} as const satisfies Route;

export const undoImport = {
  summary: "Undo an import, in the background",
  tag: "Imports",
  method: "POST",
  path: "/v1/imports/{id}/undo",
  lambda: "desk",
  access: "import",
  effect: "sets-once",
  params: BY_ID,
  body: ImportUndo,
  answer: "Import",
} as const satisfies Route;

export const listKnownNights = {
  summary: "List the nights that imports have stored",
  tag: "Imports",
  method: "GET",
  path: "/v1/known/nights",
  lambda: "read",
  access: "import",
  effect: "reads",
  query: NIGHTS_QUERY,
  answer: "NightPage",
  refusals: ["not-found"],
} as const satisfies Route;

export const listKnownGames = {
  summary: "List the games of some days in brief, to compare with a file",
  tag: "Imports",
  method: "GET",
  path: "/v1/known/games",
  lambda: "read",
  access: "import",
  effect: "reads",
  query: GAMES_QUERY,
  answer: "KnownGamePage",
  refusals: ["not-found"],
} as const satisfies Route;

export const listKnownResults = {
  summary: "List a bowler's results of some days in brief, which may outlive their games",
  tag: "Imports",
  method: "GET",
  path: "/v1/known/results",
  lambda: "read",
  access: "import",
  effect: "reads",
  query: RESULTS_QUERY,
  answer: "KnownGamePage",
  refusals: ["not-found"],
} as const satisfies Route;
