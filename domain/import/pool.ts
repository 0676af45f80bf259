// The scores that an account or an alley already has. Each can be taken once, to stand for one score of a file.

import { scoringOf } from "../bowling/scoring.ts";
import { groupBy } from "../group-by.ts";
import { partnersOf } from "./correction.ts";
import {
  type BriefGame,
  countShared,
  type FileGame,
  mayBeSameGame,
  type PlayerScore,
  type PresentGame,
  scoresThatMatter,
} from "./score.ts";

interface PooledScore {
  readonly game: PresentGame;
  readonly score: PlayerScore;
  taken?: boolean;
}

type Index = ReadonlyMap<string, readonly { readonly pooled: PooledScore }[]>;

export class ScorePool {
  /** For each of the file's games that has been found, the present game that it is. */
  readonly twins = new Map<FileGame, PresentGame>();
  readonly #ofGame: ReadonlyMap<string, readonly PooledScore[]>;
  readonly #bySource: ReadonlyMap<string | undefined, readonly PresentGame[]>;
  readonly #byId: ReadonlyMap<string | undefined, PresentGame>;
  readonly #byDay: Index;
  readonly #byTotal: Index;

  constructor(games: readonly PresentGame[]) {
    const all = games.flatMap((game) => game.players.map((score): PooledScore => ({ game, score })));
    // An export's guests, and its regulars who are not the alley's, can only be looked up by name.
    const keyed = all.flatMap((pooled) =>
      pooled.game.days.flatMap((day) => {
        const keys = new Set([dayKey(pooled.score, day), dayKey({ name: pooled.score.name }, day)]);
        return [...keys].map((key) => ({ pooled, key }));
      }),
    );
    this.#ofGame = groupBy(all, ({ game }) => game.key);
    this.#bySource = groupBy(games, ({ source }) => source);
    this.#byId = new Map(games.map((game) => [game.id, game]));
    this.#byDay = groupBy(keyed, ({ key }) => key);
    this.#byTotal = groupBy(keyed, ({ pooled, key }) => `${pooled.score.total} ${key}`);
  }

  isTaken({ key }: PresentGame): boolean {
    return this.#ofGame.get(key)?.some(({ taken }) => taken) ?? false;
  }

  /** Records that the file's games are these present ones, in order, which need not be in the pool. */
  pair(filed: readonly FileGame[], present: readonly (PresentGame | undefined)[]): void {
    for (const [index, game] of filed.entries()) if (present[index]) this.twins.set(game, present[index]);
  }

  /** Takes the very game that `filed` was exported from, or that an import made of it. Returns whether there is one. */
  takeBySource(filed: FileGame): boolean {
    const { source, day, players } = filed;
    if (source === undefined) return false;
    // The same row without a date may have been imported for another regular.
    const isTheirs = (game: PresentGame): boolean =>
      day !== undefined || game.players[0]?.bowlerId === players[0]?.bowlerId;
    const game = this.#byId.get(originalIdOf(source)) ?? this.#bySource.get(source)?.find(isTheirs);
    for (const pooled of this.#ofGame.get(game?.key ?? "") ?? []) pooled.taken = true;
    this.pair([filed], [game]);
    return game !== undefined;
  }

  /**
   * Takes a score of the same bowler and day for each of the games' scores, and returns true. If one is lacking, it takes
   * none. Their order plays no part, because earlier releases stored a day's separate rows in no order.
   */
  takeAll(games: readonly FileGame[]): boolean {
    const wanted = games.flatMap((game) => scoresThatMatter(game.players).map((score) => ({ game, score })));
    // Scores with balls choose first, because a bare total would accept the game that one of them needs.
    wanted.sort(
      (one, other) => Number(one.score.balls === undefined) - Number(other.score.balls === undefined),
    );
    const found = wanted.map(({ game, score }) => this.#take(score, game));
    const hasAll = found.every((pooled) => pooled !== undefined);
    for (const pooled of found) if (pooled) pooled.taken = hasAll;
    if (hasAll)
      this.pair(
        wanted.map(({ game }) => game),
        found.map(({ game }) => game),
      );
    return hasAll;
  }

  /**
   * Needs a file's games of one bowler and day. Takes each stored series of that bowler and day whose free totals all
   * appear in `games`, and returns the matching games of the file. Part of a series is not enough: the morning's third
   * game is not the evening's, though both are 170.
   */
  takeWholeSeries(games: readonly FileGame[]): Set<FileGame> {
    const taken = new Set<FileGame>();
    const free = this.#freeOnDayOf(games);
    for (const series of groupBy(free, ({ game }) => game.series).values()) {
      const left = games.filter(
        (game) => !taken.has(game) && series.every((each) => hasSamePins(each.game, game)),
      );
      const twins = partnersOf(series, left, [
        (each) => String(("score" in each ? each.score : each.players[0])?.total),
      ]);
      if (!twins.every((twin) => twin !== undefined)) continue;
      for (const pooled of series) pooled.taken = true;
      for (const twin of twins) taken.add(twin);
      this.pair(
        twins,
        series.map(({ game }) => game),
      );
    }
    return taken;
  }

  /** Returns the first bowler's free scores of that day, if two of them, or the only one, are also among the games'. */
  resembling(games: readonly FileGame[]): number[] | undefined {
    const filed = games.flatMap(({ players }) => scoresThatMatter(players).slice(0, 1));
    const bySeries = groupBy(this.#freeOnDayOf(games), ({ game }) => game.series);
    const inOrder = [...bySeries.values()].flatMap((series) =>
      series.sort((one, other) => one.game.number - other.game.number),
    );
    const totals = inOrder.map(({ score }) => score.total);
    const shared = countShared(
      totals,
      filed.map(({ total }) => total),
    );
    return shared > 0 && shared >= Math.min(2, totals.length) ? totals : undefined;
  }

  #freeOnDayOf([game]: readonly FileGame[]): PooledScore[] {
    const [score] = scoresThatMatter(game?.players ?? []);
    const sameDay = score?.bowlerId && game?.day ? (this.#byDay.get(dayKey(score, game.day)) ?? []) : [];
    return sameDay.flatMap(({ pooled }) => (pooled.taken ? [] : pooled));
  }

  #take(score: PlayerScore, filed: FileGame): PooledScore | undefined {
    const { day } = filed;
    const sameTotal =
      day === undefined ? [] : (this.#byTotal.get(`${score.total} ${dayKey(score, day)}`) ?? []);
    const fitting = sameTotal.filter(
      ({ pooled }) => !pooled.taken && hasSamePins(pooled.game, filed) && mayBeSameGame(pooled.score, score),
    );
    const { pooled } = fitting.find((each) => each.pooled.score.balls === score.balls) ?? fitting[0] ?? {};
    if (pooled) pooled.taken = true;
    return pooled;
  }
}

// A candlepin string of 110 is not that day's ten-pin game of 110. A file seldom says that a game was no-tap, so a
// difference in the scoring alone does not tell two games apart.
function hasSamePins(one: BriefGame, other: BriefGame): boolean {
  return scoringOf(one).variant === scoringOf(other).variant;
}

/** An export may have a game on two lines, whose sources are the game's id with and without a suffix. */
function originalIdOf(source: string): string {
  return source.split(" ")[0] ?? "";
}

function dayKey({ bowlerId, name }: Pick<PlayerScore, "bowlerId" | "name">, day: string): string {
  return `${day} ${bowlerId ?? `called ${name}`}`;
}
