// What follows a series' latest game: Play again, or else why there can be no next game and what is possible.

import { RotateCw, Trophy } from "lucide-preact";
import { useState } from "preact/hooks";
import { isPastSeries } from "../../../../domain/bowling/past-series.ts";
import { gameFromScoreboard } from "../../../../domain/bowling/preview.ts";
import { judgeNext } from "../../../../domain/bowling/series.ts";
import type { Game } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { LinkButton } from "../../shared/controls/button.tsx";
import { playedDay } from "../../shared/words.ts";
import { NewSeriesForm } from "./new-series.tsx";
import type { Scorer } from "./scorer.ts";
import { StartButton } from "./start-button.tsx";

export function NextGame({ scorer }: { scorer: Scorer }) {
  const { outbox, saved, game } = scorer;
  const { series, deleted } = outbox.state;
  const [now, setNow] = useState(Date.now);
  // The screen may have been left open overnight, so the series is judged again at each tap.
  const isStillOn = () => {
    setNow(Date.now());
    return !isPastSeries(game, Date.now() - Date.parse(game.playedAt));
  };
  const why = whyItEnds(scorer, now);
  if (saved.seat)
    return deleted ? null : (
      <p class="why quiet">{why ?? "If someone starts another game, it will show here."}</p>
    );
  if (deleted) return <NewSeriesForm game={game} />;
  if (game.league && !hasRoomForNext(game))
    return (
      <LinkButton
        kind="button primary"
        icon={Trophy}
        address={ADDRESSES.leagueWeek(game.league.id, game.league.week)}
      >
        The night's results
      </LinkButton>
    );
  if (why) return <NewSeriesForm game={game} why={why} />;
  return (
    <StartButton
      key={game.series.number}
      text={game.league ? "Next game" : "Play again"}
      icon={RotateCw}
      party={{ game, series }}
      action={`Start game ${game.series.number + 1}`}
      isPossible={isStillOn}
      onStart={(turnover) => outbox.next(turnover)}
    />
  );
}

// Returns why the series can have no next game, or undefined if it can.
function whyItEnds({ outbox, game }: Scorer, now: number): string | undefined {
  if (outbox.state.gone.includes(game.series.next ?? ""))
    return "The next game was deleted, so this series ends here.";
  if (isPastSeries(game, now - Date.parse(game.playedAt)))
    return `This series is from ${playedDay(game)}. A game bowled now starts a new one.`;
  if (hasRoomForNext(game)) return undefined;
  return game.maxGames
    ? `That was the last of the ${counted(game.maxGames, "game")} booked. At an alley, the front desk can add more.`
    : "A series cannot have more games than that.";
}

function hasRoomForNext(game: Game): boolean {
  return judgeNext(gameFromScoreboard(game), game).ok;
}
