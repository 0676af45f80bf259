// Lays a board's lanes out on a wall, where nobody can scroll: what does not fit takes turns.

const MOST_LANES = 48;
const TILE_WIDTH_TO_HEIGHT = 1.37;
const SMALLEST_WALL = 600;
const PLACES_BY_ROWS = [6, 6, 5, 4, 4];
const FEWEST_PLACES = 3;

export interface Display {
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  readonly lanesPerPage: number;
  readonly columns: number;
  readonly rows: number;
  /** How many players a lane has room for. */
  readonly places: number;
}

/** Nothing for a display that is held in the hand, and scrolled. */
export function layoutOf(lanes: number, { width, height }: Display): Layout | undefined {
  if (Math.min(width, height) < SMALLEST_WALL) return undefined;
  const lanesPerPage = inWholePairs(lanes / Math.ceil(lanes / MOST_LANES));
  const idealRows = Math.max(1, Math.round(Math.sqrt((lanesPerPage * TILE_WIDTH_TO_HEIGHT * height) / width)));
  const columns = inWholePairs(lanesPerPage / idealRows);
  const rows = Math.ceil(lanesPerPage / columns);
  return { lanesPerPage, columns, rows, places: PLACES_BY_ROWS[rows - 1] ?? FEWEST_PLACES };
}

/** Splits `items` into pages of `size`. The last may be shorter. */
export function pagesOf<Item>(items: readonly Item[], size: number): Item[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, page) => items.slice(page * size, (page + 1) * size));
}

// The two lanes of a pair stay side by side.
function inWholePairs(lanes: number): number {
  return 2 * Math.ceil(lanes / 2);
}
