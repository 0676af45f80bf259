// The pad that enters a ball: its keys, its pin deck and its keyboard shortcuts. It offers only outcomes that
// are possible with the pins that are standing.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { judgeBall, type Outcome } from "../../../../domain/bowling/ball.ts";
import type { Rack } from "../../../../domain/bowling/frame.ts";
import { Button } from "../../shared/controls/button.tsx";
import { PIN_ROWS } from "../../shared/sheet/frame.tsx";

const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

interface PadProps {
  /** Undefined if no ball can be entered, which turns the keys off. */
  readonly rack?: Rack;
  /** Says why the keys are off. It shows only if there is no `rack`. */
  readonly whyOff?: string;
  /** Any text that identifies the ball that is due. When it changes, the pins that were tapped are cleared. */
  readonly ballId: string;
  readonly onBall: (outcome: Outcome) => void;
  /** Extra keys, such as Undo. `shortcuts` has their keyboard shortcuts. */
  readonly children?: ComponentChildren;
  readonly shortcuts?: Shortcuts;
}

export function Pad({ rack, whyOff, ballId, onBall, children, shortcuts }: PadProps) {
  const pad = useShortcuts({ ...ballShortcuts(rack, onBall), ...shortcuts });
  const [tapped, setTapped] = useState({ ballId, standing: [] as readonly number[] });
  if (tapped.ballId !== ballId) setTapped({ ballId, standing: [] });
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
        <PinDeck rack={rack} standing={standing} onChange={(pins) => setTapped({ ballId, standing: pins })} />
        <Button kind="key enter" off={!leave?.ok} onPress={() => onBall({ standing })}>
          {leave?.ok
            ? `Enter ${leave.value.pins}${leave.value.split ? ", split" : ""}`
            : (!rack && whyOff) || "Tap the pins left standing"}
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

interface PinDeckProps {
  /** Undefined if no ball can be entered. */
  readonly rack?: Rack;
  readonly standing: readonly number[];
  readonly onChange: (standing: readonly number[]) => void;
}

// The scorer taps the pins that are left standing, and enters them with the key beside the deck.
function PinDeck({ rack, standing, onChange }: PinDeckProps) {
  const pinButton = (pin: number) => {
    const stands = standing.includes(pin);
    const after = stands ? standing.filter((other) => other !== pin) : [...standing, pin];
    const legal = rack && judgeBall({ standing: after }, rack, "").ok;
    return (
      <Button
        key={pin}
        kind="pin"
        label={`Pin ${pin}`}
        pressed={stands}
        off={!legal}
        onPress={() => onChange(after)}
      >
        {pin}
      </Button>
    );
  };
  return (
    <fieldset class="deck" aria-label="Pins left standing">
      {PIN_ROWS.map((row) => (
        <div key={row[0]}>{row.map(pinButton)}</div>
      ))}
    </fieldset>
  );
}

/** Maps a keyboard key, in lower case, to its action. */
export type Shortcuts = Readonly<Record<string, (() => unknown) | undefined>>;

/**
 * Listens on the whole window, so that a keyboard can enter balls wherever the focus is. Returns a ref for the
 * element that the shortcuts belong to. They do nothing while a dialog covers that element, or while a field
 * has the focus.
 */
export function useShortcuts(shortcuts: Shortcuts) {
  const owner = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (!isShortcutFor(owner.current, event)) return;
      const action = shortcuts[event.key.toLowerCase()];
      // In Firefox, an unhandled "/" opens Quick Find, which would swallow the balls that are typed next.
      if (action || event.key === "/") event.preventDefault();
      action?.();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  return owner;
}

function isShortcutFor(
  owner: Element | null,
  { ctrlKey, metaKey, altKey, repeat, target }: KeyboardEvent,
): boolean {
  const typing = target instanceof Element && target.matches("input, select");
  const inFront = document.querySelector("dialog[open]") === owner?.closest("dialog");
  return inFront && !(typing || ctrlKey || metaKey || altKey || repeat);
}
