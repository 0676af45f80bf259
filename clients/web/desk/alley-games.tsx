// The alley's games, newest first, on a lane or not.

import { useEffect, useState } from "preact/hooks";
import type { Game } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { EarlierGames } from "../shared/cache.tsx";
import { DialogButton } from "../shared/controls/dialog.tsx";
import { Field } from "../shared/controls/form.tsx";
import { usePaged } from "../shared/old-polling.ts";
import { isFoundBy } from "../shared/search.ts";
import { dayInWords, lanesInWords, namesIn, timeInWords } from "../shared/words.ts";
import { lanesShowing, useDesk } from "./desk.ts";
import { GameDetails } from "./game-details.tsx";

const PAGE = 25;
// Every page is billed, so a misspelt name must not read years of games.
const SEARCHED_UNASKED = 250;

export function AlleyGames() {
  const { client, ticket } = useDesk();
  const paged = usePaged((cursor) => client.alleys.listGames(ticket, { limit: PAGE, cursor }));
  const [typed, setTyped] = useState("");
  const [deleted, setDeleted] = useState<readonly string[]>([]);
  const games = paged.items?.filter(({ id }) => !deleted.includes(id)) ?? [];
  const found = games.filter((game) => isFoundBy(typed, `${namesIn(game)} ${dayInWords(game.playedAt)}`));
  const searchesOn = typed !== "" && found.length < PAGE && games.length < SEARCHED_UNASKED && !paged.failure;
  useEffect(() => void (searchesOn && !paged.busy && paged.more?.()), [searchesOn, paged.busy, paged.items]);
  const searched = `${paged.more ? "the newest " : ""}${counted(games.length, "game")}`;
  return (
    <>
      <Field
        label="Search by name or day"
        type="search"
        autofocus
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <p class="quiet" role="status">
        {paged.busy ? "Loading…" : `${typed ? `Found ${found.length} in` : "Showing"} ${searched}.`}
      </p>
      <ul class="rows alley-games">
        {found.map((game) => (
          <GameRow key={game.id} game={game} onDeleted={() => setDeleted([...deleted, game.id])} />
        ))}
      </ul>
      <EarlierGames paged={paged} />
    </>
  );
}

function GameRow({ game, onDeleted }: { game: Game; onDeleted: () => void }) {
  const desk = useDesk();
  const lanes = lanesShowing(desk, game.id);
  // The list was read once, but a game that is on a lane is pushed.
  const { status, players = [] } = desk.lanes.find(({ gameId }) => gameId === game.id) ?? game;
  const facts = [
    timeInWords(game.playedAt),
    lanes.length > 0 && lanesInWords(lanes),
    game.series.number > 1 && `game ${game.series.number}`,
    status === "playing" && (lanes.length > 0 ? "playing" : "unfinished"),
  ];
  return (
    <li>
      <div>
        <a class="scores" href={ADDRESSES.review(game.id)}>
          {players.map(({ name, total, handicap = 0 }, index) => (
            <span key={index}>
              <bdi>{name}</bdi> <b>{total + handicap}</b>
            </span>
          ))}
        </a>
        <small class="quiet">{facts.filter(Boolean).join(" · ")}</small>
      </div>
      <DialogButton text="Edit" title={`Edit the game of ${namesIn(game)}`}>
        {() => <GameDetails gameId={game.id} onDeleted={onDeleted} />}
      </DialogButton>
    </li>
  );
}
