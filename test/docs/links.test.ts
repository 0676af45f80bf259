// Every relative link in the Markdown files leads to a file that exists, and to a heading that the file has.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { anchorOf, REFERENCE_FOLDER } from "../../infra/docs/reference.ts";

const DOCS = readdirSync("docs", { recursive: true }).map((name) => join("docs", name));
const PAGES = [...readdirSync("."), ...DOCS].filter((name) => name.endsWith(".md"));

// Code blocks are dropped, because a shell comment in one looks like a heading.
const proseOf = (page) => readFileSync(page, "utf8").replace(/^ *```[\s\S]*?^ *```/gm, "");

const ANCHORS = new Map(
  PAGES.map((page) => [
    page,
    proseOf(page)
      .match(/(?<=^#+ ).*/gm)
      .map(anchorOf),
  ]),
);

/** Markdown's links and HTML's images, each with its file as a path from the repository's root. */
function linksIn(page) {
  return (proseOf(page).match(/(?<=\]\()[^)\s]+|(?<=src=")[^"]+/g) ?? [])
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => {
      const [path, anchor] = link.split("#");
      return { link, anchor, file: path ? join(dirname(page), path) : page };
    });
}

test.each(PAGES)("the links in %s resolve", (page) => {
  const broken = linksIn(page).filter(({ file, anchor }) =>
    anchor === undefined ? !existsSync(file) : !ANCHORS.get(file)?.includes(anchor),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test("the README, or the API reference's index, links to every page", () => {
  const listed = ["README.md", join(REFERENCE_FOLDER, "README.md")].flatMap(linksIn).map(({ file }) => file);
  expect(PAGES.filter((page) => page !== "README.md" && !listed.includes(page))).toEqual([]);
});
