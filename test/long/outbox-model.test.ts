// Two phones score one series through outages, lost responses and restarts, and the result is checked against a
// simple model.
//
// The model knows nothing of queues or merging. For each frame it records the version that each scorer last
// entered, and the version that they saw when they entered it. The server must end up with one of the entered
// versions, and must keep every ball that nobody knowingly replaced.

import fc from "fast-check";
import { expect, test } from "vitest";
import { lossesOf, PinfallClient, PinfallError } from "../../clients/client/index.ts";
import { whoIsAway } from "../../domain/bowling/coming-back.ts";
import { marksIn, newPhone } from "../harness/phone.ts";
import { useWatchedService } from "../harness/service.ts";

const service = useWatchedService();
const { api } = service;
const RUNS = Number(process.env.OUTBOX_RUNS ?? 30);
// A loop that never waits for the network would keep the test's own timeout from firing, so each loop has a
// limit.
const MAX_TRIES = 100;
const EIGHT_FRAMES = "X X X X X X X X";

const pinsOf = (balls) => balls.map(({ pins }) => pins);
const startsWith = (frame, start) => start.every((pins, index) => frame[index] === pins);
// A player is identified by the first letter of their name, which no rename in this test changes.
const keyOf = (game, name, frame) => `game ${game}, ${name[0]}, frame ${frame}`;
const frameOf = (card, frame) => pinsOf(card?.frames[frame - 1].balls ?? []);

class Model {
  /**
   * For each frame and scorer: the balls last entered, whether they must survive (`binding`), and the versions
   * that this scorer has replaced (`left`).
   */
  claims = new Map();
  seen = new Set();

  note(key, scorer, was, now, binding = true) {
    const claims = this.claims.get(key) ?? [];
    const left = [...(claims[scorer]?.left ?? []), was];
    const other = claims[1 - scorer];
    // The balls need not survive if this scorer is only returning to an earlier version, or if the other scorer
    // has had the same balls and replaced them.
    const isSuperseded =
      left.map(String).includes(String(now)) || other?.left.some((balls) => startsWith(balls, now));
    claims[scorer] = { balls: now, binding: binding && !isSuperseded, left };
    if (other && startsWith(was, other.balls)) other.binding = false;
    this.claims.set(key, claims);
  }

  /** Records that the user discarded this frame's entries, after being told that they could not be sent. */
  waive(lost, scorer) {
    for (const [key, claims] of this.claims)
      if (key === lost && claims[scorer]) Object.assign(claims[scorer], { binding: false, waived: true });
  }

  check(games, start) {
    const framesIn = (game) =>
      game.players.flatMap((card) =>
        card.frames.map((_, index) => [
          keyOf(game.series.number, card.name, index + 1),
          frameOf(card, index + 1),
        ]),
      );
    const stored = new Map(games.flatMap(framesIn));
    const initial = new Map(framesIn(start));
    for (const key of new Set([...stored.keys(), ...this.claims.keys()])) {
      const balls = stored.get(key) ?? [];
      const claims = (this.claims.get(key) ?? []).filter(Boolean);
      const entered = claims.flatMap((claim) => [
        String(claim.balls),
        ...(claim.waived ? claim.left.map(String) : []),
      ]);
      expect(claims.length ? entered : [String(initial.get(key) ?? [])], `invented: ${key}`).toContain(
        String(balls),
      );
      for (const claim of claims.filter(({ binding }) => binding))
        expect(balls.slice(0, claim.balls.length), `lost: ${key}`).toEqual(claim.balls);
    }
    for (const { players } of games)
      expect(new Set(players.map(({ name }) => name[0])).size).toBe(players.length);
  }
}

const strangersTo = ({ players }, people) =>
  people.filter(({ name }) => !players.some((card) => card.name[0] === name[0]));

