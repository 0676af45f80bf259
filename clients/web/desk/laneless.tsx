// The parties that have more to bowl and no lane, shown above the tiles until each is given one or has left.

import { TriangleAlert } from "lucide-preact";
import { hasMoreToBowl } from "../../../domain/alley/party.ts";
import type { Game } from "../../client/index.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { Form } from "../shared/controls/form.tsx";
import { TaskButton } from "../shared/controls/task.tsx";
import { pushedKey } from "../shared/desk-access.tsx";
import { sendHome } from "./clearing.tsx";
import { lanesOfGame, useDesk } from "./desk.ts";
import { Losses, partyName, stillToBowl, summaryOf } from "./party.tsx";
import { PutOnLane } from "./placement.tsx";

export function LanelessParties({ now }: { now: number }) {
  const desk = useDesk();
  const { ticket, connection } = desk;
  const read = useQuery({
    key: [...pushedKey(ticket.id), "laneless"],
    read: ({ alleys }) => alleys.listLaneless(ticket),
  });
  // The list follows a change by a moment, and nothing is pushed when a party's time runs out.
  const games = read.answer?.items.filter(
    (game) => hasMoreToBowl(game, now) && lanesOfGame(desk, game.id).length === 0,
  );
  if (read.failure && !games && connection !== "offline")
    return (
      <div class="buttons">
        <span>Parties without a lane could not be listed.</span>
        <Pending on={read} />
      </div>
    );
  return (
    <ul class="laneless" aria-label="Parties without a lane" aria-live="polite">
      {games?.map((game) => (
        <LanelessParty key={game.id} game={game} now={now} />
      ))}
    </ul>
  );
}

function LanelessParty({ game, now }: { game: Game; now: number }) {
  const desk = useDesk();
  const party = summaryOf(game);
  const name = partyName(party);
  return (
    <li>
      <TriangleAlert />
      <div>
        <b>
          No lane: <bdi>{name}</bdi>
        </b>
        <small>{stillToBowl(party, now).join(", ")}</small>
      </div>
      <TaskButton text="Give a lane" title={`Give a lane to ${name}`} kind="button strong">
        {(close) => <PutOnLane game={game} onDone={close} />}
      </TaskButton>
      <TaskButton text="They have left" title={`They have left: ${name}`}>
        {(close) => (
          <Form
            action="Yes, they have left"
            onSubmit={() => desk.withRefresh(sendHome(desk, game.id)).then(close)}
          >
            <p>They will not bowl:</p>
            <Losses lane={party} />
            <p class="quiet">Finished scores count. Games can put them back where they were.</p>
          </Form>
        )}
      </TaskButton>
    </li>
  );
}
