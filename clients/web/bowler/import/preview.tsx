// What an import would store, and how the file was read to get it.

import type { FiledGame, Plan, Reading } from "../../../files/index.ts";
import { counted } from "../../../words.ts";
import { Button } from "../../shared/controls/button.tsx";
import { dayInWords } from "../../shared/words.ts";

const SHOWN_GAMES = 10;

interface PreviewProps {
  readonly reading: Reading;
  readonly plan: Plan;
  readonly onAccept: (plan: Plan) => void;
}

export function Preview({ reading, plan, onAccept }: PreviewProps) {
  const { games, newRegulars } = plan;
  const unshown = games.length - SHOWN_GAMES;
  return (
    <>
      <p class="quiet">{reading.layout}</p>
      {[...reading.warnings, ...plan.warnings].map((warning) => (
        <p key={warning} class="banner">
          {warning}
        </p>
      ))}
      <ol class="filed" aria-label="Games to import">
        {games.slice(0, SHOWN_GAMES).map((game, index) => (
          <FiledRow key={index} game={game} />
        ))}
      </ol>
      {unshown > 0 && <p class="quiet">and {counted(unshown, "more game")}</p>}
      {newRegulars.length > 0 && <p>New regulars: {newRegulars.map(({ name }) => name).join(", ")}</p>}
      {games.length + newRegulars.length > 0 ? (
        <Button kind="button primary" onPress={() => onAccept(plan)}>
          Import {counted(games.length, "game")}
        </Button>
      ) : (
        <p role="status">There is nothing to import.</p>
      )}
    </>
  );
}

function FiledRow({ game: { playedAt, players } }: { game: FiledGame }) {
  return (
    <li>
      <span class="quiet">{playedAt ? dayInWords(playedAt) : "Today"}</span>
      <div>
        {players.map(({ name, score, total }, index) => (
          <p key={index}>
            <bdi>{name}</bdi>
            {total !== undefined && <small class="quiet">total only</small>}
            <b>{score}</b>
          </p>
        ))}
      </div>
    </li>
  );
}
