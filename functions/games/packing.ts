// Bowling's set-up, events and balls as they are stored, and back. docs/contributor/storage.md has the layout.

import type { Ball } from "../../domain/bowling/ball.ts";
import type { BowlingEvent, Delivery, Player, Setup } from "../../domain/bowling/game.ts";
import { type Line, withBall } from "../../domain/bowling/line.ts";
import { scoringOf, TRADITIONAL } from "../../domain/bowling/scoring.ts";
import { CREATION, type PackedEvent } from "../keeper/journal.ts";
import type { Format } from "../table/attributes.ts";
import { type ByteReader, byteReader, readVarint, varint } from "../table/bytes.ts";

type EventType = BowlingEvent["type"];
type EventOf<Type extends EventType> = Extract<BowlingEvent, { readonly type: Type }>;

interface Layout<Event> {
  readonly kind: number;
  readonly format: Format;
  readonly pack: (event: Event) => Buffer;
  readonly unpack: (payload: Buffer) => Event;
}

/** Stored in place of an account's id when a player is freed from a claim. */
const DISPUTED = "!";

const LAYOUTS: { readonly [Type in EventType]: Layout<EventOf<Type>> } = {
  bowls: {
    kind: 1,
    format: 1,
    pack: ({ deliveries }) => packDeliveries(deliveries),
    unpack: (payload) => ({ type: "bowls", deliveries: unpackDeliveries(payload) }),
  },
  correction: {
    kind: 2,
    format: 1,
    pack: ({ player, frame, balls }) =>
      Buffer.concat([Buffer.of(player, frame), packDeliveries(balls.map((ball) => ({ player, frame, ball })))]),
    unpack: (payload) => ({
      type: "correction",
      player: payload.readUInt8(0),
      frame: payload.readUInt8(1),
      balls: unpackDeliveries(payload.subarray(2)).map(({ ball }) => ball),
    }),
  },
  undo: { kind: 3, format: 1, pack: () => Buffer.alloc(0), unpack: () => ({ type: "undo" }) },
  "player-added": {
    kind: 4,
    format: 1,
    pack: ({ player }) => Buffer.from(JSON.stringify(packPlayer(player))),
    unpack: (payload) => ({ type: "player-added", player: unpackPlayer(JSON.parse(payload.toString())) }),
  },
  "player-changed": {
    kind: 5,
    format: 1,
    pack: ({ player, changes }) => Buffer.concat([Buffer.of(player), Buffer.from(JSON.stringify(changes))]),
    unpack: (payload) => ({
      type: "player-changed",
      player: payload.readUInt8(0),
      changes: JSON.parse(payload.toString("utf8", 1)),
    }),
  },
  "take-back": {
    kind: 6,
    format: 2,
    pack: ({ player, frame }) => Buffer.of(player, frame),
    unpack: (payload) => ({ type: "take-back", player: payload.readUInt8(0), frame: payload.readUInt8(1) }),
  },
  end: {
    kind: 7,
    format: 2,
    pack: ({ players }) => Buffer.from(players),
    unpack: (payload) => ({ type: "end", players: [...payload] }),
  },
  next: {
    kind: 8,
    format: 2,
    pack: ({ id }) => Buffer.from(id),
    unpack: (payload) => ({ type: "next", id: payload.toString() }),
  },
  "game-changed": {
    kind: 9,
    format: 2,
    pack: ({ changes }) => Buffer.from(JSON.stringify(changes)),
    unpack: (payload) => ({ type: "game-changed", changes: JSON.parse(payload.toString()) }),
  },
  "account-changed": {
    kind: 11,
    format: 2,
    pack: ({ player, account = "", disputed }) =>
      Buffer.concat([Buffer.of(player), Buffer.from(disputed ? DISPUTED : account)]),
    unpack: (payload) => {
      const text = payload.toString("utf8", 1);
      const link = text === DISPUTED ? ({ disputed: true } as const) : { account: text || undefined };
      return { type: "account-changed", player: payload.readUInt8(0), ...link };
    },
  },
  "regular-changed": {
    kind: 10,
    format: 2,
    pack: ({ player, regular = "" }) => Buffer.concat([Buffer.of(player), Buffer.from(regular)]),
    unpack: (payload) => ({
      type: "regular-changed",
      player: payload.readUInt8(0),
      regular: payload.toString("utf8", 1) || undefined,
    }),
  },
  "next-undone": {
    kind: 13,
    format: 3,
    pack: ({ version, maxGames = 0 }) => Buffer.from([...varint(version), maxGames]),
    unpack: (payload) => {
      const reader = byteReader(payload);
      return { type: "next-undone", version: readVarint(reader), maxGames: reader.fixed(1) || undefined };
    },
  },
  placeholder: {
    kind: CREATION.kind,
    format: 3,
    pack: () => CREATION.payload,
    unpack: () => ({ type: "placeholder" }),
  },
  lineups: {
    kind: 12,
    format: 2,
    pack: ({ players, league }) => Buffer.from(JSON.stringify({ players: players.map(packPlayer), league })),
    unpack: (payload) => {
      const { players, league } = JSON.parse(payload.toString());
      return { type: "lineups", players: players.map(unpackPlayer), league };
    },
  },
};

const BY_KIND = new Map(Object.values(LAYOUTS).map((layout) => [layout.kind, layout]));

/**
 * `balls` holds the balls that the player had bowled before being added, if any, as packed deliveries in
 * base64.
 */
type StoredPlayer = Omit<Player, "line"> & { readonly balls?: string };

