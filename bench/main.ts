// Runs the benchmarks that are named, or all of them. docs/contributor/benchmarks.md has the method.

import { availableParallelism, cpus } from "node:os";
import { backup } from "./backup.ts";
import { cost } from "./cost.ts";
import { exporting } from "./export.ts";
import { files } from "./files.ts";
import { history } from "./history.ts";
import { imports } from "./imports.ts";
import { league } from "./league.ts";
import { lineage } from "./lineage.ts";
import { load } from "./load.ts";
import { month, monthWithWebhook } from "./month.ts";
import { pushes } from "./pushes.ts";
import { type Figures, type Rig, startRig } from "./rig.ts";
import { night } from "./scenes.ts";
import { bundleContenders, coldStart, distantTable, largeGame, memory, warmBowl } from "./speed.ts";
import { statistics } from "./statistics.ts";
import { strangers } from "./strangers.ts";
import { sync } from "./sync.ts";
import { wire } from "./wire.ts";

const BENCHMARKS: Readonly<Record<string, (rig: Rig) => Promise<Figures>>> = {
  cold: coldStart,
  warm: warmBowl,
  distant: distantTable,
  large: largeGame,
  wire,
  cost,
  month,
  webhook: monthWithWebhook,
  strangers,
  night,
  pushes,
  statistics,
  history,
  league,
  lineage,
  load,
  sync,
  memory,
  files,
  imports,
  export: exporting,
  backup,
};

async function run(name: string): Promise<void> {
  const benchmark = BENCHMARKS[name];
  if (!benchmark) throw new Error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(", ")}.`);
  const rig = await startRig();
  for (const [what, figure] of Object.entries(await benchmark(rig))) console.log(`${what.padEnd(30)}${figure}`);
  await rig.stop();
}

const named = process.argv.slice(2);
console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}`);
await bundleContenders();
for (const name of named.length > 0 ? named : Object.keys(BENCHMARKS)) await run(name);
