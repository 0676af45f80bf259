// The dialogs in which the scorer settles frames that somebody else has entered differently.

import { useState } from "preact/hooks";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import type { Dispute, Game, Outbox } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Choice, Form, textIn } from "../../shared/controls/form.tsx";
import { LoneFrame } from "../../shared/sheet/frame.tsx";
import { frameTitle, gameTitle } from "../../shared/words.ts";

/** Which version of a disputed frame: this device's, or the one on the server. */
type FrameVersion = "mine" | "theirs";

const VERSION_TITLES: Readonly<Record<FrameVersion, string>> = { mine: "Mine", theirs: "Theirs" };

/** Shows both versions of each frame that two people entered differently. Nothing changes until they are saved. */
export function DisputedFrames({ outbox, disputes }: { outbox: Outbox; disputes: readonly Dispute[] }) {
  // The key is the whole dispute as JSON, so a choice is dropped if either version changes before it is saved.
  const [chosen, setChosen] = useState<Readonly<Record<string, FrameVersion>>>({});
  const choiceFor = (dispute: Dispute) => chosen[JSON.stringify(dispute)];
  const choose = (among: readonly Dispute[], version: FrameVersion) =>
    setChosen({
      ...chosen,
      ...Object.fromEntries(
        among
          .filter((dispute) => canBeChosen(dispute, version))
          .map((dispute) => [JSON.stringify(dispute), version]),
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
        <span class="quiet">{disputeCaption(dispute, outbox.state.game)}</span>
      </p>
      {(["mine", "theirs"] as const).map((version) => (
        <Button
          key={version}
          kind="version"
          pressed={choiceFor(dispute) === version}
          off={!canBeChosen(dispute, version)}
          onPress={() => choose([dispute], version)}
        >
          {VERSION_TITLES[version]}{" "}
          <LoneFrame scoring={scoringOf(outbox.state.game)} number={dispute.frame} balls={dispute[version]} />
        </Button>
      ))}
    </li>
  ));
  return (
    <>
      <p>Tap the right version of each. Later balls are kept.</p>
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

function canBeChosen({ mineFits }: Dispute, version: FrameVersion): boolean {
  return version === "theirs" || mineFits;
}

function disputeCaption({ game, frame, mineFits, absent, ended }: Dispute, latest: Game): string {
  const scoring = scoringOf(latest);
  const place =
    game === latest.series.number
      ? frameTitle(frame, scoring)
      : `${gameTitle(game, scoring)}, ${scoring.words.frame} ${frame}`;
  if (ended) return `${place}. The game was ended without it. Mine adds it.`;
  if (absent) return `${place}. They have this player out of the game. Mine brings them back.`;
  return mineFits ? place : `${place}. Mine is unfinished: take theirs, then correct it.`;
}

/** Asks who bowled the balls that were entered for a person who turns out not to be in the league's lineup. */
export function WhoBowledForm({ outbox, dispute }: { outbox: Outbox; dispute: Dispute }) {
  const { name, standIns = [] } = dispute;
  const options = [
    ["", "Choose…"] as const,
    ...standIns.map((player) => [player.number, player.name] as const),
    ["mine", `${name}, as a guest outside the league`] as const,
    ["theirs", "Nobody: discard them"] as const,
  ];
  const nextFrameOfPlayer = () =>
    outbox.state.conflict?.disputes.find((each) => each.standIns && each.name === name);
  const save = async (fields: FormData) => {
    const choice = textIn(fields, "bowler");
    if (!choice) throw new Error("Choose who bowled them first.");
    if (choice !== "mine" && choice !== "theirs") return outbox.handOver(dispute, Number(choice));
    for (let frame = nextFrameOfPlayer(); frame?.game === dispute.game; frame = nextFrameOfPlayer())
      await outbox.choose(frame, choice);
  };
  return (
    <Form action="Save" onSubmit={save}>
      <p>
        If <bdi>{name}</bdi> did bowl for the team, have the desk put that right first: the balls are then sent.
      </p>
      <Choice label={`Who bowled the balls entered for ${name}?`} name="bowler" options={options} />
    </Form>
  );
}
