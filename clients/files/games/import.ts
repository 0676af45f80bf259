// Imports a file of games, in Node or in a browser. There are three steps: read the file, plan whose games they
// become, and store them.

export { DATE_ORDERS } from "../dates.ts";
export { ChoiceNeeded, type Choices } from "../messages.ts";
export * from "./file.ts";
export type { Owner } from "./owner.ts";
export * from "./plan.ts";
export * from "./reading.ts";
export * from "./store.ts";
