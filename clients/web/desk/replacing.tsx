// Asks before a new party takes a lane from one that is in a game, or has games or time left, or from a league.

import { useState } from "preact/hooks";
import { clashesWith } from "../../../domain/alley/seating.ts";
import type { BoardLane, PinfallError } from "../../client/index.ts";
import { failureInWords } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Dialog } from "../shared/controls/dialog.tsx";
import { Form } from "../shared/controls/form.tsx";
import { lanesInWords, listed } from "../shared/words.ts";
import { useAlleyTime } from "./alley-time.ts";
import { spanOf } from "./bookings.ts";
import { type Desk, lanesOfGame, useDesk } from "./desk.ts";
import type { LeagueNight } from "./league-nights.ts";
import { partiesOn } from "./outlook.ts";
import { Losses, partyName } from "./party.tsx";
import { isLaneBusy, type Sale } from "./sale.ts";

/**
 * Reads who is on the sale's lanes, and returns a lane for each party that holds one. It returns undefined if a lane is
 * closed or booked for somebody else, as the sale would be refused even after those parties had lost their lanes.
 */
async function partiesInTheWay({ client, ticket, alley }: Desk, sale: Sale): Promise<BoardLane[] | undefined> {
  const now = Date.now();
  const moment = new Date(now).toISOString();
  const [board, booked] = await Promise.all([
    client.alleys.getBoard(alley.boardId),
    client.bookings.list(ticket, { from: moment, to: moment }),
  ]);
  const lanes = board.lanes.filter(({ number }) => sale.lanes.includes(number));
  const others = booked.items.filter(({ id }) => id !== sale.bookingId);
  const holds = others.map((booking) => ({ ...spanOf(booking), lanes: booking.lanes }));
  const isBooked = clashesWith(holds, { lanes: sale.lanes, from: now, until: now + 1 }).length > 0;
  return isBooked || lanes.some(({ closed }) => closed) ? undefined : partiesOn(lanes, now);
}

export interface Replacement {
  readonly sale: Sale;
  readonly parties: readonly BoardLane[];
  /** The leagues' nights that hold one of the lanes now. */
  readonly nights: readonly LeagueNight[];
  /** Sends the sale again, and is still refused if a lane is not free. */
  readonly start: (sale: Sale) => Promise<void>;
}

/** Returns who the clerk may take the lanes from, after a sale failed. Throws that `failure` if there is nobody. */
export async function replacementAfter(
  failure: unknown,
  desk: Desk,
  sale: Sale,
  today: readonly LeagueNight[],
): Promise<Omit<Replacement, "start">> {
  const parties = isLaneBusy(failure) ? await partiesInTheWay(desk, sale) : undefined;
  const moment = { lanes: sale.lanes, from: Date.now(), until: Date.now() + 1 };
  const nights = clashesWith(today, moment).filter(({ isTimed }) => isTimed);
  if (!parties || parties.length + nights.length === 0) throw failure;
  return { sale, parties, nights };
}

export function ReplaceParties({ replacement, onClose }: { replacement: Replacement; onClose: () => void }) {
  const desk = useDesk();
  const { timeInWords } = useAlleyTime();
  const { sale, nights, start } = replacement;
  const [shown, setShown] = useState(replacement.parties);
  const askAgain = (parties: readonly BoardLane[] = []): never => {
    setShown(parties);
    throw new Error("The lane has changed meanwhile. Check who would lose it now.");
  };
  const replace = async () => {
    const parties = (await partiesInTheWay(desk, sale)) ?? [];
    if (!parties.every((party) => shown.some((seen) => isSameLoss(seen, party)))) askAgain(parties);
    for (const party of parties)
      await takeOff(desk, party).catch(async (failure: PinfallError) =>
        failure.code === "stale-version"
          ? askAgain(await partiesInTheWay(desk, sale))
          : Promise.reject(failure),
      );
    const displacing = nights.length > 0 ? nights.map(({ leagueId }) => leagueId) : undefined;
    await start({ ...sale, displacing }).catch((failure: Error) => {
      throw withPartiesTakenOff(failure, parties);
    });
  };
  return (
    <Dialog title={`Take ${lanesInWords(sale.lanes)}?`} onClose={onClose}>
      <Form action="Yes, start the new party" onSubmit={() => desk.withRefresh(replace())}>
        {shown.map((party) => (
          <div key={party.number} class="stack">
            <p>
              <b>
                <bdi>{partyName(party)}</bdi>
              </b>{" "}
              will be taken off {lanesInWords(lanesOf(desk, party))}, before they can bowl:
            </p>
            <Losses lane={party} />
          </div>
        ))}
        {shown.length > 0 && (
          <p class="quiet">They are listed as without a lane, so you can give them another.</p>
        )}
        {nights.map(({ leagueId, name, until }) => (
          <p key={leagueId}>
            <b>
              <bdi>{name}</bdi>
            </b>{" "}
            holds {lanesInWords(sale.lanes)} until {timeInWords(until)}. If its match there is still to come, it
            cannot start while this party bowls.
          </p>
        ))}
      </Form>
      <Button onPress={onClose}>No, choose another lane</Button>
    </Dialog>
  );
}

// Selling a party more does not raise its lane's version, so that is compared too.
function isSameLoss(seen: BoardLane, now: BoardLane): boolean {
  return seen.gameId === now.gameId && seen.gamesLeft === now.gamesLeft && seen.endsAt === now.endsAt;
}

function lanesOf(desk: Desk, { gameId = "", number }: BoardLane): number[] {
  const lanes = lanesOfGame(desk, gameId);
  return lanes.includes(number) ? lanes : [number];
}

// The lane's version makes sure that it is still this party's. A party on a pair leaves both lanes, as a game in pair
// order cannot go on with one.
async function takeOff(desk: Desk, party: BoardLane): Promise<void> {
  const { client, ticket } = desk;
  const { number, version, gameId = "" } = party;
  const { lanes } = await client.alleys.getGame(ticket, gameId);
  await client.alleys.setLane(ticket, number, undefined, { version });
  if (lanes.length > 1) await client.alleys.setLanes(ticket, gameId, { lanes: [] });
}

function withPartiesTakenOff(failure: Error, parties: readonly BoardLane[]): Error {
  if (parties.length === 0) return failure;
  return new Error(`${failureInWords(failure)} Now without a lane: ${listed(parties.map(partyName))}.`);
}
