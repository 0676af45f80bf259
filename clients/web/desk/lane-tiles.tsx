// The tiles of the floor: one for each lane or pair, drawn from the board alone. Pressing one chooses it for the panel.

import { Ban, CalendarClock, Hand, type LucideIcon, Trophy } from "lucide-preact";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { BOOKING_NOTICE_MS } from "../../../domain/alley/bookings.ts";
import { minutesLeft } from "../../../domain/alley/party.ts";
import { unseatedShares } from "../../../domain/alley/seating.ts";
import type { Booking } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { type AlleyTime, minutesInWords, useAlleyTime } from "./alley-time.ts";
import { useDesk } from "./desk.ts";
import { type GroupState, type LaneGroup, lanesTitle, roughly } from "./lane-groups.ts";
import { isNear, type LeagueNight, matchOnInWords, nextNightOn } from "./league-nights.ts";
import { gameInWords, partyName } from "./party.tsx";

/** The floor as it stands at `now`. */
export interface FloorView {
  readonly groups: readonly LaneGroup[];
  readonly bookings: readonly Booking[];
  readonly nights: readonly LeagueNight[];
  readonly now: number;
}

/**
 * Each lane keeps its place in the grid, whose rows have an even length. So an odd lane and the next are always side by
 * side, and their tile covers both places. Any other pair has its tile at its first lane, and a marker at its second.
 */
export function LaneTiles({ groups, bookings, nights, now }: FloorView) {
  const { lanes, choice } = useDesk();
  const [focused, setFocused] = useState(1);
  const tabStop = groups.find(({ numbers }) => numbers.includes(focused)) ?? groups[0];
  const places = lanes.map(({ number }) => {
    const group = groups.find(({ numbers }) => numbers.includes(number)) as LaneGroup;
    const first = group.lane.number;
    if (number === first + 1 && isSideBySide(group)) return <Fragment key={number} />;
    if (number !== first)
      return (
        <li key={number} class="lane-marker" aria-hidden="true" onClick={() => choice.choose(number)}>
          <b>{number}</b> with lane {first}
        </li>
      );
    return (
      <li key={number} class={isSideBySide(group) ? "pair" : undefined} onFocusIn={() => setFocused(number)}>
        <LaneTile
          group={group}
          booking={bookingDue(group, bookings, now)}
          night={nextNightOn(group, nights, now)}
          now={now}
          isTabStop={group === tabStop}
        />
      </li>
    );
  });
  return (
    <ul
      class={lanes.length > 24 ? "lane-tiles many" : "lane-tiles"}
      aria-label="The floor"
      onKeyDown={moveWithArrows}
    >
      {places}
    </ul>
  );
}

function isSideBySide({ numbers: [first = 0, second] }: LaneGroup): boolean {
  return first % 2 === 1 && second === first + 1;
}

/**
 * Returns the next booking that is yet to be seated on these lanes, if it is near. An empty lane also counts a booking
 * whose party has left, as that still keeps it from being sold.
 */
export function bookingDue({ numbers, freeAt, state }: LaneGroup, bookings: readonly Booking[], now: number) {
  const horizon = (freeAt ?? now) + BOOKING_NOTICE_MS;
  return bookings
    .filter((booking) =>
      (state === "free" ? [booking] : unseatedShares(booking)).some(({ lanes }) =>
        lanes.some((lane) => numbers.includes(lane)),
      ),
    )
    .filter(({ from, until }) => Date.parse(until) > now && Date.parse(from) <= horizon)
    .toSorted((one, other) => Date.parse(one.from) - Date.parse(other.from))[0];
}

type Look = GroupState | "booked" | "held";

interface LaneTileProps {
  readonly group: LaneGroup;
  readonly booking?: Booking;
  readonly night?: LeagueNight;
  readonly now: number;
  /** Tab stops at one tile only, and so goes from there straight to the panel. */
  readonly isTabStop: boolean;
}

/** Returns how a lane is shown. An empty one is `booked` or `held` once the first of those to come is near. */
export function lookOf(
  { state }: LaneGroup,
  booking: Booking | undefined,
  night: LeagueNight | undefined,
  now: number,
): Look {
  if (state !== "free") return state;
  const isLeagueFirst = night?.isTimed && booking && night.from < Date.parse(booking.from);
  if (booking && !isLeagueFirst) return "booked";
  return isNear(night, now) ? "held" : "free";
}

/** Returns the two lines of a tile that has no game. */
function emptyLaneInWords(
  { group, booking, night }: LaneTileProps,
  look: Look,
  time: AlleyTime,
): [string, string?] {
  if (look === "held" && night) return [night.name, matchOnInWords(night, group.numbers)];
  if (look === "free" && night?.isTimed) return [`Free to ${time.shortTime(night.from)}`, night.name];
  return [look === "closed" ? "Closed" : booking ? "Booked" : "Free", booking?.name];
}

