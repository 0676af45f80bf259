// The first screen: the game in progress, the ways to start or join one, and the recent evenings.

import { CalendarPlus, Plus, Ticket } from "lucide-preact";
import { useState } from "preact/hooks";
import { ADDRESSES } from "../shared/addresses.ts";
import { AwaitedBackup } from "../shared/awaited-backup.tsx";
import { Button, LinkButton } from "../shared/controls/button.tsx";
import { useDevice } from "../shared/device.ts";
import { partOnDemand } from "../shared/on-demand.tsx";
import { Screen } from "../shared/screen.tsx";
import { NewGameForm } from "./new-game.tsx";

const DeskLink = partOnDemand(async () => (await import("./desk-link.offline.tsx")).DeskLink);
const JoinButton = partOnDemand(
  async () => (await import("./code-form.offline.tsx")).JoinButton,
  // It holds the button's place for the moment until its code comes, so that nothing moves.
  ({ missing }) => (
    <Button icon={Ticket} off={!missing} onPress={() => missing?.retry()}>
      Join with a code
    </Button>
  ),
);
const SavedGames = partOnDemand(
  async () => (await import("./recent-games.offline.tsx")).SavedGames,
  ({ children }) => children(false),
);

export function HomeScreen() {
  const { store } = useDevice();
  // With no game to go back to, the names are asked for at once. This is decided once, so that a game from another
  // tab does not take the form away while somebody types.
  const [isFirstGame] = useState(store.games().length === 0);
  const waysToPlay = (isBowling: boolean) => (
    <div class="ways-to-play">
      {!isFirstGame && (
        <LinkButton kind={isBowling ? "button" : "button primary"} icon={Plus} address={ADDRESSES.newGame}>
          New game
        </LinkButton>
      )}
      <JoinButton />
      <LinkButton icon={CalendarPlus} address={ADDRESSES.past}>
        Add past scores
      </LinkButton>
    </div>
  );
  return (
    <Screen title="Play" tools={<DeskLink />}>
      <AwaitedBackup>You can keep score meanwhile.</AwaitedBackup>
      {isFirstGame ? <NewGameForm /> : <h1 class="unseen">Play</h1>}
      {isFirstGame ? waysToPlay(false) : <SavedGames>{waysToPlay}</SavedGames>}
    </Screen>
  );
}
