// One game of one line in the grid: the box that its total is typed in, with notes on anything unusual about
// it.

import { useLayoutEffect, useRef } from "preact/hooks";
import { judgeTotal } from "../../../../domain/bowling/total-only.ts";
import type { LineGame } from "../../../../domain/league/match.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { OpenGameButton } from "../game-access.tsx";
import type { Box } from "./card.ts";
import { focusBox, type Grid, pressKey, readInput } from "./keys.tsx";
import { bowlerName, type GridPosition, scoreInShort, type WeekEntry } from "./week-entry.ts";

interface ScoreBoxProps {
  readonly grid: Grid;
  readonly position: GridPosition;
  readonly box: Box;
  /** The member whom the line is named for. A box with another member has a substitute in mid-series. */
  readonly lineMember?: number;
  /** The game with the total, average and handicap that the league's rules give it. */
  readonly rated?: LineGame;
  readonly isMissing: boolean;
}

export function ScoreBox({ grid, position, box, lineMember: owner, rated, isMissing }: ScoreBoxProps) {
  const pins = rated?.total;
  const { member, typed, fromLanes, standing } = box;
  const input = useRef<HTMLInputElement>(null);
  const name = bowlerName(grid.league, member);
  const isAbsence = typed.blind || typed.vacant;
  const isSubstitute = member !== owner && !standing.vacant;
  const isOverruled = fromLanes.total !== undefined && !standing.onLanes;
  // Selects the "b140" of a blind or a vacancy, so that the next digit replaces it.
  useLayoutEffect(() => {
    if (isAbsence && input.current === document.activeElement) input.current?.select();
  }, [isAbsence, pins]);
  const press = (event: KeyboardEvent) => {
    const key = keyNameOf(event);
    if (key && input.current && pressKey(grid, input.current, key)) event.preventDefault();
  };
  return (
    <td>
      <input
        ref={input}
        class={isMissing ? "missing" : undefined}
        data-team={position.team}
        data-place={position.place}
        data-game={position.game}
        aria-label={`${name}, game ${position.game + 1}`}
        aria-invalid={!judgeTotal(typed.total ?? 0).ok || undefined}
        autocomplete="off"
        inputMode="none"
        maxLength={6}
        value={scoreInShort(typed, pins)}
        placeholder={scoreInShort(standing.onLanes ? fromLanes : {}, pins)}
        onFocus={(event) => focusBox(event.currentTarget)}
        onClick={(event) => event.currentTarget.select()}
        onKeyDown={press}
        onInput={(event) => readInput(grid, event.currentTarget, event.data ?? "")}
      />
      {isSubstitute && <small title={name}>{name}</small>}
      {isSubstitute && pins !== undefined && <small>hcp {rated?.handicap}</small>}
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
  const match = book.week.matches.find(({ teams }) => teams.some(({ team }) => team === position.team));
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

// Returns the key's name for `pressKey`, or undefined to ignore it. A held Enter is ignored, because it would
// run through all the teams and save them.
function keyNameOf({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): string | undefined {
  if (ctrlKey || metaKey || altKey || (repeat && key === "Enter")) return undefined;
  if (shiftKey && (key === "Tab" || key === "Enter")) return "Back";
  return key.length === 1 ? key.toLowerCase() : key;
}
