// A lane's equipment: the link for its overhead screen, and its pinsetter's token.

import { useState } from "preact/hooks";
import { ADDRESSES } from "../shared/addresses.ts";
import { Form, type Submission } from "../shared/controls/form.tsx";
import { Copyable, NoAddress, SharedLinks } from "../shared/links.tsx";
import { useSharedOrigin } from "../shared/origin.ts";
import { hasLane, useDesk } from "./desk.ts";

const SCREEN_NOTE = "Open this on the screen over the lane. It never changes, and shows each game in turn.";

export function LaneOptions({ number }: { number: number }) {
  const desk = useDesk();
  const { alley, may } = desk;
  if (!hasLane(desk, number)) return <RemovedLane number={number} />;
  const laneId = alley.lanes[number - 1]?.laneId ?? "";
  const screen = { name: "Lane screen", address: ADDRESSES.lane(laneId), note: SCREEN_NOTE };
  return (
    <>
      <details>
        <summary>The screen over the lane</summary>
        <SharedLinks links={[screen]} />
      </details>
      {may("createPinsetterToken") && (
        <details>
          <summary>The pinsetter</summary>
          <Pinsetter number={number} laneId={laneId} />
        </details>
      )}
    </>
  );
}

function RemovedLane({ number }: { number: number }) {
  return (
    <p class="banner" role="status">
      The alley no longer has lane {number}.
    </p>
  );
}

function Pinsetter({ number, laneId }: { number: number; laneId: string }) {
  const { client, ticket } = useDesk();
  const [token, setToken] = useState<string>();
  const makeToken = async (_: FormData, { keyed }: Submission) =>
    setToken((await client.alleys.createLaneToken(ticket, number, keyed(number))).token);
  const shared = useSharedOrigin();
  const command = `PINFALL_LANE_TOKEN=${token} pinfall feed ${laneId} --url ${shared.origin}`;
  return (
    <div class="stack">
      <h3>Lane's id</h3>
      <Copyable label="Lane's id" text={laneId} />
      {token ? (
        <>
          <h3>Token</h3>
          <Copyable label="Pinsetter's token" text={token} />
          <h3>Command</h3>
          <Copyable label="Pinsetter's command" text={command} />
          <NoAddress shared={shared} />
          <p class="quiet">Run it on the pinsetter's computer. Copy it now: the token is shown only once.</p>
        </>
      ) : (
        <Form action="Make a token" kind="second" onSubmit={makeToken}>
          <p class="quiet">A token lets a pinsetter enter this lane's balls. An earlier one stops working.</p>
        </Form>
      )}
    </div>
  );
}
