// The layouts with no header and one figure after each name: a ball, or a total.

import type { ScoringName } from "../../../domain/bowling/scoring.ts";
import type { Layout, Particulars } from "../entry.ts";
import type { Report } from "../report.ts";
import type { Row } from "../rows.ts";
import { labelsOf, withInitial } from "./labels.ts";
import { isTitle } from "./plain.ts";
import { areBalls, ballStep, gamesOfSteps, type Step } from "./tall.ts";
import { couldBeTotal, seriesOf } from "./totals.ts";

interface Item extends Particulars {
  readonly figures: readonly string[];
}

export function listLayout(sample: readonly Row[], scoring: ScoringName): Layout | undefined {
  const items = sample.filter((row) => !isTitle(row, scoring)).map((row) => itemIn(row, scoring));
  if (areBalls(items.map(({ figures }) => figures.join(" "))))
    return {
      name: "a row per ball",
      read: (rows, report) => gamesOfSteps(ballsIn(rows, scoring, report), report),
    };
  const totals = items.filter(({ figures }) => totalsAmong(figures)?.every(couldBeTotal));
  if (2 * totals.length <= items.length) return undefined;
  return {
    name: "a total per row",
    *read(rows, report) {
      for (const item of itemsIn(rows, scoring, report)) {
        const cells = totalsAmong(item.figures);
        if (cells) yield* seriesOf(item, cells, report);
        else report.faults.add(item.at, "It should have one total, or several and then their sum.");
      }
    },
  };
}

// Without a header, a second figure may as well be a handicap or an average. Only their sum shows them to be games.
function totalsAmong(figures: readonly string[]): readonly string[] | undefined {
  if (figures.length === 1) return figures;
  const games = figures.slice(0, -1);
  const sum = games.reduce((pins, game) => pins + Number(game), 0);
  return games.length > 1 && sum === Number(figures.at(-1)) ? games : undefined;
}

function* ballsIn(rows: Iterable<Row>, scoring: ScoringName, report: Report): Generator<Step> {
  for (const item of itemsIn(rows, scoring, report)) {
    if (item.figures.length === 1) yield ballStep(item, item.figures);
    else report.faults.add(item.at, "It should have one ball.");
  }
}

function* itemsIn(rows: Iterable<Row>, scoring: ScoringName, report: Report): Generator<Item> {
  let begun = false;
  for (const row of rows) {
    begun ||= !isTitle(row, scoring);
    const item = itemIn(row, scoring);
    if (!begun) report.warnings.add(row.line, "skipped as a title.");
    else if (item.figures.length === 0) report.warnings.add(row.line, "skipped, as it has no figure.");
    else yield item;
  }
}

function itemIn(row: Row, scoring: ScoringName): Item {
  const labels = labelsOf(row) ?? { name: "", rest: row.cells.join("\n") };
  const { date, name, rest } = withInitial(labels) ?? labels;
  return {
    at: row.line,
    scoring,
    written: { date, name: name || undefined },
    figures: rest.split(/[\s=]+/).filter(Boolean),
  };
}
