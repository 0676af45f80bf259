// What both a front desk and a league's secretary can do with a game on the lanes: score it on this device,
// start the next game, and give out or end codes and links. A host's phone shares that last part.

import type { LucideIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Ticket } from "../../client/index.ts";
import { Button } from "./controls/button.tsx";
import { Confirmation } from "./controls/dialog.tsx";
import { Form } from "./controls/form.tsx";
import { useDevice } from "./device.ts";
import { PartyLinks, type PartyLinksProps } from "./invitation.tsx";

export interface ScoreButtonProps {
  readonly text: string;
  readonly label?: string;
  readonly icon?: LucideIcon;
  readonly kind?: string;
  readonly gameId: string;
  /** The id of the saved league whose token to score with. @default the alley's token is used */
  readonly league?: string;
  readonly address: (gameId: string) => string;
}

export function ScoreButton({ text, label, icon, kind, gameId, league, address }: ScoreButtonProps) {
  const { store, outboxes } = useDevice();
  const score = () => {
    // Any scoring token or account saved for this game is dropped. Otherwise the device would use that in
    // preference to the alley's or the league's token, though it may have been revoked, or be for one player
    // only.
    const id = outboxes.holding(gameId)?.id ?? gameId;
    store.saveGame({
      id,
      scorerToken: undefined,
      seat: undefined,
      spare: undefined,
      account: undefined,
      league,
    });
    location.hash = address(gameId);
  };
  return (
    <Button kind={kind} icon={icon} label={label} onPress={score}>
      {text}
    </Button>
  );
}

/**
 * Starts a match's next game. If two desks ask, both get the same game. `game` must carry no `version`, or the
 * server would refuse the request if the finished game had been corrected since.
 */
export function NextGame({ game, onDone }: { game: Ticket; onDone?: () => void }) {
  const { client } = useDevice();
  return (
    <Form action="Next game" onSubmit={(_, { keyed }) => client.next(game, {}, keyed(game.id)).then(onDone)}>
      <p class="quiet">The teams change lanes, and their links go on working.</p>
    </Form>
  );
}

const ENDING =
  "Every code and link that this party was given, at any desk, stops working, and their phones can no longer score. Everybody keeps their results: no score is lost, and the games still count for those who picked their names. The desk and the pinsetter go on scoring.";

interface GameLinksProps extends Omit<PartyLinksProps, "scorerToken"> {
  /** What ending the codes does. @default the words for a front desk */
  readonly warning?: string;
  readonly onEnded?: () => void;
}

/**
 * Gives a party a code and a link to score with, and can revoke every code and link that the party was given.
 */
export function GameLinks({ game, players, warning = ENDING, onEnded }: GameLinksProps) {
  const { client } = useDevice();
  const [ended, setEnded] = useState(false);
  return ended ? (
    <>
      <p role="status">The codes and scoring links have been ended. Everybody keeps their results.</p>
      <Button onPress={() => setEnded(false)}>Make a new code and link</Button>
    </>
  ) : (
    <>
      <PartyLinks game={game} players={players} />
      <Confirmation
        text="End codes and links"
        warning={warning}
        onConfirm={({ keyed }) =>
          client
            .endInvites(game, keyed(game.id))
            .then(() => setEnded(true))
            .then(onEnded)
        }
      />
    </>
  );
}