// Each action takes the model, a scorer's number and phone, and two random numbers.
const ACTIONS = {
  async bowl(model, scorer, { outbox }, one, other) {
    const { game } = outbox.state;
    const up = game.players.filter(({ next, number }) => next && number === (game.turn?.player ?? number));
    const card = up[one % up.length];
    if (!card) return ACTIONS.next(model, scorer, { outbox });
    const { frame, pinsUp } = card.next;
    // There are only three possible counts, so that the two phones often agree.
    const pins = [pinsUp, Math.min(pinsUp, 3), 0][other % 3];
    const was = frameOf(card, frame);
    await outbox.bowl({ player: card.number, pins });
    model.note(keyOf(game.series.number, card.name, frame), scorer, was, [...was, pins]);
  },

  async bowlAhead(model, scorer, { outbox }, one, other) {
    const { game } = outbox.state;
    const left = game.players.filter(({ next }) => next);
    const card = left[one % left.length];
    if (!card) return;
    const { frame, pinsUp } = card.next;
    const pins = [pinsUp, Math.min(pinsUp, 3), 0][other % 3];
    const was = frameOf(card, frame);
    await outbox.bowlAhead({ player: card.number, pins });
    model.note(keyOf(game.series.number, card.name, frame), scorer, was, [...was, pins]);
    if (outbox.state.ahead) model.seen.add("entered ahead");
  },

  async correct(model, scorer, { outbox }, one, other) {
    const { game } = outbox.state;
    const card = game.players[one % game.players.length];
    const frame = Math.max(1, card.frames.filter(({ balls }) => balls.length).length - (other % 2));
    const now = [[], [5], [5, 4], [1, 1], [10]][other % 5];
    await outbox.correct({ player: card.number, frame }, { bowls: now.map((pins) => ({ pins })) });
    model.note(keyOf(game.series.number, card.name, frame), scorer, frameOf(card, frame), now);
  },

  async undo(model, scorer, { outbox }) {
    const { game, undoable, held, conflict } = outbox.state;
    // The model reads the scoresheet, which leaves out balls that are held back or disputed, so it cannot
    // follow an undo then.
    if (held || conflict) return;
    expect(await outbox.undo()).toBe(Boolean(undoable));
    if (undoable?.type === "end" && undoable.game === game.series.number)
      expect(marksIn(outbox.state.game)).toEqual(marksIn(game));
    const [, name, frame] = /(\w+)'s .*frame (\d+)/.exec(undoable?.words) ?? [];
    if (!name || outbox.state.held) return name && model.waive(keyOf(game.series.number, name, frame), scorer);
    const [was, now] = [game, outbox.state.game].map(({ players }) =>
      frameOf(
        players.find((card) => card.name[0] === name[0]),
        frame,
      ),
    );
    if (undoable.type === "ball") expect(now).toEqual(was.slice(0, -1));
    model.note(keyOf(game.series.number, name, frame), scorer, was, now);
    model.seen.add(`undo of a ${undoable.type}`);
  },

  async join(_model, _scorer, { outbox }, one) {
    const name = ["Mei", "Omar"][one % 2];
    if (!outbox.state.game.players.some((card) => card.name[0] === name[0])) await outbox.addPlayer({ name });
  },

  async comeBack(model, _scorer, { outbox }, one) {
    const away = strangersTo(outbox.state.game, whoIsAway(outbox.state.game, outbox.state.games));
    if (away.length === 0) return;
    await outbox.addPlayer({ seat: away[one % away.length].seat });
    model.seen.add("came back");
  },

  /** Ends the game, and starts the next with one player sitting out, a latecomer, both or neither. */
  async playAgain(_model, _scorer, { outbox }, one, other) {
    if (outbox.state.held || outbox.state.conflict) return;
    if (outbox.state.game.status === "playing") await outbox.end();
    const { game, games } = outbox.state;
    const comers = strangersTo(game, [...whoIsAway(game, games), { name: "Mei" }, { name: "Omar" }]);
    const latecomers = comers
      .slice(other % 4, (other % 4) + 1)
      .map(({ seat, name }) => (seat ? { seat } : { name }));
    await outbox.next({ sitOut: one % 2 ? [((one >> 1) % game.players.length) + 1] : [], latecomers });
  },

  async undoNext(model, _scorer, { outbox }) {
    const { undoable, games } = outbox.state;
    if (undoable?.type !== "next") return;
    await outbox.undo();
    expect(outbox.state.games).toHaveLength(games.length - 1);
    model.seen.add("undo of a next game");
  },

  async change(_model, _scorer, { outbox }, one, other) {
    const { players } = outbox.state.game;
    const { number, name, withdrawn } = players[one % players.length];
    // Two phones recognise a latecomer as the same person by name, so a latecomer's rename changes only the
    // case.
    const renamed = /^[AB]/.test(name) ? `${name[0]}${other}` : name.toUpperCase();
    const changes = [{ name: renamed }, { handicap: other }, { withdrawn: !withdrawn }];
    await outbox.changePlayer(number, changes[other % 3]);
  },

  end: (_model, _scorer, { outbox }) => outbox.end(),
  next: (_model, _scorer, { outbox }) => outbox.next(),
  restart: (_model, _scorer, phone) => phone.restart(),

  /**
   * Lets a few requests through. The next may be stored with its response lost, and then the network goes down.
   */
  async flicker(model, scorer, phone, one, other) {
    const script = [...Array(one % 4).fill("online"), ...(other % 2 ? ["lost reply"] : [])];
    phone.network = () => script.shift() ?? "offline";
    await phone.outbox.flush();
    phone.go("offline");
    if (other % 3) await answer(model, scorer, phone, one);
  },

  async connect(model, scorer, phone, one) {
    await phone.connect();
    phone.go("offline");
    await answer(model, scorer, phone, one);
  },

  desk: ({ desk }, _scorer, _phone, one) =>
    [desk.move, desk.move, desk.sellTime, desk.letTimeRunOut, desk.letTimeRunOut][one % 5](one % 3),
};

