// Reads a league for its screens. A reading goes through a season's scores and is billed, so the screens share them.

import type { League, MemberRecord, PinfallClient, Standings, Week, Weeks } from "../../../client/index.ts";

const FRESH_MS = 120_000;

export class LeagueReader {
  readonly #leagues: PinfallClient["leagues"];
  readonly #id: string;
  readonly #answers = new Map<string, unknown>();
  #since = 0;
  /** As last read. It heads a screen whose own answers have not come. */
  known?: League;

  constructor({ leagues }: PinfallClient, id: string) {
    this.#leagues = leagues;
    this.#id = id;
  }

  async league(): Promise<League> {
    this.known = await this.#shared("league", () => this.#leagues.get(this.#id));
    return this.known;
  }

  standings(weeks: Weeks = {}): Promise<Standings> {
    return this.#shared(`standings ${weeks.from} ${weeks.to}`, () =>
      this.#leagues.getStandings(this.#id, weeks),
    );
  }

  week(number: number): Promise<Week> {
    return this.#shared(`week ${number}`, () => this.#leagues.getWeek(this.#id, number));
  }

  member(number: number): Promise<MemberRecord> {
    return this.#shared(`member ${number}`, () => this.#leagues.getMember(this.#id, number));
  }

  /** All answers go together, so that new scores are not shown with an old roster. */
  forget(): void {
    this.#answers.clear();
    this.#since = Date.now();
  }

  async #shared<Answer>(question: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (Date.now() - this.#since > FRESH_MS) this.forget();
    const answer = (this.#answers.get(question) as Answer | undefined) ?? (await ask());
    this.#answers.set(question, answer);
    return answer;
  }
}
