// A match that has started: its latest game as it is pushed, and what the desk can do with it.

import { gameBehind } from "../../../domain/bowling/preview.ts";
import { hasBegun, lineupsAfter } from "../../../domain/league/lineups.ts";
import type { Game, Match } from "../../client/index.ts";
import { ADDRESSES } from "../addresses.ts";
import { Confirmation } from "../controls/confirmation.tsx";
import { DialogButton } from "../controls/dialog.tsx";
import { GameLinks } from "../desk/game-links.tsx";
import { useDevice } from "../device.ts";
import { TeamTotals } from "../sheet/team-totals.tsx";
import { useCatchUp, useRereading } from "../watching/match.ts";
import { ConnectionLight, useWatchedGame } from "../watching/watched-game.tsx";
import { gameNumber, headline } from "../words.ts";
import { MatchLineups } from "./match-lineups.tsx";
import { NextGame } from "./next-game.tsx";
import type { Night } from "./night.ts";
import { OpenGame } from "./open-game.tsx";

const CANCELLING =
  "Its game is deleted, and it can be started again. A phone that is scoring it with no signal cannot send its balls.";

export function StartedMatch({ night, match, firstId }: { night: Night; match: Match; firstId: string }) {
  // The first game may have been deleted, while a later one has totals.
  const bowledIn = match.teams
    .flatMap(({ lines }) => lines.flatMap(({ games }) => games))
    .find(({ gameId }) => gameId);
  const { game, gone, connection } = useWatchedGame(bowledIn?.gameId ?? firstId, { follow: true });
  // Deleting its games frees the match a moment later.
  useRereading(night.read, gone && firstId);
  if (gone) return <p class="quiet">Its game has been deleted, or has expired.</p>;
  return (
    <>
      <div class="spread">
        <b>{game ? progressOf(night, game) : "Started"}</b>
        <ConnectionLight connection={connection} />
      </div>
      {game && <UnderWay night={night} match={match} game={game} />}
    </>
  );
}

function UnderWay({ night, match, game }: { night: Night; match: Match; game: Game }) {
  const { client } = useDevice();
  const { league, ticket, read } = night;
  useCatchUp(game, read);
  const number = gameNumber(game);
  const begun = hasBegun(gameBehind(game));
  const toCome = begun ? number + 1 : number;
  const held = { id: game.id, token: ticket.token };
  return (
    <>
      <TeamTotals game={game} match={match} />
      <div class="buttons">
        <OpenGame text="Score" ticket={ticket} gameId={game.id} address={ADDRESSES.score} />
        <DialogButton text="Link and code">{() => <GameLinks game={held} />}</DialogButton>
        <a class="button" href={ADDRESSES.overhead(game.id)}>
          Overhead
        </a>
        {toCome === 1 && (
          <Confirmation
            text="Cancel the start"
            warning={CANCELLING}
            onConfirm={({ keyed }) =>
              client.deleteGame({ ...held, version: game.version }, keyed(game.version))
            }
          />
        )}
      </div>
      {game.league && toCome <= league.rules.games && (
        <MatchLineups night={night} match={match} lineups={lineupsAfter(game, match.lineups)} game={toCome} />
      )}
      {game.status === "finished" && number < league.rules.games && <NextGame key={game.id} game={held} />}
    </>
  );
}

function progressOf({ league }: Night, game: Game): string {
  const number = gameNumber(game);
  if (number > league.rules.games) return "The match is over. They are bowling on, outside the league.";
  const frame = Math.min(...game.players.flatMap(({ next }) => next?.frame ?? []));
  return `Game ${number} of ${league.rules.games} · ${game.status === "playing" ? `frame ${frame}` : headline(game)}`;
}