/** Sells a timed series at a new alley. Returns its first game, and what the desk can do with its latest. */
async function sellSeries(asked) {
  const client = new PinfallClient({ url: api.url() });
  const alley = await client.alleys.create({ name: "Maple Lanes", laneCount: 2 });
  let minutes = 10;
  service.skewMs = 0;
  const game = await client.alleys.createGame(alley, { ...asked, lanes: [1], minutes });
  const latest = async () => (await client.getSeries(game.id)).games.at(-1).id;
  const desk = {
    move: async (lane) => client.alleys.setLanes(alley, await latest(), { lanes: lane ? [lane] : [] }),
    letTimeRunOut: async () => Object.assign(service, { skewMs: minutes * 60_000 }),
    async sellTime() {
      minutes += 10;
      await client.changeGame({ id: await latest(), token: alley.token }, { minutes });
    },
  };
  return { game, desk };
}

async function answer(model, scorer, { outbox }, choices) {
  for (let answered = 0; outbox.state.conflict; answered++) {
    expect(answered, "answers without an end to the conflict").toBeLessThan(MAX_TRIES);
    const { conflict } = outbox.state;
    const [dispute] = conflict.disputes;
    // Only the desk can end this one.
    if (conflict.code === "series-over") return void model.seen.add("time ran out");
    if (!dispute) {
      // The only conflict that neither merging nor choosing can resolve is a latecomer for a game that is over.
      expect(conflict.code).toBe("game-over");
      for (const { game, frames } of lossesOf(outbox))
        for (const { name, frame } of frames) model.waive(keyOf(game, name, frame), scorer);
      await outbox.discard();
      continue;
    }
    const [mine, theirs] = [pinsOf(dispute.mine), pinsOf(dispute.theirs)];
    const key = keyOf(dispute.game, dispute.name, dispute.frame);
    const claim = model.claims.get(key)?.[scorer];
    expect(mine).not.toEqual(theirs);
    if (!claim.waived) expect(mine, `shown as mine: ${key}`).toEqual(claim.balls);
    const keepsMine = dispute.mineFits && (choices >> answered) % 2 === 1;
    await outbox.choose(dispute, keepsMine ? "mine" : "theirs");
    model.note(key, scorer, theirs, keepsMine ? mine : theirs, keepsMine);
    model.seen.add(keepsMine ? "mine chosen" : "theirs chosen");
  }
}

