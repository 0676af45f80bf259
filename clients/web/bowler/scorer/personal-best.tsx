// Tells the device's account that a finished game is its personal best. That takes its statistics, and so the network.

import { Medal } from "lucide-preact";
import { bestBeatenBy, countedScoreOf } from "../../../../domain/bowling/highlights.ts";
import type { Game } from "../../../client/index.ts";
import { type Device, useDevice } from "../../shared/device.ts";
import { useLoaded } from "../../shared/on-demand.tsx";
import { claimedSeatIn, playerInSeat } from "./my-player.tsx";
import { isStored, type Scorer } from "./scorer.ts";

export function PersonalBest({ scorer }: { scorer: Scorer }) {
  const { outbox, saved, game } = scorer;
  const account = useDevice().store.account.get();
  const score = scoreIn(game, saved.me);
  // A game that has only a day cannot be put before or after the other games of that day.
  if (!account || score === undefined || game.playedOn || !isStored(game) || outbox.state.waiting > 0)
    return null;
  // The claim is checked afresh if this score is corrected, or an earlier one of the series.
  const key = [account.bowlerId, game.id, game.playedAt, score, earlierScores(scorer)].join();
  return <CheckedBest key={key} scorer={scorer} score={score} />;
}

function CheckedBest({ scorer, score }: { scorer: Scorer; score: number }) {
  const device = useDevice();
  const { value: beaten } = useLoaded(() => findBeatenBest(device, scorer, score));
  if (beaten === undefined) return null;
  return (
    <p class="personal-best" role="status">
      <Medal />
      {`Personal best! ${score} beats your ${beaten}.`}
    </p>
  );
}

// The all-time figures are one read, and rule out nearly every game. Those of a period read every result in it.
async function findBeatenBest(device: Device, scorer: Scorer, score: number): Promise<number | undefined> {
  const { client } = device;
  const { saved, game } = scorer;
  const { scoring } = game;
  const { highGame = 0 } = await client.me.getStats({ scoring });
  if (highGame > score || (await claimedSeatIn(client, game)) !== saved.me) return undefined;
  const before = await client.me.getStats({
    scoring,
    to: new Date(Date.parse(game.playedAt) - 1).toISOString(),
  });
  const known = before.highGame === undefined ? [] : [before.highGame];
  const earlier = [...known, ...earlierScores(scorer)];
  return unsentScores(device, game).some((other) => other >= score) ? undefined : bestBeatenBy(score, earlier);
}

// The statistics follow a game by a moment, so the series' own scores are compared too.
function earlierScores({ outbox, saved, game }: Scorer): number[] {
  const { games, gone } = outbox.state;
  return games
    .filter(({ id, series }) => series.number < game.series.number && !gone.includes(id))
    .flatMap((each) => scoreIn(each, saved.me) ?? []);
}

// The statistics lack the games that this device has yet to send.
function unsentScores({ store, outboxes }: Device, { scoring }: Game): number[] {
  const unsent = store.games().filter(({ id }) => outboxes.waitingIn(id) > 0);
  return unsent.flatMap(
    ({ id, me }) =>
      outboxes
        .holding(id)
        ?.state.games.flatMap((game) => (game.scoring === scoring ? scoreIn(game, me) : undefined) ?? []) ?? [],
  );
}

function scoreIn(game: Game, seat?: number): number | undefined {
  const player = playerInSeat(game, seat);
  return player && countedScoreOf(game, player);
}
