// The keys that enter a ball. They offer only what can happen at the rack.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { judgeBall, type Outcome } from "../../../../domain/bowling/ball.ts";
import type { Rack } from "../../../../domain/bowling/frame.ts";
import { Button } from "../../shared/controls/button.tsx";
import { PinDeck } from "./pin-deck.tsx";
import { type Shortcuts, useShortcuts } from "./shortcuts.ts";

const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

interface PadProps {
  /** Absent when no ball can be entered. */
  readonly rack?: Rack;
  /** Differs from one ball to the next, so that pins tapped for one never carry over. */
  readonly place: string;
  readonly onBall: (outcome: Outcome) => void;
  /** More keys, and their shortcuts. */
  readonly children?: ComponentChildren;
  readonly shortcuts?: Shortcuts;
}

export function Pad({ rack, place, onBall, children, shortcuts }: PadProps) {
  const pad = useShortcuts({ ...ballShortcuts(rack, onBall), ...shortcuts });
  const [tapped, setTapped] = useState({ place, standing: [] as readonly number[] });
  if (tapped.place !== place) setTapped({ place, standing: [] });
  const { standing } = tapped;
  const leave = rack && standing.length > 0 ? judgeBall({ standing }, rack, "") : undefined;
  const spare = rack && !rack.fresh;
  const key = (outcome: Outcome, text: string) => (
    <Button
      key={text}
      kind={outcome.pins ? "key count" : "key"}
      off={!isLegal(outcome, rack)}
      onPress={() => onBall(outcome)}
    >
      {text}
    </Button>
  );
  return (
    <div class="pad" ref={pad}>
      <div class="leave">
        <PinDeck rack={rack} standing={standing} onChange={(pins) => setTapped({ place, standing: pins })} />
        <Button kind="key enter" off={!leave?.ok} onPress={() => onBall({ standing })}>
          {leave?.ok
            ? `Enter ${leave.value.pins}${leave.value.split ? ", split" : ""}`
            : "Tap the pins left standing"}
        </Button>
        <Button
          kind={spare ? "key clear spare" : "key clear"}
          off={!rack}
          onPress={() => onBall({ pins: rack?.pinsUp })}
        >
          <b aria-hidden="true">{spare ? "/" : "X"}</b>
          {spare ? "Spare" : "Strike"}
        </Button>
      </div>
      <div class="counts">
        {COUNTS.map((pins) => key({ pins }, String(pins)))}
        {key({ pins: 0 }, "Miss")}
      </div>
      <div class="more-keys">
        {children}
        {key({ foul: true }, "Foul")}
      </div>
    </div>
  );
}

function isLegal(outcome: Outcome, rack?: Rack): boolean {
  return rack !== undefined && judgeBall(outcome, rack, "").ok;
}

function ballShortcuts(rack: Rack | undefined, onBall: PadProps["onBall"]): Shortcuts {
  const outcomes: [string, Outcome][] = [
    ...[0, ...COUNTS].map((pins): [string, Outcome] => [String(pins), { pins }]),
    [rack?.fresh ? "x" : "/", { pins: rack?.pinsUp }],
    ["-", { pins: 0 }],
    ["f", { foul: true }],
  ];
  const legal = outcomes.filter(([, outcome]) => isLegal(outcome, rack));
  return Object.fromEntries(legal.map(([key, outcome]) => [key, () => onBall(outcome)]));
}
