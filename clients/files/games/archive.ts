// Reads the JSON file that Pinfall exports, called an archive here. client/export.ts writes it.

import * as v from "valibot";
import { judgeNote } from "../../../domain/alley/regulars.ts";
import { ORDERS } from "../../../domain/bowling/game.ts";
import { judgeMetadata, type Metadata } from "../../../domain/bowling/metadata.ts";
import { SCORING_NAMES, SCORINGS } from "../../../domain/bowling/scoring.ts";
import { MAX_GAMES } from "../../../domain/bowling/series.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { SIDES } from "../../../domain/bowling/sides.ts";
import { areCarriedFrom, hasSameFormat } from "../../../domain/import/night.ts";
import { judgeStoredName } from "../../../domain/names.ts";
import { allow, type Ruling, refuse } from "../../../domain/ruling.ts";
import type { ExportedGame } from "../../client/export.ts";
import { Report, shortened } from "../messages.ts";
import type { ReadGame } from "./file.ts";

const TEXT = v.optional(v.string());
const ID = v.pipe(v.string(), v.regex(/^[\w-]{1,48}$/, "It is not an id."));
const NUMBER = v.optional(v.number());
const FLAG = v.optional(v.boolean());
const TRUE = v.optional(v.literal(true));
const TEXTS = v.optional(v.custom<Metadata>((given) => v.is(v.record(v.string(), v.string()), given)));

// These schemas check only the shape, and the domain judges the values. The objects are strict because an
// import would silently lose a field that it does not know.
const BOWL = v.strictObject({
  pins: NUMBER,
  standing: v.optional(v.pipe(v.array(v.number()), v.readonly())),
  foul: FLAG,
  split: FLAG,
  simulated: FLAG,
});

const PLAYER = v.strictObject({
  name: v.string(),
  handicap: NUMBER,
  lineup: v.optional(v.pipe(v.array(v.string()), v.readonly())),
  startsOn: v.optional(v.picklist(SIDES)),
  bumpers: FLAG,
  notation: TEXT,
  bowls: v.optional(v.pipe(v.array(BOWL), v.readonly())),
  total: NUMBER,
  withdrawn: TRUE,
  ended: TRUE,
  was: NUMBER,
  person: NUMBER,
  sitsOut: TRUE,
  me: TRUE,
  regular: TEXT,
});

const GAME: v.GenericSchema<unknown, ExportedGame> = v.pipe(
  v.strictObject({
    id: ID,
    previous: TEXT,
    number: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_GAMES))),
    playedAt: TEXT,
    playedOn: v.optional(v.pipe(v.string(), v.isoDate("It is not a date such as 2026-12-25."))),
    scoring: v.picklist(SCORING_NAMES),
    order: v.picklist(ORDERS),
    maxGames: NUMBER,
    metadata: TEXTS,
    tags: TEXTS,
    result: v.optional(v.strictObject({ counted: v.boolean(), disputed: TRUE, gameDeleted: TRUE })),
    resultApart: TRUE,
    players: v.array(PLAYER),
  }),
  v.check(({ playedAt, playedOn }) => !playedAt !== !playedOn, "A game has either playedAt or playedOn."),
);

const REGULAR = v.object({
  id: ID,
  name: v.pipe(
    v.string(),
    v.check((name) => judgeStoredName(name).ok, "It is not a name."),
  ),
  note: v.optional(
    v.pipe(
      v.string(),
      v.check((note) => judgeNote(note).ok, "It is not a note."),
    ),
  ),
});

const ARCHIVE = v.object({
  pinfallExport: v.literal(1, "It was written by a newer Pinfall."),
  of: v.string(),
  regulars: v.optional(v.array(REGULAR), []),
  games: v.array(v.unknown()),
});

export type Regular = v.InferOutput<typeof REGULAR>;

interface OpenedArchive {
  readonly layout: string;
  readonly games: Iterable<ReadGame>;
  readonly report: Report;
  readonly regulars: readonly Regular[];
}

/**
 * Opens an export for reading, and throws if the text is not one of Pinfall's. Each game is checked only when
 * the iteration reaches it, and its faults then go to the report.
 */
export function openArchive(text: string): OpenedArchive {
  if (!text.includes('"pinfallExport"'))
    throw new Error("This is not a file of games, nor a download from Pinfall.");
  const archive = checkShape(ARCHIVE, parseJson(text));
  if (!archive.ok) throw new Error(`This download from Pinfall cannot be read. ${archive.detail}`);
  const { of, regulars, games } = archive.value;
  const report = new Report("Game");
  return {
    layout: `This is a download from Pinfall, of the games of ${shortened(of)}.`,
    games: gamesIn(games, report),
    report,
    regulars,
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error("This download from Pinfall is cut short or damaged. Download it again.", { cause });
  }
}

function checkShape<Value>(schema: v.GenericSchema<unknown, Value>, given: unknown): Ruling<Value> {
  const { success, output, issues } = v.safeParse(schema, given, { abortEarly: true });
  if (success) return allow(output);
  return refuse(
    "invalid-request",
    `${shortened(v.getDotPath(issues[0]) ?? "it")}: ${issues[0].message.slice(0, 100)}`,
  );
}

function* gamesIn(written: readonly unknown[], report: Report): Generator<ReadGame> {
  let before: ReadGame | undefined;
  for (const [index, given] of written.entries()) {
    const archived = checkShape(GAME, given);
    const game = archived.ok ? judgeGame(archived.value, index + 1) : archived;
    if (!game.ok) report.faults.add(index + 1, game.detail);
    if (!game.ok || !archived.ok) continue;
    const { previous } = archived.value;
    const follows = before !== undefined && previous === before.id && canFollow(before, game.value);
    if (previous && !follows)
      report.warnings.add(
        index + 1,
        "it cannot follow the game that was before it, so it starts a new series.",
      );
    before = { ...game.value, follows };
    yield before;
  }
}

function judgeGame(archived: ExportedGame, line: number): Ruling<ReadGame> {
  const { id, number, playedAt, playedOn, scoring, order, maxGames, metadata, result, resultApart } = archived;
  const setup = judgeSetup(archived);
  if (!setup.ok) return setup;
  const tags = judgeMetadata(archived.tags, "tags");
  if (!tags.ok) return tags;
  const links = archived.players.flatMap(({ me, regular }) => [me ?? [], regular ?? []].flat());
  if (new Set(links).size < links.length)
    return refuse("invalid-request", "A bowler can be in a game only once.");
  const players = setup.value.players.map((player, index) => {
    const { withdrawn, ended, was, person, sitsOut, me, regular } = archived.players[index] ?? {};
    const lineup = isBakerResult(archived) ? [player.name] : player.lineup;
    return { ...player, lineup, withdrawn, ended, was, person, sitsOut, me, regular };
  });
  const history = { number, tags: tags.value, result, resultApart };
  return allow({ line, id, date: playedOn ?? playedAt, scoring, order, maxGames, metadata, history, players });
}

// A result with bumpers or of a Baker team does not count, and it records neither. A lineup of one name keeps
// the imported result from counting too.
function isBakerResult({ result, scoring, players }: ExportedGame): boolean {
  const isSimulated = players.some(({ bowls }) => bowls?.some(({ simulated }) => simulated));
  return result?.counted === false && !result.disputed && SCORINGS[scoring].counted && !isSimulated;
}

function canFollow(before: ReadGame, game: ReadGame): boolean {
  const isLater = (game.history?.number ?? Infinity) > (before.history?.number ?? 0);
  return isLater && areCarriedFrom(before.players, game.players) && hasSameFormat(before, game);
}
