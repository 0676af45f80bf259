// What a scoresheet shows beside its frames. It must work with no signal, but is not needed to enter the first ball.

export { LineSummary } from "./summary.tsx";
export { SeriesTable, TeamTotals } from "./totals.tsx";
