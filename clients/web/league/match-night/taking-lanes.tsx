// Shows the front desk who has the lanes that a match could not start on, and lets it take the lanes from exactly them.

import { firstDateAround, nightsDuring } from "../../../../domain/alley/league-holds.ts";
import { gamesLeft, hasMoreToBowl, minutesLeft } from "../../../../domain/alley/party.ts";
import { MINUTE_MS } from "../../../../domain/bowling/party.ts";
import { holdOf } from "../../../../domain/league/lane-use.ts";
import type { Alley, AlleyTicket, Booking, Game, League, PinfallClient } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { useLoaded } from "../../shared/on-demand.tsx";
import { alleyLeaguesQuery } from "../../shared/queries.ts";
import { lanesInWords, listed, matchInWords, namesIn } from "../../shared/words.ts";

/** A party, a booking or another league that is in a match's way. */
interface Holder {
  /** The id of the party's game, of the booking, or of the league. */
  readonly id: string;
  readonly name: string;
  /** Such as "on lane 3". */
  readonly where: string;
  readonly loss: string;
}

interface TakingLanesProps {
  readonly alley: AlleyTicket;
  /** The match's own league, whose hold on the lanes is not in its way. */
  readonly leagueId: string;
  readonly lanes: readonly number[];
  readonly onTake: (displacing: readonly string[]) => unknown;
}

/** It reads the lanes once, so that the list cannot change under the clerk's finger. */
export function TakingLanes({ alley, leagueId, lanes, onTake }: TakingLanesProps) {
  const { client } = useDevice();
  const { value: holders = [], failure } = useLoaded(() => readHolders(client, alley, leagueId, lanes));
  if (holders.length === 0) return <Failure of={failure} />;
  return (
    <>
      <ul class="losses">
        {holders.map(({ id, name, where }) => (
          <li key={id}>
            <b>
              <bdi>{name}</bdi>
            </b>
            , {where}
          </li>
        ))}
      </ul>
      <DialogButton text={`Take ${lanesInWords(lanes)}`} kind="button danger">
        {() => (
          <Form action="Yes, start the match" onSubmit={() => onTake(holders.map(({ id }) => id))}>
            {holders.map(({ id, name, where, loss }) => (
              <p key={id}>
                <b>
                  <bdi>{name}</bdi>
                </b>
                , {where}. {loss}
              </p>
            ))}
          </Form>
        )}
      </DialogButton>
    </>
  );
}

// Returns nobody if a lane is closed, because taking the other from its party would not let the match start.
async function readHolders(
  client: PinfallClient,
  ticket: AlleyTicket,
  leagueId: string,
  wanted: readonly number[],
): Promise<Holder[]> {
  const now = Date.now();
  const period = { from: new Date(now).toISOString(), to: new Date(now + MINUTE_MS).toISOString() };
  const [alley, bookings, leagues] = await Promise.all([
    client.alleys.get(ticket),
    client.bookings.list(ticket, period),
    alleyLeaguesQuery(ticket).read(client),
  ]);
  const lanes = alley.lanes.filter(({ number }) => wanted.includes(number));
  if (lanes.some(({ closed }) => closed)) return [];
  const games = new Map(
    lanes.flatMap(({ game }) => (game && hasMoreToBowl(game, now) ? [[game.id, game]] : [])),
  );
  const lanesOf = ({ id }: Game) => alley.lanes.flatMap(({ gameId, number }) => (gameId === id ? number : []));
  return [
    ...[...games.values()].map((game) => partyAsHolder(game, lanesOf(game), wanted, now)),
    ...bookings.items
      .filter((booking) => booking.lanes.some((lane) => wanted.includes(lane)))
      .map((booking) => bookingAsHolder(booking, alley.timeZone)),
    ...leaguesAsHolders(
      leagues.filter(({ id }) => id !== leagueId),
      alley,
      wanted,
      now,
    ),
  ];
}

function leaguesAsHolders(
  leagues: readonly League[],
  alley: Alley,
  wanted: readonly number[],
  now: number,
): Holder[] {
  const holds = leagues.flatMap((league) => holdOf(league.id, league, firstDateAround(now)) ?? []);
  const loss = "A match of theirs cannot start there while this one bowls.";
  return nightsDuring(holds, { from: now, until: now + MINUTE_MS }, alley)
    .filter(({ lanes }) => lanes.some((lane) => wanted.includes(lane)))
    .map(({ id, name, until }) => ({ id, name, where: `held until ${timeAt(until, alley.timeZone)}`, loss }));
}

function timeAt(moment: string | number, timeZone: string): string {
  return new Date(moment).toLocaleTimeString(undefined, { timeZone, timeStyle: "short" });
}

function partyAsHolder(game: Game, lanes: readonly number[], wanted: readonly number[], now: number): Holder {
  const { id, party, league } = game;
  const name = party ?? (league ? matchInWords(league.teams.map((team) => team.name)) : namesIn(game));
  const kept = lanes.filter((lane) => !wanted.includes(lane));
  const loss =
    kept.length > 0
      ? `They will have only ${lanesInWords(kept)}.`
      : `They will have no lane for ${stillToBowl(game, now)}. Their scores are kept, their phones are told, and the desk can give them another lane.`;
  return { id, name, where: `on ${lanesInWords(lanes)}`, loss };
}

function stillToBowl(game: Game, now: number): string {
  const games = gamesLeft(game) ?? 0;
  const minutes = minutesLeft(game, now) ?? 0;
  return listed(
    [
      game.status === "playing" ? `the rest of game ${game.series.number}` : [],
      games > 0 ? counted(games, "more game") : [],
      minutes > 0 ? `${counted(minutes, "minute")} of their time` : [],
    ].flat(),
  );
}

function bookingAsHolder({ id, name, lanes, until }: Booking, timeZone: string): Holder {
  const end = timeAt(until, timeZone);
  const loss = "The booking stays. Unless it is this league's, move it to other lanes at the desk.";
  return { id, name, where: `booked on ${lanesInWords(lanes)} until ${end}`, loss };
}