// Puts both phones online, and has them resolve conflicts and enter missing balls until nothing is waiting.
async function finish(model, phones) {
  for (let round = 0, quiet = 0; quiet < 2; round++) {
    expect(round, "rounds without coming to rest").toBeLessThan(MAX_TRIES);
    const phone = phones[round % 2];
    const before = phone.outbox.state.waiting;
    await ACTIONS.connect(model, round % 2, phone, round);
    for (let bowled = 0; phone.outbox.state.held || phone.outbox.state.ahead; bowled++) {
      expect(bowled, "balls without freeing those that are held back").toBeLessThan(MAX_TRIES);
      model.seen.add("held back");
      await ACTIONS.bowl(model, round % 2, phone, round, 1);
      await answer(model, round % 2, phone, round);
    }
    quiet = before + phone.outbox.state.waiting === 0 ? quiet + 1 : 0;
  }
}

const WEIGHTS = {
  bowl: 14,
  bowlAhead: 3,
  undo: 4,
  comeBack: 1,
  playAgain: 2,
  undoNext: 3,
  correct: 2,
  join: 1,
  change: 2,
  end: 1,
  next: 1,
  restart: 1,
  flicker: 4,
  connect: 3,
};

async function playEvening(seen, isAtAlley, order, steps) {
  const model = Object.assign(new Model(), { seen });
  const phones = [newPhone(api.url()), newPhone(api.url())];
  const players = ["Ann", "Bob"].map((name) => ({ name, notation: EIGHT_FRAMES }));
  const { game: start, desk } = isAtAlley
    ? await sellSeries({ players, order })
    : await (await phones[0].create({ players, order })).flush();
  if (desk) await phones[0].open(start);
  await phones[1].open(start);
  model.desk = desk;
  try {
    for (const phone of phones) await phone.go("offline").outbox.flush();
    for (const [scorer, name, ...numbers] of steps) {
      await ACTIONS[name](model, scorer, phones[scorer], ...numbers).catch((error) => {
        // The rules refuse some actions at once, and the model ignores those.
        if (!(error instanceof PinfallError) || ["bowl", "flicker", "connect", "desk"].includes(name))
          throw error;
      });
    }
    await desk?.sellTime();
    await finish(model, phones);
  } finally {
    for (const { outbox } of phones) await outbox.close();
  }
  const series = await phones[0].go("online").client.getSeries(start.id);
  const games = await Promise.all(series.games.map(({ id }) => phones[0].client.getGame(id)));
  model.check(games, start);
  for (const { outbox } of phones) {
    expect(outbox.state.games.map(marksIn)).toEqual(games.map(marksIn));
    expect(outbox.state.series).toMatchObject(series);
  }
  if (games.length > 1) seen.add("a series");
}

/** Returns the names of the rare things that happened in the evenings. */
async function playEvenings(weights, numRuns) {
  const seen = new Set();
  const anyStep = fc.tuple(
    fc.constantFrom(0, 1),
    fc.oneof(...Object.entries(weights).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight }))),
    fc.nat(59),
    fc.nat(59),
  );
  const steps = fc.array(anyStep, { minLength: 5, maxLength: 70, size: "max" });
  const evening = (...given) => playEvening(seen, "desk" in weights, ...given);
  await fc.assert(fc.asyncProperty(fc.constantFrom("rotation", "free", "pair"), steps, evening), { numRuns });
  return [...seen].sort();
}

test("no ball is lost, doubled or invented, and every difference is put to the user", {
  timeout: 600_000,
}, async () => {
  expect(await playEvenings(WEIGHTS, RUNS)).toEqual([
    "a series",
    "came back",
    "entered ahead",
    "held back",
    "mine chosen",
    "theirs chosen",
    "undo of a ball",
    "undo of a correction",
    "undo of a next game",
  ]);
});

test("nor while a desk moves the party, clears its lane, and sells it time after its time has run out", {
  timeout: 600_000,
}, async () => {
  expect(await playEvenings({ ...WEIGHTS, desk: 8, playAgain: 4 }, Math.ceil(RUNS / 3))).toContain(
    "time ran out",
  );
});
