// Apart from the intended breaks, the package still exports everything that each release did, and programs
// written for that release still compile.

import { symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { scratchFolder } from "../harness/child.ts";
import { intended } from "./breaks.ts";
import { RELEASES, recordOf } from "./records.ts";
import { describeNames, describeTypes } from "./surface/package.ts";
import { breaksBetween } from "./surface/shapes.ts";
import { describeModules } from "./surface/types.ts";

let today = {};

beforeAll(() => {
  today = describeTypes();
});

test.each(RELEASES)("the bundles export every name that those of %s did", async (release) => {
  expect(await describeNames()).toEqual(expect.arrayContaining(recordOf(release, "surface").names));
});

test.each(RELEASES)("today's types can stand in for those of %s", (release) => {
  const breaks = Object.entries(recordOf(release, "surface").types).flatMap(([name, released]) =>
    breaksBetween(released, today[name]).map((complaint) => `${name}: ${complaint}`),
  );
  expect(breaks.sort()).toEqual(intended(release, "types"));
});

const MODULE = `
  import * as v from "valibot";
  export type Order = "rotation" | "free";
  export interface Game { id: string; order: Order; total: number; turn?: number }
  export interface Bowl { pins?: number; standing?: readonly number[]; kind?: "real" | "random" }
  export type Push = { type: "game"; game: Game } | { type: "gone"; id: string };
  export interface Shelf { get(key: string): string | null }
  export declare const PINS: 10;
  export declare class Client {
    constructor(shelf: Shelf);
    bowl(game: Game, bowl: Bowl): Promise<Game>;
    remove(id: string): Promise<void>;
    watch(onPush: (push: Push) => void): void;
  }`;

const DERIVED = `const GAME = v.object({
  id: v.string(), order: v.picklist(["rotation", "free", "pair"]), total: v.number(), turn: v.optional(v.number()),
  series: v.object({ number: v.number() }),
});
export type Game = Readonly<v.InferOutput<typeof GAME>>;`;

const EDITS = [
  ["export declare const PINS: 10;", "", "PINS is gone"],
  ["export type Order", "type Order", "type Order is gone"],
  ["remove(id: string): Promise<void>;", "", "remove is gone"],
  ["; turn?: number", "", "turn is gone"],
  ["pins?: number;", "", "pins is gone"],
  ["total: number", "total: string", "total is no longer number"],
  ["total: number", "total: number | null", "total may now be null"],
  ["total: number", "total?: number", "total may now be missing"],
  ["total: number", "total: any", "total may now be any"],
  ["order: Order", "order: string", "order may now be string"],
  ['"real" | "random"', '"real"', 'kind is no longer "random"'],
  [' | { type: "gone"; id: string }', "", 'is no longer "gone"'],
  ["pins?: number", "pins: number", "pins is now required"],
  ["readonly number[]", "number[]", "standing has another readOnly"],
  ["remove(id: string)", "remove(id: string, token: string)", "remove(…).2 is now required"],
  ["Promise<Game>", "Game", "bowl() is no longer Promise"],
  ["string | null }", "string | null; remove(key: string): void }", "remove is now required"],
  ["string | null }", "string }", "get() is no longer null"],
  ["constructor(", "private constructor(", "new is gone"],
  [/export interface Game .*/, DERIVED.replace("total: v.number(),", ""), "total is gone"],

  [/export interface Game .*/, DERIVED],
  ["total: number", "total: number; lanes: number[]"],
  ['"rotation" | "free"', '"rotation" | "free" | "pair"'],
  ["id: string };", 'id: string } | { type: "lane" };'],
  ["pins?: number", "pins?: number | string; lane?: number"],
  ["remove(id: string): Promise<void>", "remove(id: string, key?: string): Promise<Game>; end(): void"],
  ["remove(id: string)", "remove(game: Game, token: string): void; remove(id: string)"],
  ["(push: Push) => void", "(push: Push, at: number) => void"],
  ["string | null }", "string | null; remove?(key: string): void }"],
];

test("the comparison of types finds what is removed or retyped, and lets additions pass", () => {
  const folder = scratchFolder();
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  const sources = [MODULE, ...EDITS.map(([before, after]) => MODULE.replace(before, after))];
  expect(new Set(sources).size).toBe(sources.length);
  const files = sources.map((_, index) => join(folder, `${index}.mts`));
  for (const [index, file] of files.entries()) writeFileSync(file, sources[index]);

  const [original, ...edited] = Object.values(describeModules({ ...files }));
  for (const [index, [, after, complaint]] of EDITS.entries()) {
    const breaks = breaksBetween(original, edited[index]);
    if (complaint) expect.soft(breaks, complaint).toContainEqual(expect.stringContaining(complaint));
    else expect.soft(breaks, after).toEqual([]);
  }
});
