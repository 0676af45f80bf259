// The form that sells a lane or a pair to a party: who bowls, for how many games or how long, and where.

import { Clock, Hash, Infinity as NoLimit } from "lucide-preact";
import { useState } from "preact/hooks";
import { expectedMinutes } from "../../../domain/alley/party.ts";
import { bestLanes, lanesNeeded, unseatedShares } from "../../../domain/alley/seating.ts";
import { MAX_MINUTES, MINUTE_MS } from "../../../domain/bowling/party.ts";
import { isSameVariant, SCORINGS } from "../../../domain/bowling/scoring.ts";
import { type HandicapRule, MAX_GAMES, type ScoringName } from "../../../domain/index.ts";
import { MAX_PLAYERS } from "../../../domain/names.ts";
import type { Booking, Game, PinfallError, WaitingEntry } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { Button } from "../shared/controls/button.tsx";
import { Field, Form, textIn } from "../shared/controls/form.tsx";
import { ScoringChoice } from "../shared/creation-fields.tsx";
import { lanesInWords } from "../shared/words.ts";
import { useAlleyTime, useNow } from "./alley-time.ts";
import { Amount, amountIn, Minutes } from "./amount.tsx";
import { laneRunsInWords, spanInWords, spanOf, stateOf, useBookingsAhead } from "./bookings.ts";
import { useDesk } from "./desk.ts";
import { type Entrant, HandicapChoice, PlayerPicker, usualHandicapIn, withPlayerName } from "./entrants.tsx";
import { useNightsToday } from "./league-nights.ts";
import { type DeskOutlook, outlookOf, without } from "./outlook.ts";
import { type Replacement, ReplaceParties, replacementAfter } from "./replacing.tsx";
import { lanesGivenUp, minutesUntilEnd, type Sale, sell, sellBooked, unnamedPlayers } from "./sale.ts";
import { useSingleCreation } from "./single-creation.ts";
import { LaneAdvice, LanePicker } from "./start-lanes.tsx";

/** How long a party with no limit is taken to stay, in the search for bookings that it would run into. */
const UNLIMITED_MINUTES = 120;

const LIMITS = [
  { limit: "games", text: "Games", icon: Hash },
  { limit: "minutes", text: "Time", icon: Clock },
  { limit: "none", text: "No limit", icon: NoLimit },
] as const;

/** What the clerk has entered. Numbers are as typed. */
interface Draft {
  readonly party: string;
  readonly named: readonly Entrant[];
  /** The party's size, if that is more than those who are named. */
  readonly headcount: string;
  readonly limit: (typeof LIMITS)[number]["limit"];
  readonly games: string;
  /** Absent while the time runs to the booking's end, which comes nearer as the names are typed. */
  readonly minutes?: string;
  /** Absent while the form suggests the best lane for the party. */
  readonly lanes?: readonly number[];
  readonly oneAtATime?: boolean;
  readonly rule?: HandicapRule;
  /** Absent while it is the alley's. */
  readonly scoring?: ScoringName;
  /** As it was when the clerk chose to seat it. */
  readonly booking?: Booking;
}

/** A draft, with what it leaves open worked out. */
interface Plan extends Draft {
  readonly minutes: string;
  readonly lanes: readonly number[];
  readonly players: number;
  readonly stayMinutes: number;
}

interface StartFormProps {
  /** @default the booking's lanes, or else the best lane that is free */
  readonly lane?: number;
  readonly booking?: Booking;
  readonly waiting?: WaitingEntry;
  readonly onDone: (game: Game) => void | Promise<void>;
}

