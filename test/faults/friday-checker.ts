// Checks what a Friday's desks were told against each write of their floor and their bookings, and against what is
// stored in the end. It shares no code with the domain.

import { inflateRawSync } from "node:zlib";
import { allItems } from "../../clients/client/pages.ts";

const json = JSON.stringify;
const ordered = (numbers) => [...new Set(numbers)].sort((one, other) => one - other);
const ofType = (requests, ...types) => requests.filter(({ type, refusal }) => types.includes(type) && !refusal);
const lanesOf = (floor, id) => floor.flatMap(({ gameId }, index) => (gameId === id ? [index + 1] : []));
const detailsOf = ({ id, name, lanes, from, until }) => json({ id, name, lanes, from, until });

/** Decodes one write of a ledger. `began` is when the write was sent to DynamoDB. */
export function ledgerWrite({ version, state }, began) {
  return {
    version: Number(version.N),
    began,
    state: JSON.parse(inflateRawSync(Buffer.from(state.B, "base64"))),
  };
}

/** Needs the writes of the `floor` and the `bookings`, each in order. Returns a message for each thing that is wrong. */
export async function checkFriday(client, { alley, requests }, writes) {
  const [stored, bookings, waiting, laneless] = await Promise.all([
    allItems((cursor) => client.alleys.listGames(alley, { cursor })),
    allItems((cursor) => client.bookings.list(alley, { cursor })),
    client.waiting.list(alley),
    client.alleys.listLaneless(alley),
  ]);
  const made = ofType(requests, "start", "next", "next on lanes");
  const night = { requests, made, ...writes };
  return [
    ...checkBookings(night, bookings),
    ...checkBookedLanes(night),
    ...checkWaiting(night, waiting.items),
    ...checkHeldLanes(night),
    ...checkNextGames(night),
    ...checkGames(night, stored),
    ...checkPlaces(writes.floor.at(-1).state, stored, laneless.items),
  ];
}

function checkBookings({ requests, bookings }, listed) {
  const told = ofType(requests, "book", "rebook").map(({ answer }) => answer);
  const latest = new Map(
    told.toSorted((one, other) => one.version - other.version).map((each) => [each.id, each]),
  );
  for (const { id } of ofType(requests, "cancel")) latest.delete(id);
  // A booking follows a party that is moved, unless another booking has those lanes. So it may have either set of lanes.
  const movedTo = (id) =>
    ofType(requests, "start")
      .filter(({ bookingId }) => bookingId === id)
      .flatMap(({ party }) => ofType(requests, "move").filter((move) => move.party === party))
      .flatMap(({ lanes }) => lanes);
  const followedAMove = (id, found, before) =>
    found.some((lane) => movedTo(id).includes(lane)) &&
    found.every((lane) => [...before, ...movedTo(id)].includes(lane));
  for (const { id, lanes } of listed)
    if (latest.has(id) && followedAMove(id, lanes, latest.get(id).lanes))
      latest.set(id, { ...latest.get(id), lanes });
  const edits = ofType(requests, "rebook").map(({ id, version }) => `${id} ${version}`);
  const seats = (id) =>
    ofType(requests, "start").flatMap((start) => (start.bookingId === id ? start.lanes : []));
  return [
    ...[[...latest.values()], ...bookings.map(({ state }) => state)].flatMap(overlapsIn),
    ...differences("bookings", [...latest.values()].map(detailsOf), listed.map(detailsOf)),
    ...differences("edits of one version", [...new Set(edits)], edits),
    ...listed.flatMap(({ id, name, seatedLanes }) =>
      json(seatedLanes) === json(ordered(seats(id))) || followedAMove(id, seatedLanes, seats(id))
        ? []
        : `${name} is not seated on [${seats(id)}]`,
    ),
  ];
}

function overlapsIn(bookings) {
  const clash = (one, other) =>
    one.from < other.until && other.from < one.until && one.lanes.some((lane) => other.lanes.includes(lane));
  return bookings.flatMap((one, index) =>
    bookings
      .slice(0, index)
      .flatMap((other) => (clash(one, other) ? `overlap: ${one.name} and ${other.name}` : [])),
  );
}

function checkBookedLanes({ requests, bookings }) {
  const isBookedAgainst = ({ lanes, bookingId }, booking) =>
    booking.id !== bookingId && booking.from < Date.now() && booking.lanes.some((lane) => lanes.includes(lane));
  return ofType(requests, "start").flatMap((start) =>
    statesDuring(start, bookings).every((state) => state.some((booking) => isBookedAgainst(start, booking)))
      ? `a walk-in was given the booked lanes [${start.lanes}]`
      : [],
  );
}

// Only the time at which each write was sent is known. A write has certainly been replaced by the time that the
// second write after it is sent.
function statesDuring({ sent, answered }, writes) {
  return writes
    .filter(({ began }, index) => began < answered && (writes[index + 2]?.began ?? Infinity) > sent)
    .map(({ state }) => state);
}

