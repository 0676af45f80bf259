// The Share dialog: the game's links, and an invitation code to read out.

import { useState } from "preact/hooks";
import { Choice, Form, numberIn, type Submission } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { gameLinks, InvitationCode, SharedLinks } from "../../shared/links.tsx";
import { isStored, numberingOf, type Scorer } from "./scorer.ts";

export function Share({ scorer }: { scorer: Scorer }) {
  const { outbox, saved } = scorer;
  // The latest game has no links until it is stored. An earlier game's links will do, as they lead on to the
  // latest.
  const game = outbox.state.games.findLast(isStored);
  if (!game) return <p>This game gets its links as soon as there is a network. Keep scoring meanwhile.</p>;
  if (saved.seat) return <SharedLinks links={gameLinks(game.id)} />;
  const other = {
    name: "Code",
    content: (
      <InvitationForm
        key={numberingOf(game)}
        id={game.id}
        token={outbox.state.game.token}
        players={game.players}
      />
    ),
  };
  return <SharedLinks links={gameLinks(game.id, saved.scorerToken)} other={other} />;
}

interface InvitationFormProps {
  readonly id: string;
  readonly token: string;
  readonly players: Scorer["game"]["players"];
}

function InvitationForm({ id, token, players }: InvitationFormProps) {
  const { client } = useDevice();
  const [code, setCode] = useState<string>();
  const invite = async (fields: FormData, { keyed }: Submission) => {
    const request = { player: numberIn(fields, "player") };
    setCode((await client.invite({ id, token }, request, keyed(request))).code);
  };
  const options = [
    ["", "Everyone"] as const,
    ...players.map(({ number, name }) => [number, `Only ${name}`] as const),
  ];
  return (
    <Form action="Get a code" onSubmit={invite}>
      <Choice label="It scores for" name="player" options={options} onChoose={() => setCode(undefined)} />
      <InvitationCode code={code} />
    </Form>
  );
}
