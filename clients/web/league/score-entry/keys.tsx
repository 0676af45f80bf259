// What each key does in a box of the grid, and the on-screen keypad that has the same keys.

import { judgeTotal } from "../../../../domain/bowling/total-only.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import { linesOf, withAbsence, withScore } from "./card.ts";
import { editCard, type GridPosition, type OpenDialog, saveTeams, type WeekEntry } from "./week-entry.ts";

const BOX_SELECTOR = "input[data-team]";

const DIGITS = [..."1234567890"];
const COMMANDS = [
  { key: "b", text: "Blind", hint: "B" },
  { key: "v", text: "Vacant", hint: "V" },
  { key: "s", text: "Substitute", hint: "S" },
  { key: "a", text: "Adjust", hint: "A" },
  { key: "Enter", text: "Next", hint: "Enter" },
];

/** The week that is being entered, with the way to open one of the grid's dialogs. */
export interface Grid extends WeekEntry {
  readonly openDialog: (dialog: OpenDialog) => void;
}

/**
 * Handles a key that was pressed in `box`. Returns true if it was handled, and false if it is left to the
 * browser. The key "Back" stands for Shift+Tab or Shift+Enter.
 */
export function pressKey(grid: Grid, box: HTMLInputElement, key: string): boolean {
  const position = positionOf(box);
  const { games } = rulesIn(grid.league, grid.book.week.number);
  const step = { Back: -1, ArrowLeft: -1, ArrowRight: 1, ArrowUp: -games, ArrowDown: games }[key];
  if (step) return moveFrom(box, step) || key !== "Back";
  if (key === "Enter" || key === "Tab") return advance(grid, box) || key === "Enter";
  if (key === "Escape") box.closest("section")?.querySelector("button")?.focus();
  else if (key === "v" || (key === "b" && hasBowler(grid, position)))
    editCard(grid, position.team, (card) => withAbsence(card, position, key === "b" ? "blind" : "vacant"));
  else if (key === "s" || key === "b") grid.openDialog({ ...position, about: "bowler" });
  else if (key === "a") grid.openDialog({ ...position, about: "line" });
  else return false;
  return true;
}

/**
 * Decides where the next character goes: after a total that is being typed, and otherwise over the box's whole text.
 * Call it just before each edit. The browser's own caret cannot be trusted. It lands between the digits after a click
 * or a tap on a highlighted total, and after them when a score from another device redraws the box.
 */
export function placeCaret(box: HTMLInputElement): void {
  const { length } = box.value;
  const isAllSelected = box.selectionStart === 0 && box.selectionEnd === length;
  if (isAllSelected || box.dataset.typing !== box.value) box.select();
  else box.setSelectionRange(length, length);
}

/** Returns the digits in a text, including the wide ones that a Japanese keyboard types. */
export function digitsIn(text: string): string {
  return text.normalize("NFKC").replace(/\D/g, "");
}

/** Puts the box's text on the card. If nobody holds the line, it asks who bowls instead. */
export function readInput(grid: Grid, box: HTMLInputElement): void {
  const position = positionOf(box);
  const digits = digitsIn(box.value);
  const needsBowler = digits !== "" && !hasBowler(grid, position);
  const total = digits === "" || needsBowler ? undefined : Number(digits);
  const text = String(total ?? "");
  if (box.value !== text) box.value = text;
  box.dataset.typing = text;
  editCard(grid, position.team, (card) => withScore(card, position, { total }));
  if (needsBowler) grid.openDialog({ ...position, about: "bowler" });
}

/**
 * Starts a new total in the box, and highlights the text that it will replace. Scrolls the box clear of the save bar
 * above and the keypad below.
 */
export function focusBox(box: HTMLInputElement): void {
  box.focus({ preventScroll: true });
  delete box.dataset.typing;
  box.select();
  box.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function focusBoxAt({ team, place, game }: GridPosition): void {
  const box = document.querySelector<HTMLInputElement>(
    `input[data-team="${team}"][data-place="${place}"][data-game="${game}"]`,
  );
  // When a dialog closes, Chromium gives the focus back to the box without a caret, and typed digits would go
  // nowhere. Blurring the box first restores the caret.
  box?.blur();
  if (box) focusBox(box);
}

// Moves to the next box, and saves the team when the cursor leaves the team's last box. The cursor stays on an
// impossible total such as 1771, which usually means that an Enter was missed. Returns false if there is no
// next box.
function advance(grid: Grid, box: HTMLInputElement): boolean {
  const { team, place, game } = positionOf(box);
  const { teamSize, games } = rulesIn(grid.league, grid.book.week.number);
  if (!judgeTotal(Number(box.value) || 0, grid.league.rules.scoring).ok) return moveFrom(box, 0);
  if (place === teamSize - 1 && game === games - 1) saveTeams(grid, [team]);
  return moveFrom(box, 1);
}

// At the grid's edge the cursor stays where it is, and starts a new total there. Returns false in that case.
function moveFrom(box: HTMLInputElement, step: number): boolean {
  const boxes = [...document.querySelectorAll<HTMLInputElement>(BOX_SELECTOR)];
  const next = boxes[boxes.indexOf(box) + step];
  focusBox(next ?? box);
  return Boolean(next);
}

function hasBowler(entry: WeekEntry, { team, place, game }: GridPosition): boolean {
  return linesOf(entry.book.cardOf(team))[place]?.boxes[game]?.member !== undefined;
}

function positionOf({ dataset }: HTMLInputElement): GridPosition {
  return { team: Number(dataset.team), place: Number(dataset.place), game: Number(dataset.game) };
}

// The grid's keys as buttons. A phone's own number pad has no letters and may have no Enter, so this takes its
// place.

export function Keypad({ grid }: { grid: Grid }) {
  const write = (box: HTMLInputElement, digit: string) => {
    placeCaret(box);
    const kept = box.value.slice(0, box.selectionStart ?? 0);
    box.value = digit ? kept + digit : kept.slice(0, -1);
    readInput(grid, box);
  };
  // A keypad button must not take the focus, because it acts on whichever box has the focus.
  const pressing = (act: (box: HTMLInputElement) => unknown) => ({
    tabIndex: -1,
    onMouseDown: (event: Event) => event.preventDefault(),
    onClick: () => {
      const box = document.querySelector<HTMLInputElement>(`${BOX_SELECTOR}:focus`);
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
          {...pressing((box) => pressKey(grid, box, "ArrowDown"))}
        >
          ↓
        </button>
      </div>
      <div class="commands">
        {COMMANDS.map(({ key, text, hint }) => (
          <button key={key} type="button" class="button" {...pressing((box) => pressKey(grid, box, key))}>
            <kbd>{hint}</kbd>
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}
