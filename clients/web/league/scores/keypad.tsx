// The grid's keys as buttons. A phone's own number pad has no letters and may have no Enter, so this takes its place.

import { BOXES, pressKey, type Typing, takeText } from "./keys.ts";

const DIGITS = [..."1234567890"];
const COMMANDS = [
  { key: "b", text: "Blind", hint: "B" },
  { key: "v", text: "Vacant", hint: "V" },
  { key: "s", text: "Substitute", hint: "S" },
  { key: "a", text: "Adjust", hint: "A" },
  { key: "Enter", text: "Next", hint: "Enter" },
];

export function Keypad({ typing }: { typing: Typing }) {
  const write = (box: HTMLInputElement, digit: string) => {
    if (digit || box.selectionStart !== box.selectionEnd)
      box.setRangeText(digit, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    else box.value = box.value.slice(0, -1);
    takeText(typing, box, digit);
  };
  // The focus must stay in the box, which is what the key acts on.
  const pressing = (act: (box: HTMLInputElement) => unknown) => ({
    tabIndex: -1,
    onMouseDown: (event: Event) => event.preventDefault(),
    onClick: () => {
      const box = document.querySelector<HTMLInputElement>(`${BOXES}:focus`);
      if (box) act(box);
    },
  });
  return (
    <div class="score-keys">
      <div class="digits">
        {DIGITS.map((digit) => (
          <button key={digit} type="button" class="button" {...pressing((box) => write(box, digit))}>
            {digit}
          </button>
        ))}
        <button type="button" class="button" aria-label="Delete" {...pressing((box) => write(box, ""))}>
          ⌫
        </button>
        <button
          type="button"
          class="button"
          aria-label="Down"
          {...pressing((box) => pressKey(typing, box, "ArrowDown"))}
        >
          ↓
        </button>
      </div>
      <div class="commands">
        {COMMANDS.map(({ key, text, hint }) => (
          <button key={key} type="button" class="button" {...pressing((box) => pressKey(typing, box, key))}>
            <kbd>{hint}</kbd>
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}
