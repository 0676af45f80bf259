// The panel for the chosen lane: how it stands, its one main action, and the rest of what the desk can do there.

import { Grid3x3, Trophy, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { minutesLeft } from "../../../domain/alley/party.ts";
import { scoringOf } from "../../../domain/bowling/scoring.ts";
import type { Booking, Game } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Failure, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { type Action, Menu } from "../shared/controls/menu.tsx";
import { ScoreButton } from "../shared/game-actions.tsx";
import { titleUnlessUsual } from "../shared/scoring-title.ts";
import { lanesInWords } from "../shared/words.ts";
import { minutesInWords, useAlleyTime } from "./alley-time.ts";
import { laneRunsInWords, lanesInUse } from "./bookings.ts";
import { CODE_SHOWN_MS } from "./choice.ts";
import { type Cleared, UndoClear } from "./clearing.tsx";
import { useDesk } from "./desk.ts";
import { SellMore } from "./games-sold.tsx";
import { type LaneActions, useLaneActions } from "./lane-actions.tsx";
import { type LaneGroup, lanesTitle, roughly } from "./lane-groups.ts";
import { bookingDue } from "./lane-tiles.tsx";
import { hoursInWords, isNear, type LeagueNight, lanesTabOf, matchOnInWords } from "./league-nights.ts";
import { bookingOfParty } from "./outlook.ts";
import { PanelPlayers } from "./panel-players.tsx";
import { gameInWords, type PartySummary, partyName, summaryOf } from "./party.tsx";
import { PartyCode } from "./party-code.tsx";
import { UndoPlayAgain } from "./play-again.tsx";
import { LaneBooking } from "./seating.tsx";

const STATE_WORDS = {
  free: "Free",
  playing: "Bowling",
  between: "Between games",
  finished: "Finished",
  closed: "Closed",
} as const;

interface LanePanelProps {
  readonly group: LaneGroup;
  readonly bookings: readonly Booking[];
  /** The next league's night on these lanes today. */
  readonly night?: LeagueNight;
  readonly now: number;
  readonly onClose: () => void;
}

export function LanePanel({ group, bookings, night, now, onClose }: LanePanelProps) {
  const { busy, failure, run } = useAttempt();
  const [cleared, setCleared] = useState<Cleared>();
  const actions = useLaneActions(group, (work) => busy || run(work), setCleared);
  const { lane, numbers, state } = group;
  return (
    <>
      <div class="panel-head">
        <h2>{lanesTitle(numbers)}</h2>
        {state === "free" && isNear(night, now) ? (
          <span class="chip">League</span>
        ) : (
          <span class={`chip ${state}`}>{STATE_WORDS[state]}</span>
        )}
        <Menu of={lanesInWords(numbers)} title={lanesTitle(numbers)} actions={actions.rare} />
        <Button kind="button more" icon={X} label="Close the panel" onPress={onClose} />
      </div>
      <Failure of={failure} />
      {lane.gameId ? (
        <Party
          key={lane.gameId}
          gameId={lane.gameId}
          group={group}
          actions={actions}
          due={bookingDue(group, bookings, now)}
          seatedFrom={bookingOfParty(bookings, { lanes: numbers }, now)}
          now={now}
        />
      ) : (
        <>
          <ActionButtons actions={actions.first} hasMain />
          {cleared && <UndoClear cleared={cleared} onUndone={() => setCleared(undefined)} />}
        </>
      )}
      {night && <LaneLeague group={group} night={night} />}
      <PanelBookings group={group} bookings={bookings} now={now} />
    </>
  );
}

function LaneLeague({ group: { numbers, freeAt }, night }: { group: LaneGroup; night: LeagueNight }) {
  const time = useAlleyTime();
  return (
    <div class="lane-booking">
      <p>
        {night.isTimed ? "Held for" : "Today:"}{" "}
        <b>
          <bdi>{night.name}</bdi>
        </b>
        <small>
          <bdi>{matchOnInWords(night, numbers)}</bdi> · {hoursInWords(night, time)}
        </small>
        {night.isTimed && freeAt && freeAt > night.from && (
          <small>This party would finish after the league begins.</small>
        )}
      </p>
      <a class="button" href={lanesTabOf(night)}>
        <Trophy /> Open the league's lanes
      </a>
    </div>
  );
}

/** The lanes of a pair mostly have the same booking next, which is shown once. */
function PanelBookings({ group: { numbers }, bookings, now }: Omit<LanePanelProps, "onClose">) {
  const { choice } = useDesk();
  const coming = bookings.filter(({ until }) => Date.parse(until) > now);
  const bookingsOn = (number: number) => coming.flatMap(({ id, lanes }) => (lanes.includes(number) ? id : []));
  return numbers
    .filter((number, index) => index === 0 || bookingsOn(number).join() !== bookingsOn(numbers[0] ?? 0).join())
    .map((number) => <LaneBooking key={number} lane={number} bookings={bookings} onSeated={choice.showSale} />);
}

interface PartyProps {
  readonly gameId: string;
  readonly group: LaneGroup;
  readonly actions: LaneActions;
  /** The lanes' next booking, if it is near. */
  readonly due?: Booking;
  readonly seatedFrom?: Booking;
  readonly now: number;
}

function Party({ gameId, group, actions, due, seatedFrom, now }: PartyProps) {
  const { choice } = useDesk();
  // The answer to the clerk's own change comes before its push. A second press must start from that answer.
  const [edited, setEdited] = useState<Game>();
  const { lane, closed } = group;
  const party = edited && edited.version > (lane.gameVersion ?? 0) ? { ...lane, ...summaryOf(edited) } : lane;
  const hasCode = choice.sales.some((sale) => sale.gameId === gameId && now - sale.at < CODE_SHOWN_MS);
  const isForSale = !party.teams && (party.gamesLeft !== undefined || party.endsAt !== undefined);
  const hasMain = actions.first.length > 0;
  return (
    <>
      <div class="panel-party">
        <h3>
          <bdi>{partyName(party)}</bdi>
        </h3>
        <Progress group={group} party={party} now={now} />
      </div>
      {closed.length > 0 && (
        <p class="banner">{`${lanesTitle(closed)} ${closed.length > 1 ? "are" : "is"} closed.`}</p>
      )}
      {hasCode && <PartyCode gameId={gameId} />}
      <UndoPlayAgain party={party} />
      <ActionButtons actions={actions.first} hasMain />
      {isForSale && (
        <div class="panel-actions">
          <SellMore gameId={gameId} party={party} isMain={!hasMain} onChanged={setEdited} />
        </div>
      )}
      {isForSale && seatedFrom && <OtherGames group={group} booking={seatedFrom} now={now} />}
      <ActionButtons actions={actions.usual}>
        <ScoreButton
          text="Score"
          icon={Grid3x3}
          kind={hasMain || isForSale ? "button" : "button primary"}
          gameId={gameId}
          address={ADDRESSES.score}
        />
      </ActionButtons>
      {due && <Overrun group={group} due={due} />}
      <PanelPlayers gameId={gameId} party={party} onChanged={setEdited} />
    </>
  );
}

function OtherGames({ group, booking, now }: { group: LaneGroup; booking: Booking; now: number }) {
  const others = lanesInUse(booking, useDesk().lanes, now).filter((number) => !group.numbers.includes(number));
  if (others.length === 0) return null;
  return <p class="quiet">{`The party also has ${laneRunsInWords(others)}. Sell more there separately.`}</p>;
}

function Overrun({ group, due }: { group: LaneGroup; due: Booking }) {
  const { timeInWords } = useAlleyTime();
  if (!group.freeAt || group.freeAt <= Date.parse(due.from)) return null;
  return (
    <p class="banner" role="status">
      They would finish after <bdi>{due.name}</bdi> is due here, at {timeInWords(due.from)}.
    </p>
  );
}

function Progress({ group, party, now }: { group: LaneGroup; party: PartySummary; now: number }) {
  const { alley } = useDesk();
  const time = useAlleyTime();
  const minutes = minutesLeft(party, now);
  const facts = [
    titleUnlessUsual(party, alley.scoring),
    gameInWords(party),
    party.status === "playing" && `${scoringOf(party).words.frame} ${party.frame}`,
    minutes !== undefined && (minutes > 0 ? `${minutesInWords(minutes)} left` : "time up"),
    minutes === undefined && party.gamesLeft === undefined && "no limit",
    // A league may hold the lanes for longer than its match takes.
    group.freeAt && `${party.teams ? "done" : "free"} about ${time.shortTime(roughly(group))}`,
  ];
  return <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>;
}

interface ActionButtonsProps {
  readonly actions: readonly Action[];
  /** Whether the first is the panel's main action. */
  readonly hasMain?: boolean;
  readonly children?: ComponentChildren;
}

function ActionButtons({ actions, hasMain, children }: ActionButtonsProps) {
  return (
    <div class="panel-actions">
      {children}
      {actions.map(({ text, icon, onPress }, index) => (
        <Button
          key={text}
          kind={hasMain && index === 0 ? "button primary" : "button"}
          icon={icon}
          onPress={() => onPress?.()}
        >
          {text}
        </Button>
      ))}
    </div>
  );
}
