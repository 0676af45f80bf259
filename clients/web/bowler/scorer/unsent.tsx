// The warning that something cannot be sent, and the dialogs in which the scorer decides what to do about it.
// The warning is a bar above the scoresheet, so the pad stays in its place and goes on working.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { MATCH_CLOSED } from "../../../../domain/league/fixture.ts";
import { refusesToken } from "../../../client/errors.ts";
import {
  AS_ME,
  type Bowl,
  type Dispute,
  type Game,
  type Outbox,
  type OutboxState,
} from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Confirmation, DialogButton } from "../../shared/controls/dialog.tsx";
import { Choice, Form, textIn } from "../../shared/controls/form.tsx";
import { SecretField, secretIn } from "../../shared/creation-fields.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { isShutOut } from "../../shared/outboxes.ts";
import { LoneFrame } from "../../shared/sheet/frame.tsx";
import type { DeviceStore } from "../../shared/store.ts";
import { NewSeriesForm } from "../new-game.tsx";

const DELETED = "This game was deleted, so nothing can be sent to it.";
const TOKEN_REFUSED =
  "This phone's link or code can no longer score this game. What you entered is kept here, unsent.";
const CLAIM_ENDED = "Your account may no longer score this game. What you entered is kept here, unsent.";
const WHY_SHUT_OUT =
  "The codes may have been ended, or your player freed: with a new link or code, it is all sent. If the account that started the game was deleted, guests can score only a player whom their account has.";
const KEPT_FOR_LEAGUE = "What is unsent stays here, and goes once they open the game on this device.";
const SIGNED_OUT =
  "This device is signed out of the game's account. Open that account's link, and it will be sent.";

export function UnsentWarning({ outbox }: { outbox: Outbox }) {
  const store = useStore();
  const { state } = outbox;
  const { conflict, held } = state;
  const reviewBar = (reason: string) => (
    <WarningBar reason={reason} text="Review" title="Review what is not sent">
      <ReviewUnsent outbox={outbox} reason={reason} />
    </WarningBar>
  );
  const sendWithSecret = async (fields: FormData) => {
    store.secret.set(secretIn(fields));
    return outbox.retry();
  };
  if (!conflict) return held ? reviewBar(held.detail) : null;
  if (isForDeletedGame(state)) return reviewBar(DELETED);
  if (conflict.detail === MATCH_CLOSED) return reviewBar(`${MATCH_CLOSED} ${KEPT_FOR_LEAGUE}`);
  if (isShutOut(state)) return reviewBar(shutOutInWords(store, state));
  const leftOut = conflict.disputes.find(({ standIns }) => standIns);
  if (leftOut) {
    return (
      <WarningBar
        reason={`${leftOut.name} is not in the desk's lineup for game ${leftOut.game}.`}
        text="Who bowled?"
      >
        <WhoBowledForm
          key={JSON.stringify([leftOut.name, leftOut.standIns])}
          outbox={outbox}
          dispute={leftOut}
        />
      </WarningBar>
    );
  }
  if (conflict.disputes.length > 0) {
    const reason = `Someone else entered ${counted(conflict.disputes.length, "frame")} differently.`;
    return (
      <WarningBar reason={reason} text="Compare" title="Compare frames">
        <DisputedFrames outbox={outbox} disputes={conflict.disputes} />
      </WarningBar>
    );
  }
  if (!refusesToken(conflict)) return reviewBar(conflict.detail);
  if (state.bowlerId) return <SignedOutWarning outbox={outbox} />;
  const reason = store.secret.get()
    ? "That secret was not accepted."
    : "This service needs its operator's secret to store the game.";
  return (
    <WarningBar reason={reason} text="Enter secret">
      <Form action="Send game" onSubmit={sendWithSecret}>
        <SecretField />
      </Form>
    </WarningBar>
  );
}

function shutOutInWords(store: DeviceStore, { id, game }: OutboxState): string {
  if (game.token !== AS_ME) return TOKEN_REFUSED;
  return store.account.get()?.bowlerId === store.game(id)?.account ? CLAIM_ENDED : SIGNED_OUT;
}

