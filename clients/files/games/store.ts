// Stores a planned import in an account or an alley, a night at a time, under a record that can be listed and undone.

import { pMapIterable } from "p-map";
import { addCounts, type Counts, countsOf, NO_GAMES } from "../../../domain/import/matching.ts";
import { spansOf } from "../../../domain/import/night.ts";
import { sumOf } from "../../../domain/sum.ts";
import { ignoring } from "../../client/ignoring.ts";
import type { AlleyTicket, Import, NewImport, Night, PinfallClient } from "../../client/index.ts";
import type { Bowler } from "./bowlers.ts";
import { rangeOf } from "./days.ts";
import { digestOf, keyFrom } from "./digest.ts";
import { dayOfKey, type NightsGame, rowsOfKey } from "./nights.ts";
import { CONCURRENCY, failedAt, RateLimiter } from "./pace.ts";
import { type ImportPlan, planImport, type Step } from "./plan.ts";
import { positionInFile } from "./reading.ts";

const MAX_ROUNDS = 6;
const MAX_RECORDED_REGULARS = 1000;

export interface StoreOptions {
  /** Also remove the nights that the plan lists as missing. */
  readonly removeMissing?: boolean;
}

export interface ImportProgress {
  /** How many games have been stored or removed, of `total`. */
  readonly done: number;
  readonly total: number;
  /** So far. `removed` includes the games of missing nights. */
  readonly counts: Counts;
  /** Absent if there is nothing to store, as no import is recorded then. */
  readonly importId?: string;
  /** The file's games that have just been stored, with their ids. */
  readonly stored: readonly { readonly game: NightsGame; readonly id?: string }[];
}

/** A step, with what it adds to the counts once it is done. */
interface Job extends Step {
  readonly games: readonly NightsGame[];
  readonly counts: Counts;
  readonly size: number;
}

/**
 * Yields the progress after each night, and once more at the end. The file is compared again first, because the plan
 * may be old: its preview may have been open for an hour, or an earlier call may have stored part of it. It is also
 * compared again after regulars are added, and if another import stores one of the nights first.
 */
export async function* storePlan(
  client: PinfallClient,
  accepted: ImportPlan,
  { removeMissing }: StoreOptions = {},
): AsyncGenerator<ImportProgress> {
  const run = new ImportRun(client, accepted, removeMissing);
  for (let round = 1; !(yield* run.storeWhatIsLacking()); round++)
    if (round === MAX_ROUNDS)
      throw new Error("Another import keeps changing the same nights. Try again once it has finished.");
  yield run.progress();
}

/** An import may be cut off just after its last night. A user then has nothing to accept, so this records that it is finished. */
export async function finishIfAllStored(client: PinfallClient, plan: ImportPlan): Promise<void> {
  const { unfinished, target } = plan;
  if (!unfinished || jobsIn(plan, new Set()).length > 0) return;
  await client.imports.finish(target, unfinished.id, {
    games: sumOf([...gamesByKey(plan, unfinished).values()]),
  });
}

class ImportRun {
  readonly #client: PinfallClient;
  readonly #accepted: ImportPlan;
  /** The places of the missing nights that the user has seen and agreed to remove. */
  readonly #removable: ReadonlySet<string>;
  readonly #limiter = new RateLimiter();
  #added: NonNullable<Import["regulars"]> = [];
  #record?: Import;
  #counts = NO_GAMES;
  #done = 0;
  #total = 0;

  constructor(client: PinfallClient, accepted: ImportPlan, removeMissing = false) {
    this.#client = client;
    this.#accepted = accepted;
    this.#removable = new Set(removeMissing ? accepted.removals.map(({ place }) => place) : []);
  }

