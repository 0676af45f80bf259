// Opens a text file or an .xlsx workbook as sheets of rows. Games, rosters and league scores all start here.

import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { strFromU8, type UnzipFileInfo, type Unzipped, unzipSync, zipSync } from "fflate";
import utf8Check from "isutf8";
import readWorkbook from "read-excel-file/universal";
import { ChoiceNeeded } from "./messages.ts";
import { lineTooLong, MAX_LINE_LENGTH, type Row, rowOf, type Sheet, sheetOfText } from "./rows.ts";

// The package's types declare a `default` property, but it exports the function itself.
const isUtf8 = utf8Check as unknown as typeof utf8Check.default;

const MAX_SPREADSHEET_BYTES = 10 * 1024 * 1024;
const WORKBOOK_LIMITS = { megabytes: 30, millionCells: 5 };
const ZIP_SIGNATURE = "PK\u0003\u0004";
// Excel also wraps an .xlsx in its old format when it locks it with a password.
const XLS_SIGNATURE = "\u00d0\u00cf\u0011\u00e0";
const PDF_SIGNATURE = "%PDF";
const OLD_WORKBOOK =
  "This is an old Excel 97-2003 file (.xls), or one with a password. Open it and save it as .xlsx, with no password.";
const NOT_TEXT = "This file is not text or a spreadsheet, and Pinfall cannot read a PDF or a photo.";
const FILLED_CELL_TAG = /<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Z]{1,3})(\d+)["'][^<>]{0,200}(?<!\/)>/g;
const ROW_TAG = /<(?:\w+:)?row\s[^<>]{0,200}?\br=["'](\d+)/g;

/** What a workbook may come to when it is unpacked. */
export type WorkbookLimits = Readonly<typeof WORKBOOK_LIMITS>;

export interface Spreadsheet {
  /** The decoded text. Undefined for a workbook. */
  readonly text?: string;
  /** A text file has one sheet. Throws if the file is damaged or past a limit. */
  readonly readSheets: () => Promise<Sheet[]>;
}

/** Text may be in UTF-8, in UTF-16 with a BOM, or in Windows-1252. Throws if the file is neither text nor a zip. */
export function openSpreadsheet(bytes: Uint8Array, limits: WorkbookLimits = WORKBOOK_LIMITS): Spreadsheet {
  const signature = String.fromCharCode(...bytes.subarray(0, ZIP_SIGNATURE.length));
  if (signature === XLS_SIGNATURE) throw new Error(OLD_WORKBOOK);
  if (signature === PDF_SIGNATURE) throw new Error(NOT_TEXT);
  const text = signature === ZIP_SIGNATURE ? undefined : decode(bytes);
  const readSheets = async (): Promise<Sheet[]> => {
    requireSpreadsheetSize(bytes.length);
    return text === undefined ? sheetsOfWorkbook(bytes, limits) : [sheetOfText(text)];
  };
  return { text, readSheets };
}

export function requireSpreadsheetSize(bytes: number): void {
  if (bytes > MAX_SPREADSHEET_BYTES) throw new Error("The file is larger than 10 MB. Split it.");
}

/**
 * Returns what `read` finds in the one sheet where it finds anything, so that sheets of notes are skipped. If it finds
 * something in several sheets, this throws a ChoiceNeeded with `problem` and their names.
 */
export function readSingleSheet<Found>(
  sheets: readonly Sheet[],
  read: (sheet: Sheet) => Found | undefined,
  problem: string,
): Found | undefined {
  const results = sheets.map(read);
  const names = sheets.filter((_, index) => results[index] !== undefined).map(({ name }) => name);
  if (names.length > 1) throw new ChoiceNeeded(problem, "sheet", names);
  return results.find((result) => result !== undefined);
}

// Decodes the bytes as Unicode if they have a BOM or are valid UTF-8, and otherwise as Windows-1252, which
// older spreadsheets save without saying so. A statistical detector such as chardet needs more text than a
// short file has: it takes "Jörg,150" for Shift JIS.
function decode(bytes: Uint8Array): string {
  const isUnicode = getBOMEncoding(bytes) !== null || isUtf8(bytes);
  const text = legacyHookDecode(bytes, isUnicode ? "utf-8" : "windows-1252");
  if (text.includes("\0")) throw new Error(NOT_TEXT);
  return text;
}

async function sheetsOfWorkbook(
  bytes: Uint8Array,
  { megabytes, millionCells }: WorkbookLimits,
): Promise<Sheet[]> {
  const parts = unzipXml(bytes, megabytes);
  const cells = Object.values(parts).reduce((sum, part) => sum + cellsSpannedBy(strFromU8(part)), 0);
  if (cells > millionCells * 1_000_000)
    throw new Error(
      `The workbook spans over ${millionCells} million cells. Delete any that stray far from its tables.`,
    );
  // read-excel-file takes only a zip, so the XML parts that were checked above are zipped again without
  // compression. Given the original zip, it would inflate pictures and other parts with no limit, and start
  // blob: workers, which the web page's security policy forbids.
  const sheets = await readWorkbook(zipSync(parts, { level: 0 }).buffer as ArrayBuffer).catch(throwDamaged);
  return sheets.map(({ sheet: name, data }) => {
    const rows = data.flatMap((values, index) => rowOfValues(index + 1, values) ?? []);
    return { name, origin: `Sheet ${name}`, tables: [() => rows], loose: () => rows };
  });
}

// Returns the zip's XML parts, and throws if together they are too large. The sizes that the zip states can be
// trusted as a limit, because fflate cuts each part off at its stated size.
function unzipXml(bytes: Uint8Array, megabytes: number): Unzipped {
  const most = megabytes * 1024 * 1024;
  let total = 0;
  const filter = ({ name, size, originalSize }: UnzipFileInfo): boolean => {
    if (!/\.(xml|rels)$/.test(name)) return false;
    total += Math.max(size, originalSize);
    return total <= most;
  };
  try {
    const parts = unzipSync(bytes, { filter });
    if (total <= most) return parts;
  } catch (error) {
    throwDamaged(error);
  }
  throw new Error(`The workbook holds more than ${megabytes} MB. Save just the sheet that you need as CSV.`);
}

// Returns the number of cells in the rectangle from A1 to the furthest cell, all of which read-excel-file would
// fill. Suppose that a tiny workbook has one stray value in XFD1048576: reading it would allocate 17 billion
// cells.
function cellsSpannedBy(xml: string): number {
  let rows = 0;
  let columns = 1;
  for (const [, row] of xml.matchAll(ROW_TAG)) rows = Math.max(rows, Number(row));
  for (const [, letters = "", row] of xml.matchAll(FILLED_CELL_TAG)) {
    const column = [...letters].reduce((sum, letter) => 26 * sum + Number.parseInt(letter, 36) - 9, 0);
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, column);
  }
  return rows * columns;
}

// A workbook's dates have no time zone, so only the day is kept, as it is for a date in text that has no zone.
function rowOfValues(line: number, values: readonly unknown[]): Row | undefined {
  const cells = values.map((value) =>
    value instanceof Date ? String(value.toJSON()).slice(0, 10) : String(value ?? ""),
  );
  if (cells.reduce((length, cell) => length + cell.length, 0) > MAX_LINE_LENGTH) throw lineTooLong(line);
  return rowOf(line, cells);
}

function throwDamaged(cause: unknown): never {
  throw new Error("This is a damaged workbook, or not an Excel file. Save it as .xlsx or CSV.", {
    cause,
  });
}
