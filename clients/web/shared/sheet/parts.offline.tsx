// What a scoresheet shows beside its frames. It must work with no signal, but is not needed to enter the first ball.

export { Commentary } from "../commentary.tsx";
export { PinDiagram } from "./pin-diagram.tsx";
export { LineSummary } from "./summary.tsx";
export { Absentee, groupsOf } from "./teams.tsx";
export { SeriesTable, TeamTotals } from "./totals.tsx";
