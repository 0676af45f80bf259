// Imports a file of games, in Node or in a browser: read the file, plan what it adds and corrects, store that, and undo it.

export type { Counts } from "../../../domain/import/matching.ts";
export { DATE_ORDERS } from "../dates.ts";
export { ChoiceNeeded, type Choices } from "../messages.ts";
export * from "./file.ts";
export type { Owner } from "./owner.ts";
export { type ImportPlan, type ImportTarget, planImport } from "./plan.ts";
export { countsInWords, type ImportPreview, type NightPreview, sizeInWords } from "./preview.ts";
export * from "./reading.ts";
export * from "./store.ts";
export * from "./undo.ts";
