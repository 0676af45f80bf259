// Two people's scores for one team, side by side, and the choice between them.

import type { Scores } from "../../../../domain/league/scores.ts";
import { Button } from "../../shared/controls/button.tsx";
import { type Card, linesOf } from "./card.ts";
import { cardOf, type Entry, nameOf, save } from "./entry.ts";
import { scoreInShort } from "./score-box.tsx";

export function Dispute({ entry, team }: { entry: Entry; team: number }) {
  const { book } = entry;
  const card = cardOf(entry, team);
  const mine = cardInWords(card, card.entered);
  const theirs = cardInWords(card, book.sideOf(team)?.entered);
  const version = (title: string, own: readonly string[], other: readonly string[]) => (
    <div>
      <h4>{title}</h4>
      <ul aria-label={title}>
        {own.map((line, place) => (
          <li key={place}>{line === other[place] ? line : <mark>{line}</mark>}</li>
        ))}
      </ul>
    </div>
  );
  const keepMine = () => {
    book.overrule(team);
    save(entry, [team]);
  };
  return (
    <div class="score-dispute">
      <p role="alert">Somebody else has saved other scores for this team. Which are right?</p>
      {version("Yours", mine, theirs)}
      {version("Theirs", theirs, mine)}
      <Button onPress={keepMine}>Save mine</Button>
      <Button onPress={() => book.discard(team)}>Keep theirs</Button>
    </div>
  );
}

/** Says all that `entered` holds, a line at a time. */
export function cardInWords(card: Card, entered?: Scores): string[] {
  const lines = linesOf({ ...card, entered }).map(({ member, average, handicap, boxes }) => {
    const games = boxes.map(({ standing }) => {
      const bowler =
        standing.member && standing.member !== member && `(${nameOf(card.league, standing.member)})`;
      return [scoreInShort(standing) || "–", bowler, standing.counted === false && "(no avg)"];
    });
    const rulings = [average !== undefined && `avg ${average}`, handicap !== undefined && `hcp ${handicap}`];
    return [`${nameOf(card.league, member)}:`, ...games.flat(), ...rulings].filter(Boolean).join(" ");
  });
  return entered?.points === undefined ? lines : [...lines, `Points: ${entered.points}`];
}
