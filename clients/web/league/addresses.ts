// The addresses that only a league's own screens link to. shared/addresses.ts has the rest.

export const LEAGUE_ADDRESSES = {
  part: (id: string, part: number) => `#/leagues/${id}/parts/${part}`,
  /** Without a number, `sheet` shows the latest week that has scores, `schedule` every team, and `member` every member. */
  sheet: (id: string, week?: number) => numbered(`#/leagues/${id}/sheet`, week),
  /** The sheet, which opens the print dialog once its figures have loaded. */
  print: (id: string, week: number) => `#/leagues/${id}/print/${week}`,
  schedule: (id: string, team?: number) => numbered(`#/leagues/${id}/schedule`, team),
  member: (id: string, member?: number) => numbered(`#/leagues/${id}/members`, member),
  highs: (id: string) => `#/leagues/${id}/highs`,
  enterScores: (id: string, week: number) => `#/secretary/${id}/scores/${week}`,
} as const;

function numbered(address: string, number?: number): string {
  return number ? `${address}/${number}` : address;
}
