// The schemas of the imports' responses, with examples.

import * as v from "valibot";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import {
  about,
  DAY,
  EXAMPLE_STORED,
  INTEGER,
  type Infer,
  MOMENT,
  openEnum,
  PROBLEM,
  pageOf,
  shape,
  TRUE,
} from "../http/answers.ts";

export const ImportRows = shape("The games of a file that have no date.", {
  count: INTEGER,
  digest: v.string(),
});

export const ImportRegular = shape("A regular whom an import took one of its file's bowlers for.", {
  id: v.string(),
  source: about("A hash of that bowler's name in the file, or of their id in an export.", v.string()),
  added: v.optional(about("They were added for the import.", v.boolean())),
});

export const Import = shape("The import of one file into an account or an alley.", {
  id: v.string(),
  version: about("0 at creation, and higher after each change.", INTEGER),
  name: about("The file's name.", v.string()),
  sheet: v.optional(about("The sheet's name, if the file is a workbook.", v.string())),
  createdAt: MOMENT,
  status: openEnum(["unfinished", "finished", "undoing", "undone"]),
  games: about("How many games it stored or, while it is unfinished, meant to.", INTEGER),
  from: v.optional(about("The first day for which it may have stored a night.", DAY)),
  to: v.optional(about("The last such day.", DAY)),
  rows: v.optional(ImportRows),
  earlierRows: v.optional(
    about("The digests of earlier files' rows that it may have removed.", v.array(v.string())),
  ),
  regulars: v.optional(v.array(ImportRegular)),
});

export const KnownScore = shape("A player's score in brief.", {
  name: v.string(),
  bowlerId: v.optional(about("The account itself, or one of the alley's regulars.", v.string())),
  total: INTEGER,
  handicap: v.optional(INTEGER),
  balls: v.optional(about("The pins of each ball, with commas between them.", v.string())),
  unfinished: v.optional(TRUE),
});

export const KnownGame = shape("A game in brief, as it is now.", {
  key: about("The same for one game in every list, even if only its result is left.", v.string()),
  id: v.optional(about("It is absent for a regular's result.", v.string())),
  series: about("The same for all the games of one series.", v.string()),
  number: about("Its number in that series.", INTEGER),
  playedAt: MOMENT,
  playedOn: v.optional(DAY),
  scoring: openEnum(SCORING_NAMES),
  players: v.array(KnownScore),
  bowled: v.optional(about("A ball has been bowled in it on Pinfall, so no import changes it.", TRUE)),
  deleted: v.optional(
    about("It has been deleted, and has no players. Its results may not have gone yet.", TRUE),
  ),
  apart: v.optional(
    about("A result that no listed game gives: kept after a deletion, disputed, or given by a league.", TRUE),
  ),
  fingerprint: v.optional(v.string()),
  source: v.optional(v.string()),
});

export const Night = shape("The games that imports have stored under one key.", {
  key: v.string(),
  version: about("Send it in If-Match. A key that has never been used has 0.", INTEGER),
  importId: v.optional(about("The import that stored it last. Absent if all have been undone.", v.string())),
  stored: about("How many games that import stored.", INTEGER),
  games: about(
    "Those of them that have not been deleted, and then any earlier ones that were bowled in.",
    v.array(KnownGame),
  ),
  before: about("The scores that undoing that import would bring back.", v.array(KnownScore)),
  leaving: about("The keys of its earlier games that are still being deleted.", v.array(v.string())),
});

export const StaleNight = shape("A problem, with the night as it is now.", { ...PROBLEM, night: Night });

export const ImportPage = pageOf(Import);
export const NightPage = pageOf(Night);
export const KnownGamePage = pageOf(KnownGame);

export type Import = Infer<typeof Import>;
export type KnownGame = Infer<typeof KnownGame>;
export type Night = Infer<typeof Night>;

const DAYS = { from: "2026-12-01", to: "2026-12-22" };
const IMPORT = {
  id: "7b1d4c3e8a6f0b215f0c2a9e",
  version: 0,
  name: "tuesdays.csv",
  createdAt: EXAMPLE_STORED.playedAt,
  status: "unfinished",
  games: 12,
  ...DAYS,
};
const GAME = {
  key: "c3e8a6f0b215f0c2a9e7b1d4",
  id: EXAMPLE_STORED.id,
  series: "c3e8a6f0b215f0c2a9e7b1d4",
  number: 1,
  playedAt: `${DAYS.from}T12:00:00.000Z`,
  playedOn: DAYS.from,
  scoring: "traditional",
  players: [{ name: "Jennifer", total: 167 }],
};
const NIGHT = {
  key: `${DAYS.from}.jennifer.1`,
  version: 1,
  importId: IMPORT.id,
  stored: 1,
  games: [GAME],
  before: [],
  leaving: [],
};

export const EXAMPLES = {
  NewImport: { name: IMPORT.name, games: IMPORT.games, ...DAYS },
  Import: IMPORT,
  ImportPage: { items: [IMPORT] },
  ImportEnd: { games: IMPORT.games },
  ImportUndo: {},
  NewNight: { games: [{ playedOn: DAYS.from, players: GAME.players }] },
  Night: NIGHT,
  NightPage: { items: [NIGHT] },
  KnownGamePage: { items: [GAME] },
};
