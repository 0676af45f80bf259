// What the console shows when no ball is due: who won, and the way on.

import type { ComponentChildren } from "preact";
import { gameBehind } from "../../../../domain/bowling/preview.ts";
import { profileOf } from "../../../../domain/bowling/profile.ts";
import { judgeNext, seatOf } from "../../../../domain/bowling/series.ts";
import type { PlayerCard } from "../../../../domain/index.ts";
import type { Game } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Form } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { headline } from "../../shared/words.ts";
import { startScoring } from "../new-game.tsx";
import { isLatest, type Scorer } from "./scorer.ts";
import { type Shortcuts, useShortcuts } from "./shortcuts.ts";

interface ResultProps {
  readonly scorer: Scorer;
  /** More keys, and their shortcuts. */
  readonly children: ComponentChildren;
  readonly shortcuts: Shortcuts;
}

export function Result({ scorer, children, shortcuts }: ResultProps) {
  const { outbox, game } = scorer;
  const deleted = outbox.state.gone.includes(game.id);
  return (
    <div class="result" ref={useShortcuts(shortcuts)}>
      <p class="quiet">Game {game.series.number}</p>
      <h2>{deleted ? "This game was deleted" : headline(game)}</h2>
      {!deleted && children}
      {isLatest(scorer) ? (
        <WayOn scorer={scorer} />
      ) : (
        <a class="button primary" href={ADDRESSES.score(outbox.id)}>
          Go to game {outbox.state.game.series.number}
        </a>
      )}
    </div>
  );
}

function WayOn({ scorer: { outbox, saved, game } }: { scorer: Scorer }) {
  if (saved.seat) return <p class="quiet">If someone starts another game, it will show here.</p>;
  if (outbox.state.deleted) return <NewSeries game={game} />;
  if (outbox.state.gone.includes(game.series.next ?? ""))
    return <NewSeries game={game} why="The next game was deleted, so this series ends here." />;
  if (judgeNext(gameBehind(game), game).ok)
    return <Form action={game.league ? "Next game" : "Play again"} onSubmit={() => outbox.next()} />;
  if (game.league)
    return <a href={ADDRESSES.leagueWeek(game.league.id, game.league.week)}>The night's results</a>;
  const why = game.maxGames
    ? `That was the last of the ${counted(game.maxGames, "game")} booked. At an alley, the front desk can add more.`
    : "A series cannot have more games than that.";
  return <NewSeries game={game} why={why} />;
}

/** Starts the same people afresh, with links of their own and on no lane. */
export function NewSeries({ game, why }: { game: Game; why?: string }) {
  const { outboxes, store } = useDevice();
  const { players, scoring, order } = game;
  const mySeat = store.account.get() && store.game(outboxes.holding(game.id)?.id ?? "")?.me;
  const entered = (player: PlayerCard) => ({
    ...profileOf(player),
    me: seatOf(game.series.number, player) === mySeat,
  });
  const stayed = players.filter(({ withdrawn }) => !withdrawn);
  const again = { scoring, order, players: (stayed.length > 0 ? stayed : players).map(entered) };
  return (
    <Form action="Start a new series" kind="second" onSubmit={() => startScoring(outboxes, again)}>
      {why && <p>{why}</p>}
    </Form>
  );
}
