// Keeps an export's lines on disk until they can be written, so that a long history takes little memory.

import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Spool } from "../client/export-draft.ts";

export async function withDiskSpool(use: (spool: Spool) => Promise<void>): Promise<void> {
  const path = join(tmpdir(), `pinfall-${randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  // An open file stays usable without its name, and the system frees it however the process ends.
  rmSync(path);
  await use(spoolIn(descriptor)).finally(() => closeSync(descriptor));
}

function spoolIn(descriptor: number): Spool {
  let end = 0;
  return (text) => {
    const [start, length] = [end, Buffer.byteLength(text)];
    writeFileSync(descriptor, text);
    end += length;
    return () => readText(descriptor, start, length);
  };
}

function readText(descriptor: number, start: number, length: number): string {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.toString("utf8", 0, readSync(descriptor, bytes, 0, length, start));
}
