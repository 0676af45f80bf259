// The pad that enters a ball, by its count or by the pins that it left. It offers only outcomes that are possible
// with the pins that are standing.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { judgeBall, type Outcome } from "../../../../domain/bowling/ball.ts";
import type { Rack } from "../../../../domain/bowling/frame.ts";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { ignoreTaps } from "../../shared/controls/second-tap.ts";
import { useStore } from "../../shared/device.ts";
import { FULL_RACK, PIN_ROWS, PinDiagram } from "../../shared/sheet/frame.tsx";
import { type Shortcuts, useShortcuts } from "./shortcuts.ts";

const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

interface PadProps {
  /** Undefined if no ball can be entered, which turns the keys off. */
  readonly rack?: Rack;
  /** Any text that identifies the ball that is due. When it changes, the pins that were tapped are cleared. */
  readonly ballId: string;
  readonly onBall: (outcome: Outcome) => void;
  /** Says whether a ball that knocks down `pins` is the last of its frame. */
  readonly endsFrame?: (pins: number) => boolean;
  /** The key that takes something back. It is off without `onPress`. */
  readonly undo: Pick<KeyProps, "icon" | "onPress"> & { readonly text: string };
  readonly shortcuts?: Shortcuts;
}

export function Pad({ rack, ballId, onBall, endsFrame, undo, shortcuts }: PadProps) {
  const pad = useShortcuts({ ...ballShortcuts(rack, onBall), u: undo.onPress, ...shortcuts });
  const { showsDeck, switchKeys, failure } = useDeckOrCounts();
  const due = `${ballId} ${showsDeck}`;
  const [tapped, setTapped] = useState({ due, standing: [] as readonly number[] });
  if (tapped.due !== due) setTapped({ due, standing: [] });
  const { standing } = tapped;
  // After the last ball of a rack or a frame, the same key would enter a ball at new pins, and often another bowler's.
  const key = (kind: string, outcome: Outcome, text: string) => (
    <Key
      key={text}
      kind={kind}
      once={!rack?.fresh || endsFrame?.(outcome.pins ?? 0)}
      onPress={pressFor(outcome, rack, onBall)}
    >
      {text}
    </Key>
  );
  return (
    <div class="pad" ref={pad}>
      <div class="counts" hidden={showsDeck}>
        {COUNTS.map((pins) => key("count", { pins }, String(pins)))}
      </div>
      <fieldset class="deck" aria-label="Pins left standing" hidden={!showsDeck}>
        <PinRows rack={rack} standing={standing} onChange={(pins) => setTapped({ due, standing: pins })} />
        <p>Tap pins left up</p>
      </fieldset>
      <Key kind="tool" icon={undo.icon} onPress={undo.onPress}>
        {undo.text}
      </Key>
      <Key kind="tool" onPress={switchKeys}>
        <span class="key-picture" aria-hidden="true">
          {showsDeck ? "123" : <PinDiagram standing={FULL_RACK} />}
        </span>
        {showsDeck ? "Counts" : "Pins"}
      </Key>
      {key("foul-key", { foul: true }, "Foul")}
      {key("miss-key", { pins: 0 }, "Miss")}
      <LargeKey rack={rack} standing={standing} onBall={onBall} />
      <Failure of={failure} />
    </div>
  );
}

// The device remembers which of the two it showed last.
function useDeckOrCounts() {
  const saved = useStore().onDevice<boolean>("pinfall.deck");
  const { failure, run } = useAttempt();
  const showsDeck = saved.get() === true;
  return { showsDeck, switchKeys: () => run(() => saved.set(!showsDeck)), failure };
}

interface KeyProps {
  readonly kind: string;
  readonly icon?: LucideIcon;
  /** A press changes what the key means, so the second half of a double tap is ignored. */
  readonly once?: boolean;
  readonly onPress?: () => unknown;
  readonly children: ComponentChildren;
}

export function Key({ kind, icon: Icon, once, onPress, children }: KeyProps) {
  const press = (key: Element) => {
    if (once && onPress) ignoreTaps(key);
    onPress?.();
  };
  return (
    <button
      type="button"
      class={`key ${kind}`}
      aria-disabled={!onPress || undefined}
      onClick={(event) => press(event.currentTarget)}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface DeckState {
  /** Undefined if no ball can be entered. */
  readonly rack?: Rack;
  /** The pins that have been tapped. */
  readonly standing: readonly number[];
}

// Enters what the deck shows. With no pin standing, that is a strike or a spare.
function LargeKey({ rack, standing, onBall }: DeckState & Pick<PadProps, "onBall">) {
  const leave = rack && standing.length > 0 ? judgeBall({ standing }, rack, "") : undefined;
  if (leave?.ok)
    return (
      <Key kind="large enter" once onPress={() => onBall({ standing })}>
        {`Enter ${leave.value.pins}${leave.value.split ? ", split" : ""}`}
      </Key>
    );
  const spare = rack && !rack.fresh;
  return (
    <Key
      kind={spare ? "large spare" : "large"}
      once={spare}
      onPress={pressFor({ pins: rack?.pinsUp }, rack, onBall)}
    >
      <b aria-hidden="true">{spare ? "/" : "X"}</b>
      {spare ? "Spare" : "Strike"}
    </Key>
  );
}

function PinRows({
  rack,
  standing,
  onChange,
}: DeckState & { onChange: (standing: readonly number[]) => void }) {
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
        <span>{pin}</span>
      </Button>
    );
  };
  return PIN_ROWS.map((row) => <div key={row[0]}>{row.map(pinButton)}</div>);
}

/** Returns the action that enters `outcome`, or undefined if that cannot happen at `rack`. */
function pressFor(outcome: Outcome, rack: Rack | undefined, onBall: PadProps["onBall"]) {
  return rack && judgeBall(outcome, rack, "").ok ? () => onBall(outcome) : undefined;
}

function ballShortcuts(rack: Rack | undefined, onBall: PadProps["onBall"]): Shortcuts {
  const outcomes: [string, Outcome][] = [
    ...[0, ...COUNTS].map((pins): [string, Outcome] => [String(pins), { pins }]),
    [rack?.fresh ? "x" : "/", { pins: rack?.pinsUp }],
    ["-", { pins: 0 }],
    ["f", { foul: true }],
  ];
  return Object.fromEntries(outcomes.map(([key, outcome]) => [key, pressFor(outcome, rack, onBall)]));
}
