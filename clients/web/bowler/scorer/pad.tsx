// The pad that enters a ball, by its count or by the pins that it left. It offers only outcomes that are possible
// with the pins that are standing.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { judgeBall, type Outcome } from "../../../../domain/bowling/ball.ts";
import { ballAt, type Rack } from "../../../../domain/bowling/frame.ts";
import type { Scoring } from "../../../../domain/bowling/scoring.ts";
import { hasPinValues } from "../../../../domain/bowling/variant.ts";
import { capitalised } from "../../../../domain/capitalised.ts";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { ignoreTaps } from "../../shared/controls/second-tap.ts";
import { useStore } from "../../shared/device.ts";
import { LoadingPart, partOnDemand } from "../../shared/on-demand.tsx";
import { type Shortcuts, useShortcuts } from "./shortcuts.ts";

const Deck = partOnDemand(async () => (await import("./deck.offline.tsx")).Deck, LoadingPart);
const PinDiagram = partOnDemand(async () => (await import("../../shared/sheet/parts.offline.tsx")).PinDiagram);

const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

interface PadProps {
  readonly scoring: Scoring;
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

/** What has been tapped for the ball that is due, and is not yet entered. */
interface Tapped {
  readonly standing: readonly number[];
  /** Only where a foul's pins count. The Foul key then marks the ball, and enters nothing. */
  readonly foul?: true;
}

export function Pad({ scoring, rack, ballId, onBall: enter, endsFrame, undo, shortcuts }: PadProps) {
  const { showsDeck, switchKeys, failure } = useDeckOrCounts(scoring);
  const [{ standing, foul }, tap] = useTapped(`${ballId} ${showsDeck}`);
  const onBall = (outcome: Outcome) => enter(foul ? { ...outcome, foul } : outcome);
  const press = (outcome: Outcome) =>
    rack && judgeBall(outcome, rack, "").ok ? () => onBall(outcome) : undefined;
  const toggle = (pin: number) => {
    const after = standing.includes(pin) ? standing.filter((other) => other !== pin) : [...standing, pin];
    return press({ standing: after }) && (() => tap({ standing: after, foul }));
  };
  const onFoul = scoring.foulPenalty
    ? rack && (() => tap({ standing, foul: !foul || undefined }))
    : press({ foul: true });
  // In five-pin there are no counts, so the digits 1 to 5 stand for its pins from the left.
  const digits = COUNTS.map((digit) => [digit, switchKeys ? press({ pins: digit }) : toggle(digit)]);
  const pad = useShortcuts({
    ...Object.fromEntries(digits),
    0: press({ pins: 0 }),
    "-": press({ pins: 0 }),
    [rack?.fresh ? "x" : "/"]: press({ pins: rack?.pinsUp }),
    e: standing.length > 0 ? press({ standing }) : undefined,
    f: onFoul,
    u: undo.onPress,
    ...shortcuts,
  });
  // After the last ball of a rack or a frame, the same key would enter a ball at new pins, and often another bowler's.
  const isLast = (pins: number) =>
    (rack && ballAt(rack) === scoring.ballsPerRack) || pins === rack?.pinsUp || endsFrame?.(pins);
  const key = (kind: string, pins: number, text: string, onPress = press({ pins })) => (
    <Key key={text} kind={kind} once={isLast(pins)} onPress={onPress}>
      {text}
    </Key>
  );
  return (
    <div class={switchKeys ? "pad" : "pad only-deck"} ref={pad}>
      <div class="counts" hidden={showsDeck}>
        {COUNTS.map((pins) => key("count", pins, String(pins)))}
      </div>
      <fieldset class="deck" aria-label="Pins left standing" hidden={!showsDeck}>
        <Deck scoring={scoring} standing={standing} toggle={toggle} />
      </fieldset>
      <Key kind="tool" icon={undo.icon} onPress={undo.onPress}>
        {undo.text}
      </Key>
      {switchKeys && (
        <Key kind="tool" onPress={switchKeys}>
          <span class="key-picture" aria-hidden="true">
            {showsDeck ? "123" : <PinDiagram />}
          </span>
          {showsDeck ? "Counts" : "Pins"}
        </Key>
      )}
      {scoring.foulPenalty ? (
        <Button kind="key foul-key" pressed={foul === true} off={!rack} onPress={() => onFoul?.()}>
          Foul
        </Button>
      ) : (
        key("foul-key", 0, "Foul", onFoul)
      )}
      {key("miss-key", 0, "Miss")}
      <LargeKey rack={rack} standing={standing} foul={foul} onBall={onBall} />
      <Failure of={failure} />
    </div>
  );
}

// `due` identifies the ball that is due. When it changes, what was tapped is cleared.
function useTapped(due: string): [Tapped, (tapped: Tapped) => void] {
  const [tapped, setTapped] = useState<Tapped & { due: string }>({ due, standing: [] });
  if (tapped.due !== due) setTapped({ due, standing: [] });
  return [tapped, (now) => setTapped({ ...now, due })];
}

// The device remembers which of the two it showed last. Where the pins differ in value there is only the deck.
function useDeckOrCounts(scoring: Scoring) {
  const saved = useStore().onDevice<boolean>("pinfall.deck");
  const { failure, run } = useAttempt();
  if (hasPinValues(scoring)) return { showsDeck: true };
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

// Enters what the deck shows. With no pin standing, that is a ball that clears the rack. Only Strike may
// be tapped twice in quick succession, because somebody who is catching up enters several in a row.
function LargeKey({ rack, standing, foul, onBall }: Tapped & Pick<PadProps, "rack" | "onBall">) {
  const leave = rack && standing.length > 0 ? judgeBall({ standing }, rack, "") : undefined;
  const note = foul ? ", foul" : "";
  if (leave?.ok)
    return (
      <Key kind="large enter" once onPress={() => onBall({ standing })}>
        {`Enter ${leave.value.pins}${leave.value.split ? ", split" : note}`}
      </Key>
    );
  const ball = rack ? ballAt(rack) : 1;
  const text = ["Strike", "Spare", capitalised(rack?.scoring.words.tenBox ?? "all down")][ball - 1];
  return (
    <Key
      kind={["large", "large spare", "large clear"][ball - 1] ?? ""}
      once={ball > 1}
      onPress={rack && (() => onBall({ pins: rack.pinsUp }))}
    >
      <b aria-hidden="true">{"X/"[ball - 1] ?? rack?.pinsUp}</b>
      {text + note}
    </Key>
  );
}
