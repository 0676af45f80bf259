// A Friday night under faults: desks race to book lanes, seat parties, sell them more and start their next games.
// No start or move replaces a game, so only a Clear may take a lane from a party that holds it.

import { setTimeout as pause } from "node:timers/promises";
import { PinfallClient } from "../../clients/client/index.ts";
import { NEVER_GIVE_UP } from "./evening.ts";

const LANES = 12;
const HOUR_MS = 3_600_000;
// So long that no party's time runs out during a run.
const MINUTES = 600;
const REFUSALS = ["lane-busy", "not-found", "stale-version", "series-over", "game-over"];

/** Runs `desks` desks through a rush and then `turns` actions each. Returns the record of every request. */
export async function runFriday(cluster, random, countEvent, { desks, turns }) {
  const client = new PinfallClient({ url: "", fetch: cluster.flakyFetch, ...NEVER_GIVE_UP });
  const alley = await client.alleys.create({ name: "Friday Lanes", laneCount: LANES });
  const night = new Friday({ client, alley, random, countEvent });
  const atEachDesk = (work) => Promise.all(Array.from({ length: desks }, (_, desk) => work(desk)));
  await night.rush(atEachDesk);
  await atEachDesk(async () => {
    for (let turn = 0; turn < turns; turn++) await night.anyJob().then(() => pause(random(60)));
  });
  return { alley, requests: night.requests };
}

class Friday {
  /** Each has its `type`, what it asked for, the times at which it was `sent` and `answered`, and its `answer` or `refusal`. */
  requests = [];
  // What the desks last heard, which is often out of date.
  #bookings = new Map();
  #entries = [];
  #parties = [];
  #names = 0;
  #opened = Date.now();

  constructor(run) {
    Object.assign(this, run);
  }

