// Writes small .xlsx workbooks.

import { strToU8, zipSync } from "fflate";

const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/**
 * `sheets` maps each sheet's name to its rows, or to the XML of its rows. A cell written as `[n]` is a date,
 * given as a count of days.
 */
export function workbookOf(sheets) {
  const names = Object.keys(sheets);
  const each = (write) => names.map((name, index) => write(name, index + 1)).join("");
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${RELATION}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="r${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, id) => `<Relationship Id="r${id}" Type="${RELATION}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}</Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
  };
  for (const [index, rows] of Object.values(sheets).entries()) {
    const xml = typeof rows === "string" ? rows : rows.map(rowOf).join("");
    parts[`xl/worksheets/sheet${index + 1}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

function rowOf(values, index) {
  const cells = values.map((value, column) => {
    const place = `r="${String.fromCharCode(65 + column)}${index + 1}"`;
    if (typeof value === "string") return `<c ${place} t="inlineStr"><is><t>${value}</t></is></c>`;
    return `<c ${place} s="${Array.isArray(value) ? 1 : 0}"><v>${value}</v></c>`;
  });
  return `<row r="${index + 1}">${cells.join("")}</row>`;
}
