// Checks the responses that the desks got against each write of their floor. It shares no code with the domain.

import { hash } from "node:crypto";
import { inflateRawSync } from "node:zlib";

const REMEMBERED_CHANGES = 100;

// A write's stamps begin with their count, 6 bytes for its key, and these 3 if it only counts a feed's held balls.
const COUNTING = hash("sha256", '"count held balls"', "buffer").subarray(0, 3);

const putOn = (lanes, id, numbers, stays) => {
  if (numbers.some((number) => lanes[number - 1].closed && lanes[number - 1].game !== id)) return undefined;
  const elsewhere = ({ game }) => (game === id && !stays ? "" : game);
  return lanes.map((lane, index) => ({ ...lane, game: numbers.includes(index + 1) ? id : elsewhere(lane) }));
};
const swap = (lanes, old, game) => lanes.map((lane) => (lane.game === old ? { ...lane, game } : lane));
const alter = (lanes, number, change) => lanes.with(number - 1, { ...lanes[number - 1], ...change });

// For each type of request, a function that returns the lanes after it, or undefined if it must be refused.
const EFFECTS = {
  start: (lanes, { gameId, lanes: numbers }) => putOn(lanes, gameId, numbers),
  move: (lanes, { gameId, lanes: numbers }) => putOn(lanes, gameId, numbers),
  spread: (lanes, { gameId, lanes: numbers }) => putOn(lanes, gameId, numbers, true),
  clear: (lanes, { lane }) => alter(lanes, lane, { game: "" }),
  close: (lanes, { lane, closed }) => alter(lanes, lane, { closed }),
  next: (lanes, { previous, gameId }) =>
    lanes.map((lane) => (lane.game === previous ? { ...lane, game: lane.closed ? "" : gameId } : lane)),
  delete: (lanes, { gameId }) => swap(lanes, gameId, ""),
};

/** Decodes one write of a floor's item. `began` is when the write was sent to DynamoDB. */
export function floorWrite({ version, state, stamps }, began) {
  const lanes = JSON.parse(inflateRawSync(Buffer.from(state.B, "base64"))).map(
    ({ gameId = "", closed = false }) => ({ game: gameId, closed }),
  );
  const isCount = Buffer.from(stamps.B, "base64").subarray(7, 10).equals(COUNTING);
  return { version: Number(version.N), began, lanes, isCount };
}

/**
 * Needs the floor's `writes` in order. Each write must be explained by one request that was in flight when it
 * was sent, and each acknowledged request must have a write. Returns a message for each exception.
 */
export function checkFloor(evening, writes) {
  const steps = writes.slice(1).map((write, index) => ({ ...write, before: writes[index].lanes }));
  const onlyCounts = ({ isCount, before, lanes }) =>
    isCount && JSON.stringify(before) === JSON.stringify(lanes);
  const made = steps.filter((step) => step.began > evening.opened && !onlyCounts(step));
  const claims = evening.requests.flatMap((request) => claimsOf(request, steps));
  const mayBeOver = overFrom(evening);
  const fits = (step, claim) =>
    step.began > claim.sent && step.began < claim.answered && explains(claim, step, mayBeOver);
  const certain = claims.filter(({ isCertain }) => isCertain);
  return [
    ...unpaired(made, claims, fits).map(
      ({ version }) => `doubled or overwritten: no request explains floor ${version}`,
    ),
    ...unpaired(certain, made, (claim, step) => fits(step, claim)).map(
      (claim) => `lost: the floor never did ${JSON.stringify(claim)}`,
    ),
  ];
}

/** Returns the writes that a request may have made. One that it must have made has `isCertain`. */
function claimsOf(request, steps) {
  const { type, lanes, refusal, sent, answered } = request;
  if (refusal === "lane-busy" || (type === "start" && lanes.length === 0)) return [];
  // These writes may come after the response. It is the stream that takes a deleted game off its lanes. A
  // refused move may also have been stored, if only its retry found the game deleted.
  if (type === "delete" || refusal) return [{ ...request, answered: Infinity }];
  const meanwhile = steps.filter(({ began }) => began > sent && began < answered).length;
  const forgotten = Array.from({ length: meanwhile / REMEMBERED_CHANGES }, () => ({ ...request }));
  return [{ ...request, isCertain: true }, ...forgotten];
}

function explains(claim, { before, lanes, began }, mayBeOver) {
  const replaced = claim.replace === false ? claim.lanes.map((number) => before[number - 1].game) : [];
  if (replaced.some((game) => game && game !== claim.gameId && mayBeOver(game) > began)) return false;
  return JSON.stringify(EFFECTS[claim.type](before, claim)) === JSON.stringify(lanes);
}

/**
 * Returns a function from a game's id to the earliest time at which it may have been over. Until a desk ends it
 * or a feed bowls in it, a game is certainly still being played.
 */
function overFrom({ games, feeds }) {
  const times = new Map(games.map(({ id, mayBeOverFrom = Infinity }) => [id, mayBeOverFrom]));
  for (const { gameId, read } of feeds.flat()) times.set(gameId, Math.min(times.get(gameId), read));
  const unanswered = feeds.flat().filter(({ inDoubt }) => inDoubt);
  const firstUnanswered = Math.min(...unanswered.map(({ read }) => read));
  return (id) => Math.min(times.get(id), firstUnanswered);
}

/** Finds a maximum matching between `ones` and `others`, and returns the `ones` that have no partner. */
function unpaired(ones, others, fits) {
  const choices = new Map(ones.map((one) => [one, others.filter((other) => fits(one, other))]));
  const partners = new Map();
  const pair = (one, tried) =>
    choices.get(one).some((other) => {
      if (tried.has(other)) return false;
      tried.add(other);
      const isFree = !partners.has(other) || pair(partners.get(other), tried);
      if (isFree) partners.set(other, one);
      return isFree;
    });
  return ones.filter((one) => !pair(one, new Set()));
}
