// Loads the fixture of items stored in format 1, with the API's responses about them.

import { readFileSync } from "node:fs";

export function formatOne() {
  const text = readFileSync("test/fixtures/format-1.json", "utf8");
  return JSON.parse(text, (name, value) =>
    name === "B" ? Uint8Array.from(Buffer.from(value, "base64")) : value,
  );
}
