// The format of the JSON file that Pinfall exports, called an archive here, and the reader for it.

import * as v from "valibot";
import { ORDERS, startGame } from "../../../domain/bowling/game.ts";
import { SCORING_NAMES } from "../../../domain/bowling/scoring.ts";
import { judgeNext } from "../../../domain/bowling/series.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { SIDES } from "../../../domain/bowling/sides.ts";
import { judgeStoredName } from "../../../domain/names.ts";
import { allow, type Ruling, refuse } from "../../../domain/ruling.ts";
import { Report, shortened } from "../messages.ts";
import type { ReadGame } from "./file.ts";

const TEXT = v.optional(v.string());
const NUMBER = v.optional(v.number());
const FLAG = v.optional(v.boolean());
const TRUE = v.optional(v.literal(true));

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
  notation: TEXT,
  bowls: v.optional(v.pipe(v.array(BOWL), v.readonly())),
  total: NUMBER,
  withdrawn: TRUE,
  ended: TRUE,
  was: NUMBER,
  me: TRUE,
  regular: TEXT,
});

const GAME = v.strictObject({
  id: v.string(),
  previous: TEXT,
  playedAt: v.string(),
  scoring: v.picklist(SCORING_NAMES),
  order: v.picklist(ORDERS),
  maxGames: NUMBER,
  metadata: v.optional(
    v.custom<Readonly<Record<string, string>>>((given) => v.is(v.record(v.string(), v.string()), given)),
  ),
  players: v.array(PLAYER),
});

const REGULAR = v.object({
  id: v.string(),
  name: v.pipe(
    v.string(),
    v.check((name) => judgeStoredName(name).ok, "It is not a name."),
  ),
});

const ARCHIVE = v.object({
  pinfallExport: v.literal(1, "It was written by a newer Pinfall."),
  of: v.string(),
  regulars: v.optional(v.array(REGULAR), []),
  games: v.array(v.unknown()),
});

export type ArchivedGame = v.InferOutput<typeof GAME>;
export type Archive = v.InferInput<typeof ARCHIVE>;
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
  if (!text.includes('"pinfallExport"')) throw new Error("The file is JSON, but not an export of Pinfall's.");
  const archive = checkShape(ARCHIVE, parseJson(text));
  if (!archive.ok) throw new Error(`The export cannot be read. ${archive.detail}`);
  const { of, regulars, games } = archive.value;
  const report = new Report("Game");
  return {
    layout: `Layout: Pinfall's export of ${shortened(of)}.`,
    games: gamesIn(games, report),
    report,
    regulars,
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error("The export is cut short or damaged, so it is not valid JSON.", { cause });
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
  let number = 0;
  for (const [index, given] of written.entries()) {
    const archived = checkShape(GAME, given);
    const game = archived.ok ? judgeGame(archived.value, index + 1) : archived;
    if (!game.ok) report.faults.add(index + 1, game.detail);
    if (!game.ok || !archived.ok) continue;
    const { previous } = archived.value;
    const follows = before !== undefined && previous === before.id && canFollow(before, number, game.value);
    if (previous && !follows)
      report.warnings.add(
        index + 1,
        "it cannot follow the game that was before it, so it starts a new series.",
      );
    number = follows ? number + 1 : 1;
    before = { ...game.value, follows };
    yield before;
  }
}

function judgeGame(archived: ArchivedGame, line: number): Ruling<ReadGame> {
  const { id, playedAt, scoring, order, maxGames, metadata } = archived;
  const setup = judgeSetup(archived);
  if (!setup.ok) return setup;
  const players = setup.value.players.map((player, index) => {
    const { withdrawn, ended, was, me, regular } = archived.players[index] ?? {};
    return { ...player, withdrawn, ended, was, me, regular };
  });
  return allow({ line, id, date: playedAt, scoring, order, maxGames, metadata, players });
}

// True if starting the next game after `before`, which is game `number` of its series, would carry over the
// players that the export says were carried over. They can differ if `before` was reopened, or had its players
// changed, after the next game had begun.
function canFollow(before: ReadGame, number: number, { players }: ReadGame): boolean {
  const seated = before.players.map((player, index) => ({ ...player, seat: index + 1 }));
  const series = { number, first: "", previous: "" };
  const next = judgeNext(startGame({ ...before, players: seated, series }), { id: "" });
  const carried = next.ok ? next.value.players : [];
  return (
    next.ok &&
    carried.length <= players.length &&
    players.every(({ was }, index) => was === carried[index]?.seat)
  );
}
