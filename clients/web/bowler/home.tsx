// The first screen: the game in progress, the ways to start or join one, and the recent evenings.

import { CalendarPlus, Monitor, Plus, Ticket } from "lucide-preact";
import { useState } from "preact/hooks";
import { ADDRESSES } from "../shared/addresses.ts";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { LinkButton } from "../shared/controls/button.tsx";
import { DialogButton } from "../shared/controls/dialog.tsx";
import { Field, Form, textIn } from "../shared/controls/form.tsx";
import { Menu } from "../shared/controls/menu.tsx";
import { type Device, useDevice, useStore } from "../shared/device.ts";
import { Screen } from "../shared/screen.tsx";
import { NewGameForm } from "./new-game.tsx";
import { GameInProgress, RecentEvenings, useSavedSeries } from "./recent-games.tsx";

const FRONT_DESK = { text: "Front desk", icon: Monitor, address: ADDRESSES.desk };

export function HomeScreen() {
  const store = useStore();
  const { current, others } = useSavedSeries();
  // With no game to go back to, the names are asked for at once. This is decided once, so that a game from another
  // tab does not take the form away while somebody types.
  const [isFirstGame] = useState(store.games().length === 0);
  const tools = store.alley.get() ? (
    <LinkButton icon={FRONT_DESK.icon} address={FRONT_DESK.address}>
      {FRONT_DESK.text}
    </LinkButton>
  ) : (
    <Menu actions={[FRONT_DESK]} />
  );
  return (
    <Screen title="Play" tools={tools}>
      {isFirstGame ? <NewGameForm /> : <h1 class="unseen">Play</h1>}
      {current && <GameInProgress state={current} />}
      <div class="ways-to-play">
        {!isFirstGame && (
          <LinkButton kind={current ? "button" : "button primary"} icon={Plus} address={ADDRESSES.newGame}>
            New game
          </LinkButton>
        )}
        <DialogButton text="Join with a code" icon={Ticket}>
          {() => <CodeForm />}
        </DialogButton>
        <LinkButton icon={CalendarPlus} address={ADDRESSES.past}>
          Add past scores
        </LinkButton>
      </div>
      <RecentEvenings evenings={others} />
    </Screen>
  );
}

function CodeForm() {
  const device = useDevice();
  return (
    <Form action="Join" kind="code" onSubmit={(fields) => join(device, textIn(fields, "code"))}>
      <p class="quiet">The front desk has the code, or whoever started the game, under Share.</p>
      <Field
        label="Invitation code"
        name="code"
        autocapitalize="characters"
        spellcheck={false}
        autofocus
        required
      />
    </Form>
  );
}

// Tries the code here, so that a mistyped one stays in its field to be put right.
async function join({ client }: Device, code: string): Promise<void> {
  await client.join(code).catch((failure: unknown) => {
    if (!hasStatus(failure, 404)) throw failure;
    throw new Error("No game has that code. Check it, or ask for a new one: a code lasts an hour.");
  });
  location.hash = ADDRESSES.join(code.normalize("NFKC").replace(/\W/g, ""));
}
