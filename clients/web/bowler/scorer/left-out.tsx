// Asks whose balls they are, when they were entered for somebody whom a league's lineup turns out not to have.

import type { Dispute, Outbox } from "../../../client/index.ts";
import { Choice, Form, textIn } from "../../shared/controls/form.tsx";

export function LeftOut({ outbox, dispute }: { outbox: Outbox; dispute: Dispute }) {
  const { name, standIns = [] } = dispute;
  const options = [
    ["", "Choose…"] as const,
    ...standIns.map((player) => [player.number, player.name] as const),
    ["mine", `${name}, as a guest outside the league`] as const,
    ["theirs", "Nobody: discard them"] as const,
  ];
  const nextOfTheirs = () =>
    outbox.state.conflict?.disputes.find((each) => each.standIns && each.name === name);
  const save = async (fields: FormData) => {
    const choice = textIn(fields, "bowler");
    if (!choice) throw new Error("Choose who bowled them first.");
    if (choice !== "mine" && choice !== "theirs") return outbox.handOver(dispute, Number(choice));
    for (let frame = nextOfTheirs(); frame?.game === dispute.game; frame = nextOfTheirs())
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
