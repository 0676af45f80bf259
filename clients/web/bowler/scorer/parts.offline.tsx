// The parts of the scoring screen that must work with no signal, but are not needed to enter the first ball.

export { Corrections } from "./corrections.tsx";
export { BowlerChoice, SimulateKey } from "./extra-keys.tsx";
export { Remarks } from "./remarks.tsx";
export { GameResult } from "./result.tsx";
export { Tools as ScorerTools } from "./tools.tsx";