  /** The races that must happen in every run, however short. */
  async rush(atEachDesk) {
    for (let slot = 1; slot <= 5; slot++)
      await atEachDesk(() => this.book({ lanes: [1], ...this.#slot(slot) }));
    const { id: waitingId } = await this.wait();
    await atEachDesk((desk) => this.start({ lanes: [2 + desk], waitingId }));
    await this.end(await this.start({ lanes: [1], maxGames: 2 }));
    await this.start({ lanes: [1] });
  }

  anyJob() {
    const party = this.#anyOf(this.#parties.slice(-4));
    const booking = this.#anyOf([...this.#bookings.values()].slice(-4));
    const entry = this.#anyOf(this.#entries.slice(-2));
    const twice = (job) => () => Promise.all([job(), job()]);
    const jobs = [
      () => this.book({ lanes: this.#someLanes(), ...this.#slot(this.random(3)) }),
      twice(() => this.changeBooking(booking)),
      () => this.cancel(booking),
      () => this.wait(),
      () => this.#ask({ type: "unwait", id: entry.id }, () => this.client.waiting.remove(this.alley, entry.id)),
      twice(() => this.start({ waitingId: this.#entries.at(-1).id })),
      () => this.start({ bookingId: booking.id, lanes: booking.lanes }),
      ...Array(2).fill(() => this.start()),
      () => this.sell(party),
      () => this.end(party),
      () => this.move(party),
      () => this.dismiss(party),
      ...Array(2).fill(() => this.clear()),
      ...Array(4).fill(() => this.playAgain(party)),
    ];
    return this.#anyOf(jobs)();
  }

  async book(wanted) {
    const details = { name: this.#newName(), ...wanted };
    const send = () => this.client.bookings.create(this.alley, details);
    this.#hear(await this.#ask({ type: "book", ...details }, send));
  }

  async changeBooking({ id, version }) {
    const changes = this.random(2) ? { lanes: this.#someLanes() } : this.#slot(this.random(3));
    const send = () => this.client.bookings.update(this.alley, id, changes, { version });
    this.#hear(await this.#ask({ type: "rebook", id, version, changes }, send));
  }

  cancel({ id }) {
    return this.#ask({ type: "cancel", id }, () => this.client.bookings.remove(this.alley, id));
  }

  async wait() {
    const party = { name: this.#newName(), players: 2 };
    const entry = await this.#ask({ type: "wait" }, () => this.client.waiting.add(this.alley, party));
    this.#entries.push(entry);
    return entry;
  }

  async start(wanted = {}) {
    const sale = this.#anyOf([{}, {}, { maxGames: 1 }, { maxGames: 3 }, { minutes: MINUTES }]);
    const asked = { lanes: this.#someLanes(), ...(!wanted.maxGames && sale), ...wanted };
    const party = { maxGames: asked.maxGames, minutes: asked.minutes };
    const body = { ...asked, players: [{ name: "A" }], replace: false };
    const request = { type: "start", party, number: 1, ...asked };
    party.game = await this.#ask(request, () => this.client.alleys.createGame(this.alley, body));
    if (party.game) this.#parties.push(party);
    return party;
  }

  /** One desk at a time sells to a party, so the last sale is known. It may name a game that has been succeeded. */
  async sell(party) {
    if (party.isBuying) return;
    party.isBuying = true;
    const { game, maxGames = game.series.number, minutes = MINUTES } = party;
    const sale = this.random(3) ? { maxGames: maxGames + 1 } : { minutes: minutes + 30 };
    const request = { type: "sell", party, number: game.series.number, ...sale };
    const sold = await this.#ask(request, () => this.client.changeGame(this.#ticket(game), sale));
    Object.assign(party, sold && sale, { isBuying: false });
  }

  end({ game }) {
    return this.#ask({ type: "end", id: game.id }, () => this.client.end(this.#ticket(game)));
  }

  /** A desk asks for the next game on lanes. At the same time another desk may do so, or a phone ask without lanes. */
  async playAgain(party) {
    const { game } = party;
    await this.end({ game });
    const { version } = await this.client.getGame(game.id);
    const onLanes = () =>
      this.next(party, { ...game, version: this.random(2) ? version : undefined }, this.#someLanes());
    const rival = this.#anyOf([
      onLanes,
      onLanes,
      () => this.next(party, { ...game, version: undefined }),
      () => this.sell(party),
    ]);
    await Promise.all([onLanes(), rival()]);
  }

  async next(party, game, lanes) {
    const request = { type: lanes ? "next on lanes" : "next", party, number: game.series.number + 1, lanes };
    const ticket = { ...this.#ticket(game), version: game.version };
    const next = await this.#ask(request, () => this.client.next(ticket, { lanes }));
    if (next?.series.number > party.game.series.number) party.game = next;
  }

  move(party) {
    const placement = { lanes: this.#someLanes(), replace: false };
    const { id } = party.game;
    return this.#ask({ type: "move", party, id, ...placement }, () =>
      this.client.alleys.setLanes(this.alley, id, placement),
    );
  }

  clear() {
    return this.#ask({ type: "clear" }, () => this.client.alleys.setLane(this.alley, 1 + this.random(LANES)));
  }

  dismiss({ game }) {
    return this.#ask({ type: "dismiss" }, () => this.client.alleys.dismissParty(this.alley, game.id));
  }

  async #ask(request, send) {
    this.requests.push(Object.assign(request, { sent: performance.now() }));
    request.answer = await send().catch((error) => {
      if (!REFUSALS.includes(error.code)) throw error;
      request.refusal = error.code;
      this.#hear(error.booking);
    });
    request.answered = performance.now();
    this.countEvent(`Friday: ${request.type} ${request.refusal ? "refused" : "acknowledged"}`);
    return request.answer;
  }

  #hear(booking) {
    if (booking) this.#bookings.set(booking.id, booking);
  }

  /** Slot 0 is under way throughout the run, and each slot ends as the next begins. */
  #slot(number) {
    const at = (hours) => new Date(this.#opened + hours * HOUR_MS).toISOString();
    return { from: at(6 * number - 3), until: at(6 * number + 3) };
  }

  #ticket({ id }) {
    return { id, token: this.alley.token };
  }

  #newName() {
    return `Party ${++this.#names}`;
  }

  #someLanes() {
    const first = 1 + this.random(LANES);
    return first < LANES && this.random(4) === 0 ? [first, first + 1] : [first];
  }

  #anyOf(list) {
    return list[this.random(list.length)];
  }
}