  progress(stored: ImportProgress["stored"] = []): ImportProgress {
    return { done: this.#done, total: this.#total, counts: this.#counts, importId: this.#record?.id, stored };
  }

  /** Returns true once the import is finished, and false if the file must be compared again. */
  async *storeWhatIsLacking(): AsyncGenerator<ImportProgress, boolean> {
    const plan = await planImport(this.#client, this.#accepted.reading, this.#accepted.target, this.#added);
    if (await this.#addRegulars(plan)) return false;
    const jobs = jobsIn(plan, this.#removable);
    this.#begin(plan, jobs);
    const record = await this.#recordFor(plan, jobs);
    if (!record) return true;
    const stored = gamesByKey(plan, record);
    let isWhole = true;
    for await (const { job, nights } of pMapIterable(jobs, (each) => this.#run(each, record), {
      concurrency: CONCURRENCY,
    })) {
      for (const { key, stored: count } of nights) stored.set(key, count);
      if (nights.length === job.writes.length) yield this.#count(job, nights);
      else isWhole = false;
    }
    if (isWhole)
      await this.#client.imports.finish(plan.target, record.id, { games: sumOf([...stored.values()]) });
    return isWhole;
  }

  /** What an earlier round stored is already there for this one, and must not be counted twice. */
  #begin(plan: ImportPlan, jobs: readonly Job[]): void {
    const { added, changed } = this.#counts;
    this.#counts = { ...this.#counts, there: plan.preview.counts.there - added - changed };
    this.#total = this.#done + sumOf(jobs.map(({ size }) => size));
  }

  #count(job: Job, nights: readonly Night[]): ImportProgress {
    this.#counts = addCounts(this.#counts, { ...job.counts, there: 0 });
    this.#done += job.size;
    const ids = nights.flatMap(({ games }) => games.map(({ id }) => id));
    return this.progress(job.games.map((game, index) => ({ game, id: ids[index] })));
  }

  /**
   * Reuses the file's unfinished import if its days and its rows' digests cover these jobs, so that one undo reverts
   * everything.
   */
  async #recordFor(plan: ImportPlan, jobs: readonly Job[]): Promise<Import | undefined> {
    const added = this.#record ? [] : this.#added;
    const wanted = recordOf(plan, jobs, added);
    const unfinished = this.#record ?? plan.unfinished;
    if (unfinished && added.length === 0 && covers(unfinished, wanted)) this.#record = unfinished;
    else if (jobs.length + added.length > 0) {
      const key = this.#client.secretKey();
      this.#record = await this.#limiter.send((attempts) =>
        this.#client.imports.create(plan.target, wanted, { key, attempts }),
      );
    }
    return this.#record;
  }

  /** Returns the nights that it stored. They are fewer than the job's writes if another import has changed one. */
  async #run(job: Job, { id }: Import): Promise<{ readonly job: Job; readonly nights: readonly Night[] }> {
    const position = job.games[0]
      ? positionInFile(job.games[0].filed)
      : `Removing ${dayOfKey(job.place) ?? "a game without a date"}`;
    const nights: Night[] = [];
    for (const { key: nightKey, version, games } of job.writes) {
      const key = this.#client.makeKey();
      const send = (attempts: number): Promise<Night> =>
        this.#client.imports.setNight(
          this.#accepted.target,
          { id, key: nightKey },
          { games },
          { key, version, attempts },
        );
      const night = await this.#limiter.send(send).catch(ignoring("stale-version")).catch(failedAt(position));
      if (!night) break;
      nights.push(night);
    }
    return { job, nights };
  }

  /** Returns whether there were any to add. */
  async #addRegulars({ target: { alley }, newRegulars }: ImportPlan): Promise<boolean> {
    if (!alley) return false;
    for (const regular of newRegulars)
      this.#added = [
        ...this.#added,
        { id: await this.#addRegular(alley, regular), source: digestOf(regular.id), added: true },
      ];
    return newRegulars.length > 0;
  }

  // The key comes from the regular, so two desks that import one file at once add each name once. A key is passed over
  // if the regular whom it made has since been deleted or renamed.
  async #addRegular(alley: AlleyTicket, { id, name, note }: Bowler): Promise<string> {
    const { alleys } = this.#client;
    for (let tried = 0; ; tried++) {
      const key = keyFrom(alley.token, `regular ${id} ${tried}`);
      const made = await this.#limiter
        .send((attempts) => alleys.createBowler(alley, { name }, { key, attempts }))
        .catch(ignoring("key-reused"));
      const present = made && (await alleys.getBowler(made.id));
      if (!present || present.name !== made.name) continue;
      if (note && present.version === 0)
        await this.#limiter.send(() => alleys.setBowlerNote(alley, made.id, note));
      return made.id;
    }
  }
}

function jobsIn({ steps, removals }: ImportPlan, removable: ReadonlySet<string>): Job[] {
  const stores = steps.flatMap(({ verdict, ...step }) =>
    step.writes.length > 0
      ? { ...step, games: verdict.games, counts: countsOf(verdict), size: verdict.games.length }
      : [],
  );
  const removes = removals.flatMap(({ night: { games }, ...step }) =>
    removable.has(step.place)
      ? { ...step, games: [], counts: { ...NO_GAMES, removed: games.length }, size: games.length }
      : [],
  );
  return [...stores, ...removes];
}

/** Returns how many games the import had stored in each of its nights when the plan was made. */
function gamesByKey({ survey }: ImportPlan, { id }: Import): Map<string, number> {
  return new Map(
    survey.nights.filter(({ importId }) => importId === id).map(({ key, stored }) => [key, stored]),
  );
}

function recordOf(plan: ImportPlan, jobs: readonly Job[], added: NonNullable<Import["regulars"]>): NewImport {
  const keys = jobs.flatMap(({ writes }) => writes.map(({ key }) => key));
  const digests = new Set(keys.flatMap((key) => rowsOfKey(key) ?? []));
  const rows = digests.delete(plan.rows.digest) ? plan.rows : undefined;
  const addedIds = new Set(added.map(({ id }) => id));
  const others = [...plan.regulars].flatMap(([source, { id, isNew }]) =>
    isNew || addedIds.has(id) ? [] : { id, source: digestOf(source) },
  );
  const regulars = [...added, ...others].slice(0, MAX_RECORDED_REGULARS);
  return {
    ...plan.file,
    ...rangeOf(keys.map(dayOfKey)),
    games: sumOf(jobs.map((job) => job.games.length)),
    rows,
    earlierRows: digests.size > 0 ? [...digests] : undefined,
    regulars: regulars.length > 0 ? regulars : undefined,
  };
}

function covers(record: Import, wanted: NewImport): boolean {
  const spans = spansOf(record);
  return spansOf(wanted).every(({ from = "", to = "", rows }) =>
    spans.some((span) => span.rows === rows && (span.from ?? "") <= from && to <= (span.to ?? "")),
  );
}
