// Opens a game's scoring screen on this device, with the alley's token or a league's.

import { useState } from "preact/hooks";
import type { PinfallClient, Ticket } from "../../client/index.ts";
import { Pending, useQuery } from "./cache.tsx";
import { Button } from "./controls/button.tsx";
import { Confirmation } from "./controls/dialog.tsx";
import { Form } from "./controls/form.tsx";
import { useDevice } from "./device.ts";
import { gameLinks, InvitationCode, SharedLinks } from "./links.tsx";

export interface ScoreButtonProps {
  readonly text: string;
  readonly label?: string;
  readonly kind?: string;
  readonly gameId: string;
  /** The id of the saved league whose token to use. @default the desk's token is used */
  readonly league?: string;
  readonly address: (gameId: string) => string;
}

export function ScoreButton({ text, label, kind, gameId, league, address }: ScoreButtonProps) {
  const { store, outboxes } = useDevice();
  const score = () => {
    // A link's token or an account's would be used before the alley's, though it may be ended or for one player.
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
    <Button kind={kind} label={label} onPress={score}>
      {text}
    </Button>
  );
}

// Starts a match's next game. Everybody who asks gets the same one.

/** Needs a ticket with no version, as a correction of the game before is no reason to stop. */
export function NextGame({ game, onDone }: { game: Ticket; onDone?: () => void }) {
  const { client } = useDevice();
  return (
    <Form action="Next game" onSubmit={(_, { keyed }) => client.next(game, {}, keyed(game.id)).then(onDone)}>
      <p class="quiet">The teams change lanes, and their links go on working.</p>
    </Form>
  );
}

// Gives a party a code and a link to score with, and ends those that were given.

const ENDING =
  "Every code for this party stops working, with the links and phones that came from them, at any desk. The desk and the pinsetter go on scoring.";

export function GameLinks({ game }: { game: Ticket }) {
  const { client } = useDevice();
  const [ended, setEnded] = useState(false);
  return ended ? (
    <>
      <p role="status">The codes and scoring links have been ended.</p>
      <Button onPress={() => setEnded(false)}>Make a new code and link</Button>
    </>
  ) : (
    <>
      <Invitation game={game} />
      <Confirmation
        text="End codes and links"
        warning={ENDING}
        onConfirm={({ keyed }) => client.endInvites(game, keyed(game.id)).then(() => setEnded(true))}
      />
    </>
  );
}

function Invitation({ game }: { game: Ticket }) {
  const { client } = useDevice();
  const [key] = useState(() => client.makeKey());
  const made = useQuery({ key: ["invitation", key], read: () => invite(client, game, key) });
  if (!made.answer) return <Pending on={made} />;
  return (
    <>
      <p>To score on their own phones, the party types this code or scans the link.</p>
      <InvitationCode code={made.answer.code} />
      <SharedLinks links={gameLinks(game.id, made.answer.scorerToken).reverse()} />
    </>
  );
}

// The link carries the token that anybody who types the code gets.
async function invite(client: PinfallClient, game: Ticket, key: string) {
  const { code } = await client.invite(game, {}, { key });
  const { scorerToken } = await client.join(code);
  return { code, scorerToken };
}
