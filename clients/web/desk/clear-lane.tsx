// Takes the game that the user saw off its lanes, and offers to end it if it is unfinished.

import { Field, Form, type Submission } from "../shared/controls/form.tsx";
import { namesIn } from "../shared/words.ts";
import { requireStillThere, type TakenLane, useDesk } from "./desk.ts";

export function ClearLane({ lane, onDone }: { lane: TakenLane; onDone: () => void }) {
  const desk = useDesk();
  const { client, ticket } = desk;
  const { gameId: id, status, players = [] } = lane;
  const clear = async (fields: FormData, { keyed }: Submission) => {
    const game = await requireStillThere(desk, lane);
    if (fields.has("end") && game.status === "playing")
      await client.end({ id, token: ticket.token }, keyed("end"));
    await client.alleys.setLanes(ticket, id, { lanes: [] }, keyed("clear"));
  };
  return (
    <Form action="Yes, clear" onSubmit={(...submitted) => desk.change(clear(...submitted)).then(onDone)}>
      <p>
        The game of <b>{namesIn({ players })}</b> leaves the floor. It is kept, and Games can put it back.
      </p>
      {status === "playing" && (
        <>
          <Field label="End the game too" name="end" type="checkbox" defaultChecked />
          <p class="quiet">
            It is unfinished. Until it ends, nobody's score is recorded, even after ten frames.
          </p>
        </>
      )}
    </Form>
  );
}
