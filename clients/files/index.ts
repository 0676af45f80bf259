// Imports a file of games in three steps, in Node or in a browser: read the file, plan whose games they become, and store them.

export { ChoiceNeeded, type Choices } from "./choices.ts";
export { DATE_ORDERS } from "./dates.ts";
export { type GamesFile, MAX_FILE_BYTES, openFile } from "./file.ts";
export { type Plan, planImport, type Target } from "./games/plan.ts";
export { type FiledGame, placeOf, type Reading, readFile } from "./games/reading.ts";
export { type Stored, storePlan } from "./games/store.ts";
export type { Owner } from "./owner.ts";
