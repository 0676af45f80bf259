// The card of a match that has started: its latest game, live, and what the desk can do with it.

import { gameFromScoreboard } from "../../../../domain/bowling/preview.ts";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import { hasBegun } from "../../../../domain/bowling/series.ts";
import { lineupsAfter } from "../../../../domain/league/fixture.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import type { Game, Match } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { ClaimedPlayers } from "../../shared/claimed-players.tsx";
import { Confirmation, DialogButton } from "../../shared/controls/dialog.tsx";
import type { Submission } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { GameLinks, NextGame } from "../../shared/game-actions.tsx";
import { ConnectionLight } from "../../shared/live.tsx";
import { useWatchedSeries } from "../../shared/live-series.ts";
import type { RecordedGame } from "../../shared/sheet/league-totals.tsx";
import { recordOf, useCatchUp, useRereading } from "../../shared/sheet/match-points.tsx";
import { TeamTotals } from "../../shared/sheet/totals.tsx";
import { gameTitle, headline, lanesInWords } from "../../shared/words.ts";
import { OpenGameButton, useMayWith } from "../game-access.tsx";
import { forgetToday } from "./bowled-on.tsx";
import { MatchLineups } from "./lineups.tsx";
import type { LeagueNight } from "./night.ts";

const CANCELLING =
  "Its game is deleted, and it can be started again. A phone that is scoring it with no signal cannot send its balls.";

export function StartedMatch({ night, match, firstId }: { night: LeagueNight; match: Match; firstId: string }) {
  // The match's first game may have been deleted. So if some game has sent totals to the league, the series is
  // followed from that game instead.
  const bowledIn = match.teams
    .flatMap(({ lines }) => lines.flatMap(({ games }) => games))
    .find(({ gameId }) => gameId);
  const { game, gone, connection } = useWatchedSeries(bowledIn?.gameId ?? firstId);
  // A moment after a match's games are deleted, the server marks the match as not started. The week is read
  // again, a few times at most, until it shows that.
  useRereading(night.read, gone && firstId);
  if (gone) return <p class="quiet">Its game has been deleted, or has expired.</p>;
  return (
    <>
      <div class="spread">
        <b>{game ? progressOf(night, recordOf(match).game(game)) : "Started"}</b>
        <ConnectionLight connection={connection} />
      </div>
      {game && <UnderWay night={night} match={match} game={game} />}
    </>
  );
}

function UnderWay({ night, match, game }: { night: LeagueNight; match: Match; game: Game }) {
  const { client } = useDevice();
  const { league, ticket, week, read } = night;
  const { games } = rulesIn(league, week);
  const may = useMayWith(ticket);
  useCatchUp(game, read);
  const number = game.series.number;
  const begun = hasBegun(gameFromScoreboard(game));
  const nextUnbegun = begun ? number + 1 : number;
  const gameTicket = { id: game.id, token: ticket.token };
  const cancel = async ({ keyed }: Submission) => {
    await client.deleteGame({ ...gameTicket, version: game.version }, keyed(game.version));
    if (read.answer) await forgetToday(client, ticket, read.answer, match).finally(read.refresh);
  };
  return (
    <>
      <LaneNews match={match} game={game} games={games} />
      <TeamTotals game={recordOf(match).game(game)} match={match} />
      <div class="buttons">
        <OpenGameButton text="Score" ticket={ticket} gameId={game.id} address={ADDRESSES.score} />
        <DialogButton text="Link and code">{() => <GameLinks game={gameTicket} />}</DialogButton>
        {game.claimed && (
          <DialogButton text="Claimed players">
            {() => <ClaimedPlayers game={game} token={ticket.token} />}
          </DialogButton>
        )}
        <a class="button" href={ADDRESSES.overhead(game.id)}>
          Overhead
        </a>
        {nextUnbegun === 1 && may("deleteGame") && (
          <Confirmation text="Cancel the start" warning={CANCELLING} onConfirm={cancel} />
        )}
      </div>
      {game.league && nextUnbegun <= games && (
        <MatchLineups
          night={night}
          match={match}
          lineups={lineupsAfter(game, match.lineups)}
          game={nextUnbegun}
        />
      )}
      {game.status === "finished" && number < games && <NextGame key={game.id} game={gameTicket} />}
    </>
  );
}

// A next game takes no closed lane, and the desk may move or clear a match like any party.
function LaneNews({ match, game, games }: { match: Match; game: Game; games: number }) {
  const { lanes, status, series } = game;
  const due = status === "playing" ? series.number : series.number + 1;
  if (!lanes || lanes.join() === match.lanes.toSorted((one, other) => one - other).join() || due > games)
    return null;
  return (
    <p class="banner" role="status">
      {lanes.length > 0
        ? `Now on ${lanesInWords(lanes)}.`
        : `Game ${due} has no lane, as its lanes were closed or cleared. The front desk can give it others.`}
    </p>
  );
}

function progressOf({ league, week }: LeagueNight, game: RecordedGame): string {
  const { games } = rulesIn(league, week);
  const number = game.series.number;
  if (number > games) return "The match is over. They are bowling on, outside the league.";
  const frame = Math.min(...game.players.flatMap(({ next }) => next?.frame ?? []));
  const scoring = scoringOf(game);
  const state = game.status === "playing" ? `${scoring.words.frame} ${frame}` : headline(game);
  return `${gameTitle(number, scoring)} of ${games} · ${state}`;
}