/** Leaves out the players' `regular` ids, which are stored in the item's `bowlers` attribute. */
export function packBowlingSetup(setup: Setup): string {
  const players = setup.players.map((player) => packPlayer({ ...player, regular: undefined }));
  return JSON.stringify({ ...setup, players });
}

export function unpackBowlingSetup(json: string): Setup {
  const stored = JSON.parse(json) as Omit<Setup, "players"> & { readonly players: readonly StoredPlayer[] };
  return { ...stored, players: stored.players.map(unpackPlayer) };
}

export function formatOfSetup(setup: Setup): Format {
  const { players, series, maxGames, metadata, order, playedOn, party } = setup;
  if (hasScoringOfFormat3(setup) || playedOn || party?.minutes || players.some(hasBumpers)) return 3;
  return series || metadata || maxGames !== undefined || order === "pair" || players.some(isTotalOnly) ? 2 : 1;
}

/** True for a scoring that releases before format 3 do not know. Those have only ten-pin's two balls to a rack. */
export function hasScoringOfFormat3(scored: Pick<Setup, "scoring">): boolean {
  return scoringOf(scored).ballsPerRack !== TRADITIONAL.ballsPerRack;
}

export function packBowlingEvent(event: BowlingEvent): PackedEvent {
  const { kind, pack } = LAYOUTS[event.type] as Layout<BowlingEvent>;
  return { kind, payload: pack(event) };
}

export function unpackBowlingEvent({ kind, payload }: PackedEvent): BowlingEvent {
  const layout = BY_KIND.get(kind);
  if (!layout) throw new RangeError(`No event is of kind ${kind}.`);
  return layout.unpack(payload);
}

export function isLinkToNext({ kind }: PackedEvent): boolean {
  return kind === LAYOUTS.next.kind;
}

export function formatOfEvent(event: BowlingEvent): Format {
  if (event.type === "game-changed" && (event.changes.playedAt || event.changes.party?.minutes)) return 3;
  if (event.type === "account-changed" && event.disputed) return 3;
  if (event.type === "player-added" && hasBumpers(event.player)) return 3;
  if (event.type === "player-changed" && event.changes.bumpers) return 3;
  return event.type === "player-added" && isTotalOnly(event.player) ? 2 : LAYOUTS[event.type].format;
}

// A release that knows only format 2 would ignore the bumpers, and count the player's result.
function hasBumpers({ bumpers }: Player): boolean {
  return bumpers === true;
}

function isTotalOnly({ total }: Player): boolean {
  return total !== undefined;
}

function packPlayer({ line, ...player }: Player): StoredPlayer {
  return { ...player, balls: packLine(line).toString("base64") || undefined };
}

function unpackPlayer({ balls, ...player }: StoredPlayer): Player {
  return { ...player, line: balls ? unpackLine(Buffer.from(balls, "base64")) : [] };
}

const HAS_DETAIL = 0x80;
const FOUL = 1;
const SPLIT = 2;
const SIMULATED = 4;
const FLAG_BITS = 3;
const PIN_NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

function packDeliveries(deliveries: readonly Delivery[]): Buffer {
  const bytes = deliveries.flatMap(({ player, frame, ball }) => {
    const detail = detailOf(ball);
    const count = (frame << 4) | ball.pins;
    return detail ? [player | HAS_DETAIL, count, ...varint(detail)] : [player, count];
  });
  return Buffer.from(bytes);
}

function unpackDeliveries(bytes: Buffer): Delivery[] {
  const reader = byteReader(bytes);
  const deliveries: Delivery[] = [];
  while (!reader.done()) deliveries.push(readDelivery(reader));
  return deliveries;
}

/** Packs a line that belongs to no particular player, as the deliveries of player 0. */
export function packLine(line: Line): Buffer {
  return packDeliveries(
    line.flatMap((balls, index) => balls.map((ball) => ({ player: 0, frame: index + 1, ball }))),
  );
}

export function unpackLine(bytes: Buffer): Line {
  return unpackDeliveries(bytes).reduce<Line>((line, { frame, ball }) => withBall(line, frame, ball), []);
}

/** Returns the pins as a bit mask, in which pin p is bit p − 1. */
export function maskOf(pins: readonly number[]): number {
  return pins.reduce((mask, pin) => mask + (1 << (pin - 1)), 0);
}

export function pinsIn(mask: number): number[] {
  return PIN_NUMBERS.filter((pin) => mask & (1 << (pin - 1)));
}

function readDelivery(reader: ByteReader): Delivery {
  const player = reader.fixed(1);
  const count = reader.fixed(1);
  const pins = count & 0xf;
  const ball = player & HAS_DETAIL ? detailedBall(pins, readVarint(reader)) : { pins };
  return { player: player & ~HAS_DETAIL, frame: count >> 4, ball };
}

// The leave is stored as its bit mask plus one, so that 0 can mean "the pins were not named".
function detailOf({ standing, foul, split, simulated }: Ball): number {
  const leave = standing ? maskOf(standing) + 1 : 0;
  return (leave << FLAG_BITS) | (foul ? FOUL : 0) | (split ? SPLIT : 0) | (simulated ? SIMULATED : 0);
}

function detailedBall(pins: number, detail: number): Ball {
  const leave = detail >> FLAG_BITS;
  return {
    pins,
    ...(leave ? { standing: pinsIn(leave - 1) } : {}),
    ...(detail & SPLIT ? { split: true } : {}),
    ...(detail & FOUL ? { foul: true } : {}),
    ...(detail & SIMULATED ? { simulated: true } : {}),
  };
}
