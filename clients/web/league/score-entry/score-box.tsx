// One game of one line in the grid: the box that its total is typed in, with notes on anything unusual about
// it.

import { useLayoutEffect, useRef } from "preact/hooks";
import { judgeTotal } from "../../../../domain/bowling/total-only.ts";
import type { LineGame } from "../../../../domain/league/match.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { OpenGameButton } from "../game-access.tsx";
import type { Box } from "./card.ts";
import { digitsIn, focusBox, type Grid, placeCaret, pressKey, readInput } from "./keys.tsx";
import { bowlerName, type GridPosition, scoreInShort, type WeekEntry } from "./week-entry.ts";

interface ScoreBoxProps {
  readonly grid: Grid;
  readonly position: GridPosition;
  readonly box: Box;
  /** The member whom the line is named for. A box with another member has a substitute in mid-series. */
  readonly lineMember?: number;
  /** The game with the total, average and handicap that the league's rules give it. */
  readonly rated?: LineGame;
  /** True if some other line has a score for this game or a later one, and this box has none. */
  readonly isMissing: boolean;
  readonly isDisputed: boolean;
}

export function ScoreBox({
  grid,
  position,
  box,
  lineMember: owner,
  rated,
  isMissing,
  isDisputed,
}: ScoreBoxProps) {
  const pins = rated?.total;
  const { member, typed, fromLanes, standing } = box;
  const input = useRef<HTMLInputElement>(null);
  const name = bowlerName(grid.league, member);
  const text = scoreInShort(typed, pins);
  const expected = { blind: box.expectsBlind && !isMissing };
  const isSubstitute = member !== owner && !standing.vacant;
  const isOverruled = fromLanes.total !== undefined && !standing.onLanes;
  // Highlights text that was not typed here, such as a blind's "b140", to show that the next digit replaces it.
  useLayoutEffect(() => {
    if (input.current && input.current === document.activeElement) placeCaret(input.current);
  }, [text]);
  const press = (event: KeyboardEvent) => {
    const key = keyNameOf(event);
    if (key && input.current && pressKey(grid, input.current, key)) event.preventDefault();
  };
  return (
    <td>
      <input
        ref={input}
        class={isDisputed ? "disputed" : isMissing ? "missing" : undefined}
        data-team={position.team}
        data-place={position.place}
        data-game={position.game}
        aria-label={`${name}, game ${position.game + 1}`}
        aria-invalid={!judgeTotal(typed.total ?? 0, grid.league.rules.scoring).ok || undefined}
        autocomplete="off"
        inputMode="none"
        maxLength={6}
        value={text}
        placeholder={scoreInShort(standing.onLanes ? fromLanes : expected, pins)}
        onFocus={(event) => focusBox(event.currentTarget)}
        onMouseDown={highlight}
        onMouseUp={highlight}
        onKeyDown={press}
        onBeforeInput={prepareEdit}
        onInput={(event) => readInput(grid, event.currentTarget)}
      />
      {isSubstitute && <small title={name}>{name}</small>}
      {isSubstitute && pins !== undefined && <small>hcp {rated?.handicap}</small>}
      {rated?.teamTotal !== undefined && (
        <small class="team-total" title="What the team gets for a newcomer's game">
          team {rated.teamTotal}
        </small>
      )}
      {standing.counted === false && <small title="Kept out of the average">no avg</small>}
      {isOverruled && <small title="What the lanes have">was {fromLanes.total}</small>}
      <FramesButton entry={grid} position={position} text="frames" kind="frames-link" />
    </td>
  );
}

interface FramesButtonProps {
  readonly entry: WeekEntry;
  readonly position: GridPosition;
  readonly text: string;
  readonly kind?: string;
}

/**
 * Opens the game's scoresheet, to correct its frames. Shows nothing for a game that was not bowled ball by
 * ball.
 */
export function FramesButton({ entry: { league, ticket, book }, position, text, kind }: FramesButtonProps) {
  const { gameId, member } = book.sideOf(position.team)?.lines[position.place]?.games[position.game] ?? {};
  const match = book.matchOf(position.team);
  if (!gameId) return null;
  return (
    <span onClickCapture={() => book.rememberBeforeChange(match?.teams.map(({ team }) => team) ?? [])}>
      <OpenGameButton
        ticket={ticket}
        gameId={gameId}
        address={ADDRESSES.correct}
        text={text}
        kind={kind}
        label={`Open the frames of ${bowlerName(league, member)}, game ${position.game + 1}`}
      />
    </span>
  );
}

// Left to itself, the browser would put a caret where the mouse or the finger is, and end the highlight.
function highlight(event: MouseEvent & { readonly currentTarget: HTMLInputElement }): void {
  if (event.button !== 0) return;
  event.preventDefault();
  focusBox(event.currentTarget);
}

// A stray letter is refused, because it would take the place of a highlighted total and so delete it.
function prepareEdit(event: InputEvent & { readonly currentTarget: HTMLInputElement }): void {
  if (event.data && !digitsIn(event.data)) event.preventDefault();
  else placeCaret(event.currentTarget);
}

// Returns the key's name for `pressKey`, or undefined to ignore it. A held Enter is ignored, because it would
// run through all the teams and save them.
function keyNameOf({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): string | undefined {
  if (ctrlKey || metaKey || altKey || (repeat && key === "Enter")) return undefined;
  if (shiftKey && (key === "Tab" || key === "Enter")) return "Back";
  return key.length === 1 ? key.toLowerCase() : key;
}
