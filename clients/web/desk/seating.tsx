// Seats a booked or a waiting party in one press. Where that needs the clerk's choice, it opens the start form filled in.

import { Play, SlidersHorizontal } from "lucide-preact";
import { useContext } from "preact/hooks";
import { expectedMinutes } from "../../../domain/alley/party.ts";
import {
  bestLanes,
  lanesNeeded,
  type Need,
  type Outlook,
  unseatedShares,
} from "../../../domain/alley/seating.ts";
import { MINUTE_MS } from "../../../domain/bowling/party.ts";
import type { Booking, Game, WaitingEntry } from "../../client/index.ts";
import { useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { TaskContext, useFailureDialog } from "../shared/controls/task.tsx";
import { useAlleyTime, useNow } from "./alley-time.ts";
import { isDue, laneRunsInWords, spanInWords, spanOf, stateOf } from "./bookings.ts";
import { type Desk, useDesk } from "./desk.ts";
import { FreeTheRest, lanesLeftEarly } from "./free-the-rest.tsx";
import {
  isLaneBusy,
  minutesUntilEnd,
  readBooking,
  type Sale,
  sell,
  stillToSeat,
  unnamedPlayers,
} from "./sale.ts";
import { StartForm } from "./start-form.tsx";

/** What one press sells a waiting party. The lane's panel sells more. */
const GAMES_ON_SEATING = 1;

/** Is given the games that were started: one, or one for each lane or pair of a booking. */
export type OnSeated = (games: Game[]) => void;

type Party = { readonly booking: Booking } | { readonly waiting: WaitingEntry };

/** What one press achieved. `rest` is whoever could not be seated without the clerk's choice. */
interface Seated {
  readonly games: Game[];
  readonly rest?: Party;
}

/** Shows nothing unless the booking has lanes to seat. A party that comes before it is due is seated by the form. */
export function SeatBooking({ booking, onSeated }: { booking: Booking; onSeated: OnSeated }) {
  const desk = useDesk();
  const now = useNow();
  if (["seated", "missed"].includes(stateOf(booking, now))) return null;
  const seat = isDue(booking, now) ? () => seatBooking(desk, booking) : undefined;
  return <SeatButtons party={{ booking }} seat={seat} strong onSeated={onSeated} />;
}

interface SeatWaitingProps {
  readonly entry: WaitingEntry;
  /** Absent until the bookings have been read. */
  readonly outlook?: Outlook;
  readonly strong: boolean;
  readonly onSeated: OnSeated;
}

export function SeatWaiting({ entry, outlook, strong, onSeated }: SeatWaitingProps) {
  const desk = useDesk();
  const seat = () => seatWaiting(desk, entry, outlook);
  return <SeatButtons party={{ waiting: entry }} seat={seat} strong={strong} onSeated={onSeated} />;
}

export function needOf({ players }: WaitingEntry, laneCount: number): Need {
  const lanes = lanesNeeded(players, laneCount);
  return { lanes, minutes: expectedMinutes({ players, games: GAMES_ON_SEATING, lanes }) };
}

interface LaneBookingProps {
  readonly lane: number;
  readonly bookings: readonly Booking[];
  readonly onSeated: OnSeated;
}

/** For a lane's panel: the lane's present or next booking today, and what the clerk can do about it. */
export function LaneBooking({ lane, bookings, onSeated }: LaneBookingProps) {
  const { lanes } = useDesk();
  const time = useAlleyTime();
  const now = useNow();
  const booking = bookings
    .filter((each) => each.lanes.includes(lane) && spanOf(each).until > now)
    .find((each) => stateOf(each, now) !== "seated" || lanesLeftEarly(each, lanes, now).includes(lane));
  if (!booking) return null;
  return (
    <div class="lane-booking">
      <p>
        Booked for{" "}
        <b>
          <bdi>{booking.name}</bdi>
        </b>
        <small>
          {spanInWords(time, spanOf(booking))} · {laneRunsInWords(booking.lanes)}
        </small>
      </p>
      <div class="buttons">
        <SeatBooking booking={booking} onSeated={onSeated} />
        <FreeTheRest booking={booking} />
      </div>
    </div>
  );
}

interface SeatButtonsProps {
  readonly party: Party;
  /** Without it, only the form is offered. */
  readonly seat?: () => Promise<Seated>;
  readonly strong: boolean;
  readonly onSeated: OnSeated;
}

function SeatButtons({ party, seat, strong, onSeated }: SeatButtonsProps) {
  const desk = useDesk();
  const begin = useContext(TaskContext);
  const { busy, run } = useAttempt();
  const { name } = "booking" in party ? party.booking : party.waiting;
  const title = `Seat ${name}`;
  const showFailure = useFailureDialog(title);
  const openForm = (rest: Party, before: Game[] = []): void => {
    const finish = async (close: () => void, game: Game) => {
      const games = [...before, game];
      const booking = "booking" in rest && (await readBooking(desk, rest.booking).catch(() => undefined));
      // The form starts one game, and a booking of several lanes may need more.
      if (booking && unseatedShares(booking).length > 0) return openForm({ booking }, games);
      close();
      onSeated(games);
    };
    begin({ title, draw: (close) => <StartForm {...rest} onDone={(game) => finish(close, game)} /> });
  };
  // A failure is shown in a dialog, because these buttons are gone once another desk has seated the party.
  const report = (seating: Promise<Seated>) =>
    desk
      .withRefresh(seating)
      .then(({ games, rest }) => (rest ? openForm(rest, games) : onSeated(games)), showFailure);
  if (!seat)
    return (
      <Button label={`Seat early: ${name}`} onPress={() => openForm(party)}>
        Seat early
      </Button>
    );
  return (
    <span class="seat">
      <Button
        kind={strong ? "button strong" : "button"}
        icon={Play}
        label={title}
        off={busy}
        onPress={() => run(() => report(seat()))}
      >
        Seat
      </Button>
      <Button icon={SlidersHorizontal} label={`Choose how to seat ${name}`} onPress={() => openForm(party)} />
    </span>
  );
}

async function seatBooking(desk: Desk, seen: Booking): Promise<Seated> {
  const booking = await stillToSeat(desk, seen);
  const shares = unseatedShares(booking);
  const games: Game[] = [];
  for (const { lanes, players, playersBefore } of shares) {
    const minutes = minutesUntilEnd(booking, Date.now());
    const sale = { lanes, minutes, players: unnamedPlayers(players, playersBefore), bookingId: booking.id };
    games.push(...(await sellIfFree(desk, sale)));
  }
  if (games.length === shares.length) return { games };
  // The lanes may be busy with this very party, if another desk pressed Seat at the same moment.
  const rest = games.length > 0 ? await readBooking(desk, booking) : await stillToSeat(desk, booking);
  return { games, rest: unseatedShares(rest).length > 0 ? { booking: rest } : undefined };
}

async function seatWaiting(desk: Desk, waiting: WaitingEntry, outlook?: Outlook): Promise<Seated> {
  const need = needOf(waiting, desk.alley.laneCount);
  const from = Date.now();
  const lanes = outlook && bestLanes(outlook, need.lanes, { from, until: from + need.minutes * MINUTE_MS });
  const sale = { players: unnamedPlayers(waiting.players), maxGames: GAMES_ON_SEATING, waitingId: waiting.id };
  const games = lanes ? await sellIfFree(desk, { ...sale, lanes }) : [];
  return { games, rest: games.length === 0 ? { waiting } : undefined };
}

function sellIfFree(desk: Desk, sale: Sale): Promise<Game[]> {
  return sell(desk, sale).then(
    (game) => [game],
    (failure: unknown) => (isLaneBusy(failure) ? [] : Promise.reject(failure)),
  );
}