// The game was started for an account, and the server refuses to create it without that account's token.
function SignedOutWarning({ outbox }: { outbox: Outbox }) {
  const { store } = useDevice();
  const disown = () => {
    store.saveGame({ id: outbox.id, account: undefined, me: undefined });
    return outbox.disown();
  };
  return (
    <WarningBar reason={SIGNED_OUT} text="Other ways" title="Other ways to send it">
      <Form action="Send without the account" onSubmit={disown}>
        <p>If the account is gone, the game can be stored as nobody's, with every ball.</p>
      </Form>
    </WarningBar>
  );
}

interface WarningBarProps {
  readonly reason: string;
  /** The text of the button that opens `children` in a dialog. `title` is that dialog's title. */
  readonly text: string;
  readonly title?: string;
  readonly children: ComponentChildren;
}

function WarningBar({ reason, text, title, children }: WarningBarProps) {
  return (
    <div class="conflict">
      <p role="alert">{reason}</p>
      <DialogButton key={text} text={text} title={title}>
        {() => children}
      </DialogButton>
    </div>
  );
}

function ReviewUnsent({ outbox, reason }: { outbox: Outbox; reason: string }) {
  const { conflict, held, game } = outbox.state;
  const deleted = isForDeletedGame(outbox.state);
  const bowls = conflict?.bowls ?? held?.bowls ?? [];
  const hasNoAccess = reason === TOKEN_REFUSED || reason === CLAIM_ENDED;
  const lost = bowls.length > 0 ? counted(bowls.length, "ball") : "the change";
  return (
    <>
      <p>{reason}</p>
      {hasNoAccess && <p class="quiet">{WHY_SHUT_OUT}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard needs the focus to scroll it */}
      <ol class="unsent-list" tabIndex={0} aria-label="Balls not sent">
        {bowls.map((bowl, index) => (
          <li key={index}>{bowlInWords(bowl, conflict?.game ?? game)}</li>
        ))}
      </ol>
      <div class="choices">
        {conflict && !deleted && <Form action="Send again" onSubmit={() => outbox.retry()} />}
        {(deleted || hasNoAccess) && <NewSeriesForm game={game} />}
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

// True if what cannot be sent is for a game that was deleted. Both checks are needed. If a game is deleted
// while its frames are in dispute, `conflict.code` does not change, and only `gone` shows the deletion. If the
// next game of the series was deleted, the only sign is that "Play again" is refused as not found.
function isForDeletedGame({ conflict, gone }: OutboxState): boolean {
  return conflict !== undefined && (conflict.code === "not-found" || gone.includes(conflict.game.id));
}

function bowlInWords({ player = 0, frame, ball, pins = 0, standing, foul }: Bowl, { players }: Game): string {
  const fall = standing ? `left ${standing.join("-") || "none"}` : counted(pins, "pin");
  return `${players[player - 1]?.name ?? "A latecomer"}, frame ${frame}, ball ${ball}: ${foul ? "foul" : fall}`;
}

/** Which version of a disputed frame: this device's, or the one on the server. */
type FrameVersion = "mine" | "theirs";

const VERSION_TITLES: Readonly<Record<FrameVersion, string>> = { mine: "Mine", theirs: "Theirs" };

// Shows both versions of each frame that two people entered differently. Nothing changes until the choices are saved.
function DisputedFrames({ outbox, disputes }: { outbox: Outbox; disputes: readonly Dispute[] }) {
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
        <span class="quiet">{disputeCaption(dispute, outbox.state.game.series.number)}</span>
      </p>
      {(["mine", "theirs"] as const).map((version) => (
        <Button
          key={version}
          kind="version"
          pressed={choiceFor(dispute) === version}
          off={!canBeChosen(dispute, version)}
          onPress={() => choose([dispute], version)}
        >
          {VERSION_TITLES[version]} <LoneFrame number={dispute.frame} balls={dispute[version]} />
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

function canBeChosen({ mineFits }: Dispute, version: FrameVersion): boolean {
  return version === "theirs" || mineFits;
}

function disputeCaption({ game, frame, mineFits, absent }: Dispute, latest: number): string {
  const place = game === latest ? `Frame ${frame}` : `Game ${game}, frame ${frame}`;
  if (absent) return `${place}. They have this player out of the game.`;
  return mineFits ? place : `${place}. Mine is unfinished: take theirs, then correct it.`;
}

// Asks who bowled the balls that were entered for a person who turns out not to be in the league's lineup.
function WhoBowledForm({ outbox, dispute }: { outbox: Outbox; dispute: Dispute }) {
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
