// What follows a series' latest game: Play again, or else why there can be no next game and what is possible.

import { RotateCw, Trophy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isPastSeries } from "../../../../domain/bowling/past-series.ts";
import { gameFromScoreboard } from "../../../../domain/bowling/preview.ts";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import { judgeNext } from "../../../../domain/bowling/series.ts";
import type { Game } from "../../../client/index.ts";
import { NEW_SERIES_LEAVES, TIME_SEEMS_UP, whyAskTheDesk } from "../../../party-words.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { LinkButton } from "../../shared/controls/button.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { usePartyClock } from "../../shared/party-clock.ts";
import { playedDay } from "../../shared/words.ts";
import { NewSeriesForm } from "./new-series.tsx";
import type { Scorer } from "./scorer.ts";
import { StartButton } from "./start-button.tsx";

export function NextGame({ scorer }: { scorer: Scorer }) {
  const { outbox, saved, game } = scorer;
  const { series, deleted } = outbox.state;
  const clock = usePartyClock(game);
  const [judgedAt, setJudgedAt] = useState(Date.now);
  const offset = clock.now - Date.now();
  // The screen may have been left open overnight, so the series is judged again at each tap.
  const isStillOn = () => {
    setJudgedAt(Date.now());
    return !isPastSeries(game, Date.now() + offset - Date.parse(game.playedAt));
  };
  const playAgain = (text: string, kind?: string) => (
    <StartButton
      key={game.series.number}
      text={text}
      icon={RotateCw}
      kind={kind}
      party={{ game, series }}
      action={`Start ${scoringOf(game).words.game} ${game.series.number + 1}`}
      isPossible={isStillOn}
      onStart={(turnover) => outbox.next(turnover)}
    />
  );
  const ended = whyItEnds(scorer, judgedAt + offset);
  const need = ended ? undefined : whyAskTheDesk(game, clock.isTimeUp);
  const why = ended ?? (need ? undefined : whyItIsFull(game));
  if (deleted) return saved.seat ? null : <NewSeriesForm game={game} />;
  if (need) {
    const isOnlyLaneless = hasRoomForNext(game) && !clock.isTimeUp;
    const other = isOnlyLaneless ? playAgain("Play on with no lane", "second") : <LeaveTheAlley game={game} />;
    return <AskTheDesk need={need}>{!saved.seat && other}</AskTheDesk>;
  }
  const waiting =
    game.lanes?.length && !game.league
      ? "Ask the desk to start your next game."
      : "If someone starts another game, it will show here.";
  if (saved.seat) return <p class="why quiet">{why ?? waiting}</p>;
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
  // With no signal there is only the phone's clock to go by, and that must not stop a game.
  if (clock.minutesLeft === 0)
    return <AskTheDesk need={TIME_SEEMS_UP}>{playAgain("Play again", "second")}</AskTheDesk>;
  return playAgain(game.league ? "Next game" : "Play again");
}

function AskTheDesk({ need, children }: { need: string; children: ComponentChildren }) {
  return (
    <>
      <p class="why banner" role="status">
        {need}
      </p>
      {children}
    </>
  );
}

function LeaveTheAlley({ game }: { game: Game }) {
  return (
    <DialogButton text="Score on your own" kind="button lesser">
      {() => <NewSeriesForm game={game} why={NEW_SERIES_LEAVES} />}
    </DialogButton>
  );
}

// Returns why the series can have no next game whatever a desk does, or undefined if it can.
function whyItEnds({ outbox, game }: Scorer, now: number): string | undefined {
  if (outbox.state.gone.includes(game.series.next ?? ""))
    return "The next game was deleted, so this series ends here.";
  if (isPastSeries(game, now - Date.parse(game.playedAt)))
    return `This series is from ${playedDay(game)}. A game bowled now starts a new one.`;
}

function whyItIsFull(game: Game): string | undefined {
  if (hasRoomForNext(game)) return undefined;
  return game.maxGames
    ? `That was the last of the ${counted(game.maxGames, "game")} booked. At an alley, the front desk can add more.`
    : "A series cannot have more games than that.";
}

function hasRoomForNext(game: Game): boolean {
  return judgeNext(gameFromScoreboard(game), game).ok;
}
