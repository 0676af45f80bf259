// Both versions of each frame that two people entered differently. Nothing changes until the choices are saved.

import { useState } from "preact/hooks";
import type { Dispute, Outbox } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { LoneFrame } from "../../shared/sheet/frame.tsx";

type Version = "mine" | "theirs";

const TITLES: Readonly<Record<Version, string>> = { mine: "Mine", theirs: "Theirs" };

export function Disputes({ outbox, disputes }: { outbox: Outbox; disputes: readonly Dispute[] }) {
  // By the whole dispute, so that a choice lapses if either version changes before it is saved.
  const [chosen, setChosen] = useState<Readonly<Record<string, Version>>>({});
  const choiceFor = (dispute: Dispute) => chosen[JSON.stringify(dispute)];
  const choose = (among: readonly Dispute[], version: Version) =>
    setChosen({
      ...chosen,
      ...Object.fromEntries(
        among.filter((dispute) => fits(dispute, version)).map((dispute) => [JSON.stringify(dispute), version]),
      ),
    });
  const save = async () => {
    if (!disputes.some(choiceFor)) throw new Error("Tap the right version of a frame first.");
    for (const dispute of disputes) {
      const version = choiceFor(dispute);
      if (version) await outbox.choose(dispute, version);
    }
  };
  const rows = disputes.map((dispute) => (
    <li key={[dispute.game, dispute.player, dispute.name, dispute.frame].join()}>
      <p>
        <bdi>{dispute.name}</bdi>
        <span class="quiet">{placeOf(dispute, outbox.state.game.series.number)}</span>
      </p>
      {(["mine", "theirs"] as const).map((version) => (
        <Button
          key={version}
          kind="version"
          pressed={choiceFor(dispute) === version}
          off={!fits(dispute, version)}
          onPress={() => choose([dispute], version)}
        >
          {TITLES[version]} <LoneFrame number={dispute.frame} balls={dispute[version]} />
        </Button>
      ))}
    </li>
  ));
  return (
    <>
      <p>Tap the right version of each. The other is discarded when you save, and later balls are kept.</p>
      <ul class="unsent-list disputes">{rows}</ul>
      <Form action="Save choices" onSubmit={save}>
        {disputes.length > 1 && (
          <div class="tabs">
            <Button onPress={() => choose(disputes, "mine")}>All mine</Button>
            <Button onPress={() => choose(disputes, "theirs")}>All theirs</Button>
          </div>
        )}
      </Form>
    </>
  );
}

function fits({ mineFits }: Dispute, version: Version): boolean {
  return version === "theirs" || mineFits;
}

function placeOf({ game, frame, mineFits, absent }: Dispute, latest: number): string {
  const place = game === latest ? `Frame ${frame}` : `Game ${game}, frame ${frame}`;
  if (absent) return `${place}. They have this player out of the game.`;
  return mineFits ? place : `${place}. Mine is unfinished: take theirs, then correct it.`;
}
