// What each key does in a box of the grid, from a keyboard or from the buttons that stand in for one.

import { judgeTotal } from "../../../../domain/bowling/total-only.ts";
import { linesOf, withAbsence, withScore } from "./card.ts";
import { type Asking, cardOf, type Entry, edit, save, type TeamSpot } from "./entry.ts";

export const BOXES = "input[data-team]";

export interface Typing extends Entry {
  readonly ask: (asking: Asking) => void;
}

/** False for a key that the browser should deal with. `Back` is Shift and Tab. */
export function pressKey(typing: Typing, box: HTMLInputElement, key: string): boolean {
  const spot = spotOf(box);
  const { games } = typing.league.rules;
  const step = { Back: -1, ArrowLeft: -1, ArrowRight: 1, ArrowUp: -games, ArrowDown: games }[key];
  if (step) return moveFrom(box, step);
  if (key === "Enter" || key === "Tab") return goOn(typing, box) || key === "Enter";
  if (key === "Escape") box.closest("section")?.querySelector("button")?.focus();
  else if (key === "v" || (key === "b" && hasBowler(typing, spot)))
    edit(typing, spot.team, (card) => withAbsence(card, spot, key === "b" ? "blind" : "vacant"));
  else if (key === "s" || key === "b") typing.ask({ ...spot, about: "bowler" });
  else if (key === "a") typing.ask({ ...spot, about: "line" });
  else return false;
  return true;
}

/** Takes in what the box holds after `added` was typed. A blind or a vacancy is replaced whole. */
export function takeText(typing: Typing, box: HTMLInputElement, added: string): void {
  const spot = spotOf(box);
  const { blind, vacant } = linesOf(cardOf(typing, spot.team))[spot.place]?.boxes[spot.game]?.typed ?? {};
  const digits = (blind || vacant ? added : box.value).normalize("NFKC").replace(/\D/g, "");
  const needsBowler = digits !== "" && !hasBowler(typing, spot);
  if (box.value !== digits) box.value = digits;
  const total = digits === "" || needsBowler ? undefined : Number(digits);
  edit(typing, spot.team, (card) => withScore(card, spot, { total }));
  if (!needsBowler) return;
  box.value = "";
  typing.ask({ ...spot, about: "bowler" });
}

/** What is typed next replaces what the box has. It is scrolled clear of the bar above and the keys below. */
export function enterBox(box: HTMLInputElement): void {
  box.focus({ preventScroll: true });
  box.select();
  box.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function goTo({ team, place, game }: TeamSpot): void {
  const box = document.querySelector<HTMLInputElement>(
    `input[data-team="${team}"][data-place="${place}"][data-game="${game}"]`,
  );
  // A dialog that closes hands the focus back without a caret in Chromium, and digits would then go nowhere.
  box?.blur();
  if (box) enterBox(box);
}

// Past a team's last box, the team is saved. A total that cannot be holds the cursor, as an Enter was likely missed.
function goOn(typing: Typing, box: HTMLInputElement): boolean {
  const { team, place, game } = spotOf(box);
  const { teamSize, games } = typing.league.rules;
  if (!judgeTotal(Number(box.value) || 0).ok) return moveFrom(box, 0);
  if (place === teamSize - 1 && game === games - 1) save(typing, [team]);
  return moveFrom(box, 1);
}

function moveFrom(box: HTMLInputElement, step: number): boolean {
  const boxes = [...document.querySelectorAll<HTMLInputElement>(BOXES)];
  const next = boxes[boxes.indexOf(box) + step];
  if (next) enterBox(next);
  return Boolean(next);
}

function hasBowler(entry: Entry, { team, place, game }: TeamSpot): boolean {
  return linesOf(cardOf(entry, team))[place]?.boxes[game]?.member !== undefined;
}

function spotOf({ dataset }: HTMLInputElement): TeamSpot {
  return { team: Number(dataset.team), place: Number(dataset.place), game: Number(dataset.game) };
}
