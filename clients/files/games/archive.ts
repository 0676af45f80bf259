// Reads the JSON file that Pinfall exports, called an archive here. client/export.ts writes it.

import * as v from "valibot";
import { ORDERS, startGame } from "../../../domain/bowling/game.ts";
import { judgeMetadata, type Metadata } from "../../../domain/bowling/metadata.ts";
import { profileOf } from "../../../domain/bowling/profile.ts";
import { SCORING_NAMES } from "../../../domain/bowling/scoring.ts";
import { judgeNext, MAX_GAMES, whoPlaysOn } from "../../../domain/bowling/series.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { SIDES } from "../../../domain/bowling/sides.ts";
import { judgeStoredName } from "../../../domain/names.ts";
import { allow, type Ruling, refuse } from "../../../domain/ruling.ts";
import type { ExportedGame } from "../../client/export.ts";
import { Report, shortened } from "../messages.ts";
import type { ReadGame } from "./file.ts";

const TEXT = v.optional(v.string());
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
  notation: TEXT,
  bowls: v.optional(v.pipe(v.array(BOWL), v.readonly())),
  total: NUMBER,
  withdrawn: TRUE,
  ended: TRUE,
  was: NUMBER,
  me: TRUE,
  regular: TEXT,
});

const GAME: v.GenericSchema<unknown, ExportedGame> = v.pipe(
  v.strictObject({
    id: v.string(),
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
    const next = before && previous === before.id ? asNextGame(before, number, game.value) : undefined;
    if (previous && !next)
      report.warnings.add(
        index + 1,
        "it cannot follow the game that was before it, so it starts a new series.",
      );
    number = next ? number + (next.skipped ?? 0) + 1 : 1;
    before = next ?? { ...game.value, follows: false };
    yield before;
  }
}

function judgeGame(archived: ExportedGame, line: number): Ruling<ReadGame> {
  const { id, number, playedAt, playedOn, scoring, order, maxGames, metadata, result, resultApart } = archived;
  const setup = judgeSetup(archived);
  if (!setup.ok) return setup;
  const tags = judgeMetadata(archived.tags, "tags");
  if (!tags.ok) return tags;
  const players = setup.value.players.map((player, index) => {
    const { withdrawn, ended, was, me, regular } = archived.players[index] ?? {};
    const lineup = isBakerResult(archived) ? [player.name] : player.lineup;
    return { ...player, lineup, withdrawn, ended, was, me, regular, listedAs: index + 1 };
  });
  const history = { number, tags: tags.value, result, resultApart };
  return allow({ line, id, date: playedOn ?? playedAt, scoring, order, maxGames, metadata, history, players });
}

// A Baker team's result does not count, and it does not record the team's lineup. A lineup of one name keeps
// the imported result from counting too.
function isBakerResult({ result, scoring, players }: ExportedGame): boolean {
  const isSimulated = players.some(({ bowls }) => bowls?.some(({ simulated }) => simulated));
  return result?.counted === false && !result.disputed && scoring === "traditional" && !isSimulated;
}

// Returns `game` as the next game after `before`, which is game `number` of its series, or undefined if it
// cannot be that. A game without a `number` is never adjusted to fit: an earlier import of its file stored it
// as the start of a series, and would not be recognised.
function asNextGame(before: ReadGame, number: number, game: ReadGame): ReadGame | undefined {
  const [from, to] = [before.history?.number, game.history?.number];
  const skipped = from && to ? Math.max(0, to - from - 1) : 0;
  const next = to ? withCarriedPlayers(before, game) : game;
  const fits = canFollow(before, number + skipped, next) && (!to || keepsMyPlayer(before, next));
  return fits ? { ...next, follows: true, skipped } : undefined;
}

// The server carries every player who has not withdrawn into the next game, ahead of any latecomer. Suppose that
// Ann and Bob bowled three games, and the file has only Ann's result of the second. Bob is then put into the
// second as withdrawn with no balls, and is a latecomer in the third.
function withCarriedPlayers(before: ReadGame, game: ReadGame): ReadGame {
  const carried = whoPlaysOn(before.players).map((player) => ({
    was: before.players.indexOf(player) + 1,
    listed: game.players.find(({ was }) => was !== undefined && was === player.listedAs),
    absent: { ...profileOf(player), line: [], withdrawn: true },
  }));
  const latecomers = game.players.filter((player) => !carried.some(({ listed }) => listed === player));
  const players = [
    ...carried.map(({ was, listed, absent }) => ({ ...(listed ?? absent), was })),
    ...latecomers.map((player) => ({ ...player, was: undefined })),
  ];
  return { ...game, players };
}

// An account has one player in a series, and a lineup cannot be changed. So the account's player must be carried
// over, or its earlier results would be given up, and must be a Baker team in both games or in neither.
function keepsMyPlayer(before: ReadGame, game: ReadGame): boolean {
  const [then, now] = [before, game].map(({ players }) => players.find(({ me }) => me));
  return !then || !now || (before.players[(now.was ?? 0) - 1] === then && !then.lineup === !now.lineup);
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
