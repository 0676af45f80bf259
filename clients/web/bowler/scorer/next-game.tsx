// What follows a series' latest game: Play again, or else why there can be no next game and what is possible.

import { RotateCw } from "lucide-preact";
import { useState } from "preact/hooks";
import { isPastSeries } from "../../../../domain/bowling/past-series.ts";
import { gameFromScoreboard } from "../../../../domain/bowling/preview.ts";
import { judgeNext } from "../../../../domain/bowling/series.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Form } from "../../shared/controls/form.tsx";
import { playedDay } from "../../shared/words.ts";
import { NewSeriesForm } from "../new-game.tsx";
import type { Scorer } from "./scorer.ts";

export function NextGame({ scorer: { outbox, saved, game } }: { scorer: Scorer }) {
  const [now, setNow] = useState(Date.now);
  const isPastAt = (time: number) => isPastSeries(game, time - Date.parse(game.playedAt));
  // The screen may have been left open overnight, so the series is judged again at the tap.
  const playAgain = () => (isPastAt(Date.now()) ? setNow(Date.now()) : outbox.next());
  if (saved.seat) return <p class="quiet">If someone starts another game, it will show here.</p>;
  if (outbox.state.deleted) return <NewSeriesForm game={game} />;
  if (outbox.state.gone.includes(game.series.next ?? ""))
    return <NewSeriesForm game={game} why="The next game was deleted, so this series ends here." />;
  if (isPastAt(now))
    return (
      <NewSeriesForm
        game={game}
        why={`This series is from ${playedDay(game)}. A game bowled now starts a new one.`}
      />
    );
  if (judgeNext(gameFromScoreboard(game), game).ok)
    return <Form action={game.league ? "Next game" : "Play again"} icon={RotateCw} onSubmit={playAgain} />;
  if (game.league)
    return <a href={ADDRESSES.leagueWeek(game.league.id, game.league.week)}>The night's results</a>;
  const why = game.maxGames
    ? `That was the last of the ${counted(game.maxGames, "game")} booked. At an alley, the front desk can add more.`
    : "A series cannot have more games than that.";
  return <NewSeriesForm game={game} why={why} />;
}
