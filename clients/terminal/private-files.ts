// Files that hold tokens and secrets. Each is written atomically, and only its owner can read it.

import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { OutboxStorage } from "../client/index.ts";

export function savePrivately(file: string, content: string): void {
  renameSync(writeTempFile(file, content), file);
}

/**
 * Writes the file unless it exists, and returns the file's content. If two processes race, both get the content
 * of whichever wrote first.
 */
export function saveOnce(file: string, content: string): string {
  const tempFile = writeTempFile(file, content);
  try {
    linkSync(tempFile, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(tempFile);
  }
  return readFileSync(file, "utf8");
}

export function folderStorage(folder: string): OutboxStorage {
  return {
    getItem: (key) => (existsSync(join(folder, key)) ? readFileSync(join(folder, key), "utf8") : undefined),
    setItem: (key, value) => savePrivately(join(folder, key), value),
    removeItem: (key) => rmSync(join(folder, key), { force: true }),
  };
}

function writeTempFile(file: string, content: string): string {
  const tempFile = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(tempFile, content, { mode: 0o600, flush: true });
  return tempFile;
}
