// The Edit game dialog, in which a game's owner mends its date or deletes it. Both need the network, so this file is
// loaded on demand.

import { useState } from "preact/hooks";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Confirmation } from "../../shared/controls/dialog.tsx";
import { Choice } from "../../shared/controls/form.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { DateForm } from "../../shared/game-date.tsx";
import { listed } from "../../shared/words.ts";
import { isStored, type Scorer } from "./scorer.ts";

export function GameEditor({ scorer, onClose }: { scorer: Scorer; onClose: () => void }) {
  const device = useDevice();
  const { outbox, game } = scorer;
  const { games, gone, game: latest } = outbox.state;
  const [scope, setScope] = useState("series");
  const series = games.filter(({ id }) => !gone.includes(id));
  const moved = scope === "series" ? series : [game];
  const scopes = Object.entries({ series: "The whole series", game: `Only game ${game.series.number}` });
  return (
    <>
      {series.length > 1 && (
        <Choice label="Change the date of" name="scope" options={scopes} value={scope} onChoose={setScope} />
      )}
      {moved.every(isStored) ? (
        <DateForm
          key={moved.map(({ id }) => id).join()}
          games={moved.map((each) => ({ ...each, token: latest.token }))}
          onDone={() => outbox.refresh().then(onClose)}
        />
      ) : (
        <p>The date can be changed once every game of the series has been sent.</p>
      )}
      <Confirmation
        text={`Delete game ${game.series.number}`}
        warning={lossInWords(scorer)}
        onConfirm={() => deleteGame(device, scorer)}
      />
    </>
  );
}

function lossInWords({ outbox, saved, game }: Scorer): string {
  const { number } = game.series;
  const others = outbox.state.series.games.filter(({ id }) => id !== game.id);
  const scores = listed(game.players.map(({ name, total }) => `${name} ${total}`));
  const isLast = others.every((other) => other.number < number);
  return [
    `The scoresheet of game ${number} (${scores}) and its links go for everyone, and for good.`,
    saved.account && "Your own score leaves your statistics.",
    game.status === "finished" && "Friends who counted it for their accounts keep their own scores.",
    game.status === "playing" && "Friends' accounts keep only the scores that they have finished.",
    game.status === "finished" &&
      game.players.length > 1 &&
      "It leaves the records of wins and losses between friends.",
    others.length > 0 && `The series keeps its ${counted(others.length, "other game")}.`,
    others.length > 0 && isLast && "No further game can be added to it.",
  ]
    .filter(Boolean)
    .join(" ");
}

// What is waiting is sent first, or it would be left over as balls for a deleted game. The device keeps the outbox for
// as long as the series has another game.
async function deleteGame({ client, outboxes }: Device, { outbox, game }: Scorer): Promise<void> {
  const { game: latest } = await outbox.flush();
  await client.deleteGame({ id: game.id, token: latest.token });
  await outbox.refresh();
  if (outbox.state.series.games.some(({ id }) => id !== game.id)) return;
  location.hash = ADDRESSES.home;
  await outboxes.remove(outbox.id);
}