export function StartForm({ lane, booking, waiting, onDone }: StartFormProps) {
  const desk = useDesk();
  const now = useNow();
  const bookings = useBookingsAhead();
  const nights = useNightsToday();
  const create = useSingleCreation();
  const [draft, setDraft] = useState(() => firstDraft(lane, booking, waiting));
  const [replacement, setReplacement] = useState<Replacement>();
  const change = (changes: Partial<Draft>) => setDraft((before) => ({ ...before, ...changes }));
  const booked = bookings.answer?.find(({ id }) => id === draft.booking?.id) ?? draft.booking;
  const outlook = without(outlookOf(desk.lanes, bookings.answer ?? [], nights, now), booked);
  const plan = planOf({ ...draft, booking: booked }, outlook, desk.alley.laneCount, now);
  const place = { lanes: plan.lanes, outlook, stay: { from: now, until: now + plan.stayMinutes * MINUTE_MS } };
  const submit = async (fields: FormData) => {
    const sale = { ...saleOf(plan, fields), waitingId: waiting?.id };
    // Lanes that another desk has seated since the form opened must count as news, although `booked` has them.
    const seen = booked && { ...booked, seatedLanes: draft.booking?.seatedLanes ?? [] };
    const start = (sent: Sale) =>
      create((options) => (seen ? sellBooked(desk, seen, sent, options) : sell(desk, sent, options))).then(
        onDone,
        (failure: PinfallError) => {
          throw withPlayerName(failure, draft.named);
        },
      );
    // If the reply is lost, trying again must send this same sale, and not one for the next best lane.
    change({ lanes: plan.lanes, minutes: plan.minutes });
    await start(sale).catch(async (failure: unknown) =>
      setReplacement({ ...(await replacementAfter(failure, desk, sale, nights)), start }),
    );
  };
  const { scoring = desk.alley.scoring } = draft;
  const seat = (chosen: Booking) => change(bookedDraft(chosen, plan.lanes));
  return (
    <>
      <Form action="Start game" kind="start-form" onSubmit={(fields) => desk.withRefresh(submit(fields))}>
        {booked && <BookingSummary booking={booked} lanes={plan.lanes} />}
        <div class="stack">
          <PlayerPicker
            players={draft.named}
            scoring={scoring}
            rule={draft.rule}
            onChange={(named) => change({ named })}
          />
          <Unnamed count={plan.players - draft.named.length} />
          <Field
            label="Party's name (optional)"
            value={draft.party}
            autocapitalize="words"
            onInput={(event) => change({ party: event.currentTarget.value })}
          />
        </div>
        <div class="stack">
          <Headcount plan={plan} onChange={change} />
          <Limit plan={plan} onChange={change} />
          <LanePicker {...place} onChange={(lanes) => change({ lanes })} />
          {plan.lanes.length > 1 && <PairOrder plan={plan} scoring={scoring} onChange={change} />}
          <LaneAdvice
            {...place}
            unlimited={plan.limit === "none"}
            onChange={(lanes) => change({ lanes })}
            onSeat={booked || waiting ? undefined : seat}
          />
          {bookings.failure && <p class="banner">The bookings could not be read, so one may be due here.</p>}
          {desk.leagues.failure && <p class="banner">The leagues could not be read, so one may be due here.</p>}
          <GameAndHandicap scoring={scoring} rule={draft.rule} onChange={change} />
        </div>
      </Form>
      {replacement && <ReplaceParties replacement={replacement} onClose={() => setReplacement(undefined)} />}
    </>
  );
}

interface GameAndHandicapProps extends Pick<Draft, "rule"> {
  readonly scoring: ScoringName;
  readonly onChange: (changes: Partial<Draft>) => void;
}

// Another game of pins gets its own basis, as ten-pin's would give a candlepin bowler more handicap than pins.
function GameAndHandicap({ scoring, rule, onChange }: GameAndHandicapProps) {
  const choose = (chosen: ScoringName) =>
    onChange({
      scoring: chosen,
      rule: isSameVariant(chosen, scoring) ? rule : rule && usualHandicapIn(chosen),
    });
  return (
    <div class="fields">
      <ScoringChoice value={scoring} onChoose={choose} />
      <HandicapChoice
        key={SCORINGS[scoring].variant.title}
        scoring={scoring}
        rule={rule}
        onChange={(typed) => onChange({ rule: typed })}
      />
    </div>
  );
}

function firstDraft(lane?: number, booking?: Booking, waiting?: WaitingEntry): Draft {
  const lanes = lane ? [lane] : undefined;
  return {
    party: waiting?.name ?? "",
    named: [],
    headcount: String(waiting?.players ?? ""),
    limit: "games",
    games: "1",
    lanes,
    ...(booking && bookedDraft(booking, lanes)),
  };
}

/** Fills the form for the booking's game on one of the `preferred` lanes, or else for its first that is not seated. */
function bookedDraft(booking: Booking, preferred: readonly number[] = []): Partial<Draft> {
  const shares = unseatedShares(booking);
  const share = shares.find(({ lanes }) => lanes.some((lane) => preferred.includes(lane))) ?? shares[0];
  const headcount = booking.players && share ? String(share.players) : "";
  return { booking, party: booking.name, headcount, limit: "minutes", minutes: undefined, lanes: share?.lanes };
}

function planOf(draft: Draft, outlook: DeskOutlook, laneCount: number, now: number): Plan {
  const players = Math.max(draft.named.length, amountIn(draft.headcount, MAX_PLAYERS));
  const minutes = draft.minutes ?? String(draft.booking ? bookedMinutes(draft.booking, now) : 60);
  const count = draft.lanes?.length ?? lanesNeeded(players, laneCount);
  const games = amountIn(draft.games, MAX_GAMES) || 1;
  const stayMinutes = {
    games: expectedMinutes({ players: players || 1, games, lanes: count }),
    minutes: amountIn(minutes, MAX_MINUTES) || 1,
    none: UNLIMITED_MINUTES,
  }[draft.limit];
  const freeFor = (length: number) => bestLanes(outlook, count, { from: now, until: now + length * MINUTE_MS });
  const lanes = draft.lanes ?? freeFor(stayMinutes) ?? freeFor(1) ?? [outlook.open[0] ?? 1];
  return { ...draft, players, minutes, lanes, stayMinutes };
}

