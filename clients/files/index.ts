// Imports a file of games, in Node or in a browser. There are three steps: read the file, plan whose games they
// become, and store them.

export { ChoiceNeeded, type Choices } from "./choices.ts";
export { DATE_ORDERS } from "./dates.ts";
export * from "./file.ts";
export * from "./games/plan.ts";
export * from "./games/reading.ts";
export * from "./games/store.ts";
export type { Owner } from "./owner.ts";
