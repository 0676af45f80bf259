// One game of one line: the box that its total is typed in, and a note on whatever is unusual about it.

import { useLayoutEffect, useRef } from "preact/hooks";
import { judgeTotal } from "../../../../domain/bowling/total-only.ts";
import type { LineGame } from "../../../../domain/league/match.ts";
import type { GameScore } from "../../../../domain/league/scores.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { OpenGame } from "../match/open-game.tsx";
import type { Box } from "./card.ts";
import { type Entry, nameOf, type TeamSpot } from "./entry.ts";
import { enterBox, pressKey, type Typing, takeText } from "./keys.ts";

interface ScoreBoxProps {
  readonly typing: Typing;
  readonly spot: TeamSpot;
  readonly box: Box;
  /** The line's own member, as against a substitute in mid-series. */
  readonly owner?: number;
  /** As the rules reckon it. */
  readonly rated?: LineGame;
  readonly isMissing: boolean;
}

export function ScoreBox({ typing, spot, box, owner, rated, isMissing }: ScoreBoxProps) {
  const pins = rated?.total;
  const { member, typed, fromLanes, standing } = box;
  const input = useRef<HTMLInputElement>(null);
  const name = nameOf(typing.league, member);
  const isAbsence = typed.blind || typed.vacant;
  const isSubstitute = member !== owner && !standing.vacant;
  const isOverruled = fromLanes.total !== undefined && !standing.onLanes;
  // The next digit then replaces it, as it would a total that the cursor has just come to.
  useLayoutEffect(() => {
    if (isAbsence && input.current === document.activeElement) input.current?.select();
  }, [isAbsence, pins]);
  const press = (event: KeyboardEvent) => {
    const key = keyOf(event);
    if (key && input.current && pressKey(typing, input.current, key)) event.preventDefault();
  };
  return (
    <td>
      <input
        ref={input}
        class={isMissing ? "missing" : undefined}
        data-team={spot.team}
        data-place={spot.place}
        data-game={spot.game}
        aria-label={`${name}, game ${spot.game + 1}`}
        aria-invalid={!judgeTotal(typed.total ?? 0).ok || undefined}
        autocomplete="off"
        inputMode="none"
        maxLength={6}
        value={scoreInShort(typed, pins)}
        placeholder={scoreInShort(standing.onLanes ? fromLanes : {}, pins)}
        onFocus={(event) => enterBox(event.currentTarget)}
        onClick={(event) => event.currentTarget.select()}
        onKeyDown={press}
        onInput={(event) => takeText(typing, event.currentTarget, event.data ?? "")}
      />
      {isSubstitute && <small title={name}>{name}</small>}
      {isSubstitute && pins !== undefined && <small>hcp {rated?.handicap}</small>}
      {standing.counted === false && <small title="Kept out of the average">no avg</small>}
      {isOverruled && <small title="What the lanes have">was {fromLanes.total}</small>}
      <Scoresheet entry={typing} spot={spot} text="frames" kind="frames-link" />
    </td>
  );
}

interface ScoresheetProps {
  readonly entry: Entry;
  readonly spot: TeamSpot;
  readonly text: string;
  readonly kind?: string;
}

/** Nothing for a game that was not bowled ball by ball. */
export function Scoresheet({ entry: { league, ticket, book }, spot, text, kind }: ScoresheetProps) {
  const { gameId, member } = book.sideOf(spot.team)?.lines[spot.place]?.games[spot.game] ?? {};
  const match = book.week.matches.find(({ teams }) => teams.some(({ team }) => team === spot.team));
  if (!gameId) return null;
  return (
    <span onClickCapture={() => book.noteBefore(match?.teams.map(({ team }) => team) ?? [])}>
      <OpenGame
        ticket={ticket}
        gameId={gameId}
        address={ADDRESSES.correct}
        text={text}
        kind={kind}
        label={`Open the frames of ${nameOf(league, member)}, game ${spot.game + 1}`}
      />
    </span>
  );
}

/** As a league's sheet has it: 177, b140 or v120. */
export function scoreInShort({ total, blind, vacant }: GameScore, pins: number | "" = ""): string {
  return blind || vacant ? `${blind ? "b" : "v"}${pins}` : String(total ?? "");
}

// An Enter that is held would run through the teams, and save them.
function keyOf({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): string | undefined {
  if (ctrlKey || metaKey || altKey || (repeat && key === "Enter")) return undefined;
  if (shiftKey && (key === "Tab" || key === "Enter")) return "Back";
  return key.length === 1 ? key.toLowerCase() : key;
}