// A party that comes long before its time gets the length that it booked, and not all the hours until its end.
function bookedMinutes(booking: Booking, now: number): number {
  return minutesUntilEnd(booking, stateOf(booking, now) === "coming" ? spanOf(booking).from : now);
}

function saleOf(plan: Plan, fields: FormData): Sale {
  const { named, players, rule, limit, lanes, booking } = plan;
  if (textIn(fields, "typed")) throw new Error(`Add “${textIn(fields, "typed")}” first, or clear the name.`);
  if (players === 0) throw new Error("Add at least one player, or say how many are bowling.");
  const share =
    booking && unseatedShares(booking).find((each) => each.lanes.some((one) => lanes.includes(one)));
  return {
    players: [
      ...named.map(({ person, typedHandicap, bumpers }) => ({
        ...person,
        handicap: rule && typedHandicap ? Number(typedHandicap) : undefined,
        bumpers,
      })),
      ...unnamedPlayers(players - named.length, named.length + (share?.playersBefore ?? 0)),
    ],
    party: plan.party.trim() || undefined,
    lanes,
    maxGames: limit === "games" ? Number(plan.games) : undefined,
    minutes: limit === "minutes" ? Number(plan.minutes) : undefined,
    ...(plan.oneAtATime && { order: "rotation" }),
    scoring: textIn(fields, "scoring") as ScoringName,
    handicap: rule,
    bookingId: booking?.id,
  };
}

function BookingSummary({ booking, lanes }: { booking: Booking; lanes: readonly number[] }) {
  const time = useAlleyTime();
  const givenUp = lanesGivenUp(booking, lanes);
  return (
    <p class="booked-for">
      <b>
        <bdi>{booking.name}</bdi>
      </b>{" "}
      booked {laneRunsInWords(booking.lanes)}, {spanInWords(time, spanOf(booking))}.{" "}
      {booking.seated && `Seated so far: ${laneRunsInWords(booking.seatedLanes)}. `}
      {givenUp.length > 0 && `The booking will give up ${lanesInWords(givenUp)}. `}
      {booking.note && <bdi class="note">{booking.note}</bdi>}
    </p>
  );
}

function Unnamed({ count }: { count: number }) {
  return count > 0 ? <p class="quiet">{counted(count, "bowler")} can be named later.</p> : null;
}

interface PlanProps {
  readonly plan: Plan;
  readonly onChange: (changes: Partial<Draft>) => void;
}

function Headcount({ plan, onChange }: PlanProps) {
  return (
    <Amount
      label="Bowlers, if not all are named"
      value={plan.headcount}
      usual={[2, 3, 4, 5, 6]}
      inWords={(count) => counted(count, "bowler")}
      max={MAX_PLAYERS}
      onChange={(headcount) => onChange({ headcount })}
    />
  );
}

function Limit({ plan, onChange }: PlanProps) {
  return (
    <>
      <div class="tabs">
        {LIMITS.map(({ limit, text, icon }) => (
          <Button key={limit} icon={icon} pressed={plan.limit === limit} onPress={() => onChange({ limit })}>
            {text}
          </Button>
        ))}
      </div>
      {plan.limit === "games" && (
        <Amount
          label="Games sold"
          value={plan.games}
          usual={[1, 2, 3, 4]}
          inWords={(count) => counted(count, "game")}
          max={MAX_GAMES}
          required
          onChange={(games) => onChange({ games })}
        />
      )}
      {plan.limit === "minutes" && (
        <Minutes
          label="Minutes sold"
          value={plan.minutes}
          usual={[30, 60, 90, 120]}
          max={MAX_MINUTES}
          onChange={(minutes) => onChange({ minutes })}
        />
      )}
      {plan.limit === "none" && (
        <p class="quiet">They bowl until they stop. Between two games, their lane counts as free.</p>
      )}
    </>
  );
}

function PairOrder({ plan: { oneAtATime }, scoring, onChange }: PlanProps & { scoring: ScoringName }) {
  const { framesPerTurn, words } = SCORINGS[scoring];
  const turn = framesPerTurn > 1 ? counted(framesPerTurn, words.frame) : words.frame;
  return (
    <>
      <Field
        label={`Change lanes every ${turn}, with a bowler up on each`}
        type="checkbox"
        checked={!oneAtATime}
        onChange={() => onChange({ oneAtATime: !oneAtATime })}
      />
      {oneAtATime && (
        <p class="banner" role="status">
          Only one bowler is up at a time. If two bowl at once, a ball from each lane goes into the same frame.
          To keep bowlers on their own lanes, start a game on each.
        </p>
      )}
    </>
  );
}
