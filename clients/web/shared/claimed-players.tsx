// Lists a game's players whom an account has claimed, and frees one that the wrong person picked.

import type { Game } from "../../client/index.ts";
import { Confirmation } from "./controls/dialog.tsx";
import { useDevice } from "./device.ts";

interface ClaimedPlayersProps {
  readonly game: Game;
  /** The token of the game's owner, its alley or its league. */
  readonly token: string;
  /** The number of the device's own player, who is left out. */
  readonly own?: number;
  readonly onFreed?: () => unknown;
}

export function ClaimedPlayers({ game, token, own, onFreed }: ClaimedPlayersProps) {
  const { client } = useDevice();
  const claimed = game.players.filter(({ number }) => number !== own && game.claimed?.includes(number));
  if (claimed.length === 0) return null;
  return (
    <section class="claimed">
      <p class="quiet">Somebody's account has picked these names. Free one if it was the wrong person.</p>
      <ul class="rows">
        {claimed.map(({ number, name }) => (
          <li key={number}>
            <bdi>{name}</bdi>
            <Confirmation
              text="Free"
              title={`Free ${name}`}
              warning={`Phones that score only for ${name} stop, and this series no longer counts for the account that picked ${name}. It keeps those results, marked as disputed. No score changes, and the right person can then pick ${name}.`}
              onConfirm={({ keyed }) =>
                client.freeClaim({ id: game.id, token }, number, keyed(number)).then(onFreed)
              }
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
