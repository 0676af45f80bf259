// The schemas of a series' responses, and examples.

import * as v from "valibot";
import { seriesOf } from "../../domain/bowling/series.ts";
import { EXAMPLES as GAME_EXAMPLES } from "../games/answers.ts";
import { about, INTEGER, type Infer, STORED, shape } from "../http/shapes.ts";

export const SeriesGame = shape("One game of a series.", {
  id: v.string(),
  number: INTEGER,
  status: STORED.status,
});

export const SeriesScore = shape("One player's score in one game.", {
  game: about("The game's number.", INTEGER),
  total: INTEGER,
  handicap: v.optional(INTEGER),
});

export const SeriesPlayer = shape("One person's scores over a series.", {
  name: about("As in the latest game that they played.", v.string()),
  seat: about("The same for one person in every game.", INTEGER),
  scores: v.array(SeriesScore),
  total: INTEGER,
  totalWithHandicap: INTEGER,
});

export const Series = shape("The games of a series, without any that were deleted.", {
  games: v.array(SeriesGame),
  players: v.array(SeriesPlayer),
});

export type Series = Infer<typeof Series>;

export const EXAMPLES = { NextGame: {}, Series: seriesOf([GAME_EXAMPLES.Game]) };
