// The period that statistics are shown for, in this device's own calendar.

import type { Period } from "../../client/index.ts";
import { Choice } from "../shared/controls/form.tsx";
import { dayOnDevice } from "../shared/words.ts";

const SPANS = Object.entries({ all: "All time", year: "This year", month: "This month", day: "Today" });

export function PeriodChoice({ onChoose }: { onChoose: (span: string) => void }) {
  return <Choice label="Period" name="period" options={SPANS} onChoose={onChoose} />;
}

export function periodOf(span: string): Period {
  const today = dayOnDevice(Date.now());
  const from = { year: `${today.slice(0, 4)}-01-01`, month: `${today.slice(0, 7)}-01`, day: today }[span];
  return from ? { from, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone } : {};
}

export function isIn({ from = "" }: Period, playedAt: string): boolean {
  return dayOnDevice(playedAt) >= from;
}