function LaneTile(props: LaneTileProps) {
  const { group, booking, night, now, isTabStop } = props;
  const { choice } = useDesk();
  const time = useAlleyTime();
  const { lane, numbers, state, freeAt } = group;
  const look = lookOf(group, booking, night, now);
  const flags = [
    ...flagsOf(group, booking, time, now),
    ...(night ? [leagueFlag(night, group, time, now)] : []),
  ];
  const [name, progress] = lane.gameId
    ? [partyName(lane), progressOf(group, now)]
    : emptyLaneInWords(props, look, time);
  const finish = freeAt && time.shortTime(roughly(group));
  const spoken = [
    lanesTitle(numbers),
    name,
    progress,
    finish && `${lane.teams ? "done" : "free"} about ${finish}`,
    flags.map(({ said }) => said),
  ];
  const isTimeUp = state === "playing" && minutesLeft(lane, now) === 0;
  return (
    <button
      type="button"
      class={`lane-tile ${look}${isTimeUp ? " time-up" : ""}`}
      style={{ "--bowled": shareBowled(group, now) }}
      data-state={state}
      data-lanes={numbers.join(" ")}
      aria-pressed={numbers.includes(choice.lane ?? 0)}
      tabIndex={isTabStop ? 0 : -1}
      onClick={() => choice.choose(lane.number)}
    >
      <span class="unseen">{spoken.flat().filter(Boolean).join(", ")}</span>
      <span class="tile-top" aria-hidden="true">
        <b>{numbers.join(isSideBySide(group) && numbers.length === 2 ? "–" : "+")}</b>
        {flags.map(({ icon: Icon, text, said, isUrgent }) => (
          <span key={said} class={isUrgent ? "tile-flag urgent" : "tile-flag"} title={said}>
            <Icon />
            {text}
          </span>
        ))}
      </span>
      <bdi class="tile-party" aria-hidden="true">
        {name}
      </bdi>
      <span class="tile-foot" aria-hidden="true">
        <bdi class="tile-progress">{progress}</bdi>
        {finish && <span class="tile-finish">~{finish}</span>}
      </span>
    </button>
  );
}

/** How much of the party's stay has gone, from 0 to 1. */
function shareBowled({ lane, freeAt }: LaneGroup, now: number): number {
  const start = Date.parse(lane.startedAt ?? "");
  return freeAt && freeAt > start ? Math.max(now - start, 0) / (freeAt - start) : 0;
}

function progressOf({ lane, state }: LaneGroup, now: number): string {
  const minutes = minutesLeft(lane, now);
  if (minutes === 0) return "Time up";
  if (state === "finished") return "Finished";
  if (minutes && lane.gamesLeft === undefined) return `${minutesInWords(minutes)} left`;
  if (state === "playing") return gameInWords(lane);
  return lane.gamesLeft ? `${counted(lane.gamesLeft, "game")} left` : "No games left";
}

interface Flag {
  readonly icon: LucideIcon;
  readonly text: string;
  /** In full, for a screen reader and a tooltip. */
  readonly said: string;
  readonly isUrgent: boolean;
}

function flagsOf(group: LaneGroup, booking: Booking | undefined, time: AlleyTime, now: number): Flag[] {
  const { lane, closed, heldBalls, freeAt = now } = group;
  const flags: (Flag | false | undefined)[] = [
    heldBalls > 0 && {
      icon: Hand,
      text: `${heldBalls} held`,
      said: counted(heldBalls, "held ball"),
      isUrgent: true,
    },
    lane.gameId !== undefined &&
      closed.length > 0 && { icon: Ban, text: "Closed", said: `${lanesTitle(closed)} closed`, isUrgent: true },
    booking && {
      icon: CalendarClock,
      text: time.shortTime(booking.from),
      said: `booked at ${time.timeInWords(booking.from)}`,
      isUrgent: Date.parse(booking.from) <= freeAt,
    },
  ];
  return flags.flatMap((flag) => flag || []);
}

function leagueFlag(
  { isTimed, from, until }: LeagueNight,
  { freeAt }: LaneGroup,
  time: AlleyTime,
  now: number,
): Flag {
  if (!isTimed) return { icon: Trophy, text: "today", said: "league today", isUrgent: false };
  const said =
    from > now
      ? `held for a league at ${time.timeInWords(from)}`
      : `held for a league until ${time.timeInWords(until)}`;
  return { icon: Trophy, text: time.shortTime(from), said, isUrgent: freeAt !== undefined && from < freeAt };
}

function moveWithArrows(event: KeyboardEvent & { readonly currentTarget: HTMLElement }): void {
  const tiles = [...event.currentTarget.querySelectorAll("button")];
  const at = tiles.indexOf(event.target as HTMLButtonElement);
  const left = (tile?: HTMLElement) => Math.round(tile?.getBoundingClientRect().left ?? 0);
  const inColumn = (tile: HTMLElement) =>
    left(tile) <= left(tiles[at]) && left(tiles[at]) < left(tile) + tile.offsetWidth;
  const targets: Record<string, HTMLElement | undefined> = {
    ArrowLeft: tiles[at - 1],
    ArrowRight: tiles[at + 1],
    ArrowUp: tiles.slice(0, at).findLast(inColumn),
    ArrowDown: tiles.slice(at + 1).find(inColumn),
    Home: tiles[0],
    End: tiles.at(-1),
  };
  if (event.key in targets) event.preventDefault();
  targets[event.key]?.focus();
}
