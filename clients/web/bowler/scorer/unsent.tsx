// Says that something cannot be sent, and lets the scorer decide what becomes of it.
// It is a bar above the sheet: the keys stay where they are, and keep working.

import type { ComponentChildren } from "preact";
import { MATCH_CLOSED } from "../../../../domain/league/fixture.ts";
import { refusesToken } from "../../../client/errors.ts";
import { AS_ME, type Bowl, type Game, type Outbox, type OutboxState } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Confirmation, DialogButton } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { SecretField, secretIn } from "../../shared/creation-form.tsx";
import { useDevice } from "../../shared/device.ts";
import { isShutOut } from "../../shared/outboxes.ts";
import { Disputes } from "./disputes.tsx";
import { LeftOut } from "./left-out.tsx";
import { NewSeries } from "./result.tsx";

const DELETED = "This game was deleted, so nothing can be sent to it.";
const SHUT_OUT = "This device's link or code does not open the game. With a new one, its balls will be sent.";
const KEPT_FOR_LEAGUE = "What is unsent stays here, and goes once they open the game on this device.";
const SIGNED_OUT =
  "This device is signed out of the game's account. Open that account's link, and it will be sent.";

export function Unsent({ outbox }: { outbox: Outbox }) {
  const { store } = useDevice();
  const { state } = outbox;
  const { conflict, held } = state;
  const refused = (reason: string) => (
    <Bar reason={reason} text="Review" title="Review what is not sent">
      <Review outbox={outbox} reason={reason} />
    </Bar>
  );
  const sendWithSecret = async (fields: FormData) => {
    store.secret.set(secretIn(fields));
    return outbox.retry();
  };
  if (!conflict) return held ? refused(held.detail) : null;
  if (isForDeletedGame(state)) return refused(DELETED);
  if (conflict.detail === MATCH_CLOSED) return refused(`${MATCH_CLOSED} ${KEPT_FOR_LEAGUE}`);
  if (isShutOut(state)) return refused(state.game.token === AS_ME ? SIGNED_OUT : SHUT_OUT);
  const leftOut = conflict.disputes.find(({ standIns }) => standIns);
  if (leftOut) {
    return (
      <Bar reason={`${leftOut.name} is not in the desk's lineup for game ${leftOut.game}.`} text="Who bowled?">
        <LeftOut key={JSON.stringify([leftOut.name, leftOut.standIns])} outbox={outbox} dispute={leftOut} />
      </Bar>
    );
  }
  if (conflict.disputes.length > 0) {
    const reason = `Someone else entered ${counted(conflict.disputes.length, "frame")} differently.`;
    return (
      <Bar reason={reason} text="Compare" title="Compare frames">
        <Disputes outbox={outbox} disputes={conflict.disputes} />
      </Bar>
    );
  }
  if (!refusesToken(conflict)) return refused(conflict.detail);
  if (state.bowlerId) return <WithoutAccount outbox={outbox} />;
  const reason = store.secret.get()
    ? "That secret was not accepted."
    : "This service needs its operator's secret to store the game.";
  return (
    <Bar reason={reason} text="Enter secret">
      <Form action="Send game" onSubmit={sendWithSecret}>
        <SecretField />
      </Form>
    </Bar>
  );
}

function WithoutAccount({ outbox }: { outbox: Outbox }) {
  const { store } = useDevice();
  const disown = () => {
    store.saveGame({ id: outbox.id, account: undefined, me: undefined });
    return outbox.disown();
  };
  return (
    <Bar reason={SIGNED_OUT} text="Other ways" title="Other ways to send it">
      <Form action="Send without the account" onSubmit={disown}>
        <p>If the account is gone, the game can be stored as nobody's, with every ball.</p>
      </Form>
    </Bar>
  );
}

interface BarProps {
  readonly reason: string;
  /** Those of the button that opens `children`. */
  readonly text: string;
  readonly title?: string;
  readonly children: ComponentChildren;
}

function Bar({ reason, text, title, children }: BarProps) {
  return (
    <div class="conflict">
      <p role="alert">{reason}</p>
      <DialogButton key={text} text={text} title={title}>
        {() => children}
      </DialogButton>
    </div>
  );
}

function Review({ outbox, reason }: { outbox: Outbox; reason: string }) {
  const { conflict, held, game } = outbox.state;
  const deleted = isForDeletedGame(outbox.state);
  const bowls = conflict?.bowls ?? held?.bowls ?? [];
  const lost = bowls.length > 0 ? counted(bowls.length, "ball") : "the change";
  return (
    <>
      <p>{reason}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard needs the focus to scroll it */}
      <ol class="unsent-list" tabIndex={0} aria-label="Balls not sent">
        {bowls.map((bowl, index) => (
          <li key={index}>{bowlInWords(bowl, conflict?.game ?? game)}</li>
        ))}
      </ol>
      <div class="choices">
        {conflict && !deleted && <Form action="Send again" onSubmit={() => outbox.retry()} />}
        {deleted && <NewSeries game={game} />}
        <Confirmation
          text="Discard"
          title={`Discard ${lost}`}
          warning="What could not be sent will be lost for good."
          onConfirm={() => outbox.discard()}
        />
      </div>
    </>
  );
}

// A game may be deleted while its frames are in dispute. A deleted successor shows only as a refusal of Play again.
function isForDeletedGame({ conflict, gone }: OutboxState): boolean {
  return conflict !== undefined && (conflict.code === "not-found" || gone.includes(conflict.game.id));
}

function bowlInWords({ player = 0, frame, ball, pins = 0, standing, foul }: Bowl, { players }: Game): string {
  const fall = standing ? `left ${standing.join("-") || "none"}` : counted(pins, "pin");
  return `${players[player - 1]?.name ?? "A latecomer"}, frame ${frame}, ball ${ball}: ${foul ? "foul" : fall}`;
}
