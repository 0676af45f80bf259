// Invites a party to a game: a code and a link to score with, and a link to watch with.

import { useState } from "preact/hooks";
import type { PinfallClient, Ticket } from "../../client/index.ts";
import { ADDRESSES } from "./addresses.ts";
import { Failure, useRetryAfterOutage } from "./controls/attempt.tsx";
import { Button } from "./controls/button.tsx";
import { Choice } from "./controls/form.tsx";
import { useDevice } from "./device.ts";
import { SharedLinks, watchingLink } from "./links.tsx";
import { useLoaded } from "./on-demand.tsx";

const PICK = "pick";
const EVERYBODY = "everybody";
const PICK_NOTE = "Each friend picks their name, and can score only that player.";
const ONE_NOTE = "Whoever has it can score only that player.";
const EVERYBODY_NOTE = "Whoever has it can enter and change everybody's scores and names. Keep it to the lane.";

export interface PartyLinksProps {
  readonly game: Ticket;
  /** The players who can each be given a code of their own. */
  readonly players?: readonly { readonly number: number; readonly name: string }[];
  /** A token that scores for everybody, if the device has one to share. With it, that link does not wait for a code. */
  readonly scorerToken?: string;
}

/** Opens on a code that holds each guest to their own player. Scoring for everybody has to be chosen. */
export function PartyLinks({ game, players = [], scorerToken }: PartyLinksProps) {
  const { client } = useDevice();
  const [opening] = useState(() => client.makeKey());
  const [watching, setWatching] = useState(false);
  const [whom, setWhom] = useState(PICK);
  // Coming back to a choice repeats its idempotency key, and so shows the code that was read out before.
  const key = [opening, game.id, whom].join("-");
  const options = [
    [PICK, "Only themselves"] as const,
    [EVERYBODY, "Everybody"] as const,
    ...players.map(({ number, name }) => [number, `Only ${name}`] as const),
  ];
  return (
    <>
      <div class="tabs">
        <Button pressed={!watching} onPress={() => setWatching(false)}>
          Scoring
        </Button>
        <Button pressed={watching} onPress={() => setWatching(true)}>
          Watching
        </Button>
      </div>
      {watching ? (
        <SharedLinks links={[watchingLink(ADDRESSES.watch(game.id))]} />
      ) : (
        <>
          <Choice label="Guests can score for" name="whom" options={options} value={whom} onChoose={setWhom} />
          <Invitation key={key} requestKey={key} game={game} whom={whom} scorerToken={scorerToken} />
        </>
      )}
    </>
  );
}

interface InvitationProps extends PartyLinksProps {
  /** `PICK`, `EVERYBODY`, or a player's number. */
  readonly whom: string;
  readonly requestKey: string;
}

function Invitation({ game, whom, requestKey, scorerToken }: InvitationProps) {
  const { client } = useDevice();
  const [retries, setRetries] = useState(0);
  const { value: made, failure } = useLoaded(() => invite(client, game, whom, requestKey), [retries]);
  useRetryAfterOutage(failure, () => setRetries(retries + 1));
  const token = whom === EVERYBODY && (scorerToken ?? made?.scorerToken);
  const note = whom === PICK ? PICK_NOTE : ONE_NOTE;
  const code = made?.code.replace(/^\w{4}/, "$&-");
  const message = token
    ? "Keep score of our bowling game:"
    : `Join our bowling game with the code ${code}, or this link:`;
  const link = token
    ? { name: "Scoring", address: ADDRESSES.scoreWith(game.id, token), note: EVERYBODY_NOTE }
    : made && { name: "Invitation", address: ADDRESSES.join(made.code), note: `${note} It works for an hour.` };
  return (
    <>
      <Failure of={failure} />
      {failure && <Button onPress={() => setRetries(retries + 1)}>Try again</Button>}
      {!made && !failure && <p class="quiet">Making a code…</p>}
      {made && (
        <div class="invitation">
          <output class="invitation-code">{code}</output>
          <p class="quiet">Tap “Join with a code” in Pinfall, within an hour.</p>
        </div>
      )}
      {link && <SharedLinks links={[{ ...link, message }]} />}
    </>
  );
}

// A link for everybody carries the token that its code gives, so ending the codes ends the link too.
async function invite(client: PinfallClient, game: Ticket, whom: string, key: string) {
  const request = whom === PICK ? { pick: true as const } : { player: Number(whom) || undefined };
  const { code } = await client.invite(game, request, { key });
  return { code, scorerToken: whom === EVERYBODY ? (await client.join(code)).scorerToken : undefined };
}