function checkWaiting({ requests }, listed) {
  const seated = ofType(requests, "start").flatMap(({ waitingId }) => waitingId ?? []);
  const gone = [...seated, ...ofType(requests, "unwait").map(({ id }) => id)];
  const left = ofType(requests, "wait").flatMap(({ answer: { id } }) => (gone.includes(id) ? [] : id));
  return [
    ...seated.flatMap((id, index) => (seated.indexOf(id) < index ? `seated twice: entry ${id}` : [])),
    ...differences(
      "waiting parties",
      left,
      listed.map(({ id }) => id),
    ),
  ];
}

/** Looks at each write that puts one game in another's place. */
function checkHeldLanes(night) {
  const { floor, made, requests } = night;
  const madeAs = (id) => made.find(({ answer }) => answer.id === id);
  return floor.slice(1).flatMap(({ state, began, version }, index) =>
    state.flatMap(({ gameId }, lane) => {
      const [loser, taker] = [madeAs(floor[index].state[lane].gameId), madeAs(gameId)];
      if (!loser || !taker || (loser.party === taker.party && taker.number >= loser.number)) return [];
      const asking = requests.filter(
        ({ party, sent, answered }) => party === taker.party && sent < began && answered > began,
      );
      const since = Math.min(began, ...asking.map(({ sent }) => sent));
      return heldThroughout(night, loser, since, began)
        ? `lane lost: floor ${version} took lane ${lane + 1} from a party`
        : [];
    }),
  );
}

/** Whether the party of the game that `making` made had more to bowl at every moment from `since` until `until`. */
function heldThroughout({ requests }, making, since, until) {
  const { party, number, answer, answered } = making;
  // A desk can put a game that has been succeeded back on a lane. What is left of the sale went with its successor.
  const isPutBack =
    ofType(requests, "move").some((move) => move.id === answer.id && move.sent < until) &&
    ofType(requests, "next", "next on lanes").some(
      (next) => next.party === party && next.number > number && next.sent < until,
    );
  if (isPutBack) return false;
  const isPlaying = !requests.some(({ type, id, sent }) => type === "end" && id === answer.id && sent < until);
  const sales = ofType(requests, "start", "sell").filter(
    (sale) => sale.party === party && sale.number <= number && (sale.type === "start" || sale.answered < since),
  );
  const isSold = (games) => sales.some(({ maxGames, minutes }) => minutes || maxGames >= games);
  // A next game that was not sold may have been asked for only after the lane was promised to another party.
  return isSold(number + 1) || (isPlaying && (number === 1 || answered < since || isSold(number)));
}

function checkNextGames({ requests, made, floor }) {
  return ofType(requests, "next on lanes").flatMap((next) => {
    const later = made.filter(({ party, number }) => party === next.party && number >= next.number);
    const hasLanes = (state) =>
      later.some(({ answer }) => json(lanesOf(state, answer.id)) === json(next.lanes));
    return statesDuring(next, floor).some(hasLanes)
      ? []
      : `${next.answer.id} never had its lanes [${next.lanes}]`;
  });
}

/** A refused start or next game must have made nothing, and a party's latest game must have all that it was sold. */
function checkGames({ made }, stored) {
  const told = [...new Set(made.map(({ answer }) => answer.id))];
  const saleOf = ({ maxGames, minutes }) => json({ maxGames, minutes });
  const unsold = ofType(made, "start").flatMap(({ party }) => {
    const latest = stored.find(({ id }) => id === party.game.id) ?? {};
    return saleOf(latest) === saleOf(party) ? [] : `${latest.id} has ${saleOf(latest)}, not ${saleOf(party)}`;
  });
  return [
    ...differences(
      "games",
      told,
      stored.map(({ id }) => id),
    ),
    ...unsold,
  ];
}

function checkPlaces(floor, stored, laneless) {
  const hasMore = ({ status, maxGames, minutes, series }) =>
    status === "playing" || maxGames > series.number || minutes;
  const isOff = ({ id }) => lanesOf(floor, id).length === 0;
  const waiting = stored.filter((game) => isOff(game) && !game.series.next && !game.partyLeft && hasMore(game));
  // A game that has handed its lanes on still names them.
  const misplaced = stored.filter(
    (game) => json(game.lanes) !== json(lanesOf(floor, game.id)) && !(game.series.next && isOff(game)),
  );
  return [
    ...misplaced.map(({ id, lanes }) => `${id} says [${lanes}], and the floor says [${lanesOf(floor, id)}]`),
    ...differences(
      "parties without a lane",
      waiting.map(({ id }) => id),
      laneless.map(({ id }) => id),
    ),
  ];
}

function differences(what, expected, found) {
  const extra = found.filter((each, index) => !expected.includes(each) || found.indexOf(each) < index);
  return [
    ...expected.flatMap((each) => (found.includes(each) ? [] : `lost from the ${what}: ${each}`)),
    ...extra.map((each) => `doubled or refused, among the ${what}: ${each}`),
  ];
}
