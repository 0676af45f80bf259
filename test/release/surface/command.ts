// Describes the command in the form that shapes.ts compares, from its help: each subcommand is a function of
// its arguments and flags.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { functionOf } from "./shapes.ts";

/** Returns the help text of the command and of each subcommand, keyed by the words that run it. */
export async function readHelp() {
  const help = { pinfall: await helpOf() };
  const subcommands = entriesUnder("Commands", help.pinfall).map((entry) => entry.split(" ")[0]);
  for (const name of subcommands.filter((each) => each !== "help"))
    help[`pinfall ${name}`] = await helpOf(name);
  return help;
}

async function helpOf(...subcommand) {
  return (await promisify(execFile)(process.execPath, ["dist/pinfall.js", ...subcommand, "--help"])).stdout;
}

export function describeCommand(help) {
  const shapes = Object.entries(help).map(([name, text]) => [name, shapeOfHelp(text)]);
  return { shapes: Object.fromEntries(shapes), named: {} };
}

function shapeOfHelp(help) {
  const words = /^Usage: .*/.exec(help)[0].match(/<.*?>|\[(?!options).*?\]/g) ?? [];
  const given = words.map((word, index) => {
    const shape = { type: "array", maxItems: word.includes("...") ? undefined : 1 };
    return [`argument ${index + 1}`, shape, word.startsWith("<")];
  });
  return functionOf([...given, ...entriesUnder("Options", help).flatMap(flagsIn)]);
}

function flagsIn(entry) {
  const [, names, value] = /^(-[\w-]+(?:, -[\w-]+)*)( [<[])?/.exec(entry);
  const choices = /\(choices: ((?:"[^"]*"(?:, (?="))?)+)/.exec(entry)?.[1];
  const shape = choices ? { enum: JSON.parse(`[${choices}]`) } : { type: value ? "string" : "boolean" };
  return names.split(", ").map((name) => [name, shape]);
}

function entriesUnder(heading, help) {
  const section = help.split("\n\n").find((part) => part.startsWith(`${heading}:`)) ?? "";
  const entries = section.split(/\n {2}(?=\S)/).slice(1);
  return entries.map((entry) => entry.replace(/\s*\n\s+/g, " "));
}
