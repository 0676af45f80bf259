// The button of the scorer's warning bar, and the dialogs in which the scorer decides about what cannot be sent.

import { Check, GitCompareArrows, KeyRound, ListChecks, RefreshCw, Trash2, Users, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { sumOf } from "../../../../domain/sum.ts";
import { type Dispute, type Loss, lossesOf, type Outbox } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Button } from "../../shared/controls/button.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { useStore } from "../../shared/device.ts";
import { SecretField, secretIn } from "../../shared/secret-field.tsx";
import { listed } from "../../shared/words.ts";
import { DisputedFrames, WhoBowledForm } from "./disputes.tsx";
import { NewSeriesForm } from "./new-series.tsx";

const WHY_SHUT_OUT =
  "The codes may have been ended, or your player freed: with a new link or code, it is all sent. If the account that started the game was deleted, guests can score only a player whom their account has.";

const WHY_TOO_LATE =
  "These balls go in if a phone that scores for everybody puts your player back in that game.";

export interface Warning {
  readonly kind:
    | "notice"
    | "unsent"
    | "deleted"
    | "shut-out"
    | "score-only"
    | "dispute"
    | "too-late"
    | "lineup"
    | "signed-out"
    | "secret";
  readonly reason: string;
  /** The disputes that this phone may settle. */
  readonly disputes?: readonly Dispute[];
}

interface WayOutProps {
  readonly outbox: Outbox;
  readonly warning: Warning;
}

// Each dialog has its own key, so that it closes when the warning becomes one of another kind.
export function WayOut({ outbox, warning }: WayOutProps) {
  const { disputes = [] } = outbox.state.conflict ?? {};
  const leftOut = disputes.find(({ standIns }) => standIns);
  switch (warning.kind) {
    case "notice":
      return <Dismiss outbox={outbox} />;
    case "lineup":
      return (
        <DialogButton key="lineup" text="Who bowled?" icon={Users}>
          {() =>
            leftOut && (
              <WhoBowledForm
                key={JSON.stringify([leftOut.name, leftOut.standIns])}
                outbox={outbox}
                dispute={leftOut}
              />
            )
          }
        </DialogButton>
      );
    case "dispute":
      return (
        <DialogButton key="dispute" text="Compare" title="Compare frames" icon={GitCompareArrows}>
          {() => <DisputedFrames outbox={outbox} disputes={warning.disputes ?? []} />}
        </DialogButton>
      );
    case "score-only":
      return <Button onPress={() => outbox.discard()}>Keep scoring</Button>;
    case "signed-out":
      return <SendWithoutAccount outbox={outbox} />;
    case "secret":
      return <SendWithSecret outbox={outbox} />;
    default:
      return (
        <DialogButton key="review" text="Review" title="Review what is not sent" icon={ListChecks}>
          {() => <ReviewUnsent outbox={outbox} warning={warning} />}
        </DialogButton>
      );
  }
}

// The bar has room for the newest notice only, so several are dismissed from a list of them all.
function Dismiss({ outbox }: { outbox: Outbox }) {
  const { notices } = outbox.state;
  const dismiss = () => outbox.dismissNotices();
  if (notices.length < 2) return <Button kind="button round" icon={X} label="Dismiss" onPress={dismiss} />;
  return (
    <DialogButton text={`${notices.length - 1} more`} title="Changes from other phones">
      {() => (
        <>
          <p class="quiet">Tap a frame on the sheet to correct it.</p>
          <ScrollingList label="Changes" rows={notices.map((notice) => <li key={notice}>{notice}</li>)} />
          <Form action="Dismiss" icon={Check} onSubmit={dismiss} />
        </>
      )}
    </DialogButton>
  );
}

// The game was started for an account, and the server refuses to create it without that account's token.
function SendWithoutAccount({ outbox }: { outbox: Outbox }) {
  const store = useStore();
  const disown = () => {
    store.saveGame({ id: outbox.id, account: undefined, me: undefined });
    return outbox.disown();
  };
  return (
    <DialogButton text="Other ways" title="Other ways to send it">
      {() => (
        <Form action="Send without the account" onSubmit={disown}>
          <p>If the account is gone, the game can be stored as nobody's, with every ball.</p>
        </Form>
      )}
    </DialogButton>
  );
}

function SendWithSecret({ outbox }: { outbox: Outbox }) {
  const store = useStore();
  const send = (fields: FormData) => {
    store.secret.set(secretIn(fields));
    return outbox.retry();
  };
  return (
    <DialogButton text="Enter secret" icon={KeyRound}>
      {() => (
        <Form action="Send game" onSubmit={send}>
          <SecretField />
        </Form>
      )}
    </DialogButton>
  );
}

function ReviewUnsent({ outbox, warning: { kind, reason } }: WayOutProps) {
  const { conflict, game } = outbox.state;
  const losses = lossesOf(outbox);
  return (
    <>
      <div>
        <p>{reason}</p>
        {kind === "shut-out" && <p class="quiet">{WHY_SHUT_OUT}</p>}
        {kind === "too-late" && <p class="quiet">{WHY_TOO_LATE}</p>}
      </div>
      <LossList losses={losses} />
      <div class="choices">
        {conflict && kind !== "deleted" && kind !== "too-late" && (
          <Form action="Send again" icon={RefreshCw} onSubmit={() => outbox.retry()} />
        )}
        {(kind === "deleted" || kind === "shut-out") && <NewSeriesForm game={game} />}
        <DialogButton
          text="Discard"
          title={`Discard ${lossesInWords(losses)}`}
          kind="button danger"
          icon={Trash2}
        >
          {(close) => (
            <>
              <p>This will be lost for good. Everything else is kept.</p>
              <LossList losses={losses} />
              <Form action="Yes, discard" onSubmit={() => outbox.discard().then(close)} />
            </>
          )}
        </DialogButton>
      </div>
    </>
  );
}

/** Returns, for example, "game 2, 14 balls and 1 change". */
function lossesInWords(losses: readonly Loss[]): string {
  const games = losses.flatMap(({ game, whole }) => (whole ? `game ${game}` : []));
  const balls = sumOf(losses.map((loss) => loss.balls));
  const changes = sumOf(
    losses.map(({ changes, frames, balls }) => changes.length + (balls ? 0 : frames.length)),
  );
  const counts = [balls ? counted(balls, "ball") : [], changes ? counted(changes, "change") : []].flat();
  return listed([...games, ...counts]) || "the change";
}

function LossList({ losses }: { losses: readonly Loss[] }) {
  const rows = losses.flatMap(({ game, whole, frames, changes }) => [
    <li key={game} class="lost-game">
      {whole ? `All of game ${game}` : `In game ${game}`}
    </li>,
    ...frames.map(({ name, frame, balls }, index) => (
      <li key={`${game} frame ${index}`} class="lost-frame">
        <span>
          <bdi>{name}</bdi>, frame {frame}
        </span>{" "}
        <b>{balls.map(({ mark }) => mark).join(" ") || "emptied"}</b>
      </li>
    )),
    ...changes.map((change, index) => (
      <li key={`${game} change ${index}`} class="lost-change">
        {change}
      </li>
    )),
  ]);
  return <ScrollingList label="Not sent" rows={rows} />;
}

function ScrollingList({ label, rows }: { label: string; rows: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard needs the focus to scroll it
    <ul class="unsent-list" tabIndex={0} aria-label={label}>
      {rows}
    </ul>
  );
}
