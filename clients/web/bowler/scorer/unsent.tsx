// The scorer's warning bar. It is not needed to enter a ball, so its code comes after the first screen.

import { partOnDemand } from "../../shared/on-demand.tsx";

export const UnsentWarning = partOnDemand(async () => (await import("./unsent.offline.tsx")).WarningBar);
