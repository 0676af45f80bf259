// The intended breaks of earlier releases. A release's records in test/fixtures are never edited, so the tests that
// compare today's package with them allow exactly the differences that are listed here.

/**
 * Each key is a heading under "Breaks" in CHANGELOG.md. `releases` are those whose records show the break. In those records:
 * - `types` are the differences that exports.test.ts finds in the package's types;
 * - `stack` are the resources that the stack has lost, as surface.json describes them;
 * - `cursors` are the recorded reads whose cursor is now refused;
 * - `reordered` are the recorded pages whose items have moved, and `kept` the lists of results that are no longer emptied;
 * - `revised` has, for a recorded response whose values have changed, a function that makes today's from it.
 * A break that no record shows has `testedBy` instead: the file of a test of today's behaviour, and words from its title.
 */
export const BREAKS = {
  "A league's roster and rules change from a week": {
    testedBy: ["test/api/league-season.test.ts", "leave the weeks before as they were"],
  },
  "A league's averages go by date": {
    testedBy: ["test/api/league-season.test.ts", "a match that is bowled late uses that day's averages"],
  },
  "A league's edits honour `If-Match`, and scores no longer change its `ETag`": {
    releases: ["0.2.0"],
    types: [
      ...["Particulars.week", "type Week"].flatMap((week) =>
        ["leagueVersion", "matches[].lineupsVersion", "rosters"].map(
          (field) => `pinfall/client: ${week}.${field} is now required`,
        ),
      ),
      "pinfall/client: type Match.lineupsVersion is now required",
    ],
  },
  "Each game of a match starts with the league's handicaps": {
    testedBy: ["test/domain/league/lineups.test.ts", "has the league's handicaps as they are now"],
  },
  "A party holds its lane between two games that it was sold": {
    testedBy: ["test/long/parties.test.ts", "neither a move nor a league's match takes the lane"],
  },
  "A next game takes no closed lane": {
    testedBy: ["test/long/parties.test.ts", "to a closed lane still gets its next game"],
  },
  "Moving a game, or taking it off its lanes, raises its version": {
    releases: ["0.1.0", "0.2.0"],
    revised: {
      "a game moves from its pair to the cleared lane": withMovedGame,
      "a game spreads": withMovedGame,
      "the lanes show all that": withMovedGames,
      "the token is replaced": withMovedGames,
      "and its lane shows it": withMovedGame,
      "a game that the floor had taken is shown": moved,
    },
  },
  "A ball that a feed cannot score holds the later ones": {
    testedBy: ["test/clients/feed.test.ts", "a ball that the rules refuse is held"],
  },
  "Replacing an alley's or a league's token ends the tokens that were made with it": {
    testedBy: ["test/long/ended-access.test.ts", "count as made with the alley's token"],
  },
  "A league's match closes a day after its last ball, finished or not": {
    testedBy: ["test/long/ended-access.test.ts", "a match that lacks its last ball closes"],
  },
  "An account that signs in by JWT has no token": {
    testedBy: ["test/functions/sign-in.test.ts", "gets no token, and one that it had"],
  },
  "The default throttles are much lower, and the table has a maximum throughput": {
    testedBy: ["test/long/stack.test.ts", "gives every route the limits of 0.2.0"],
  },
  "A game, a lane or a board has at most 20 watchers": {
    testedBy: ["test/long/watchers.test.ts", "lets a watcher watch again, refuses another with no write,"],
  },
  "Only its own user can open a data folder": {
    testedBy: ["test/long/operator.test.ts", "closed to whoever knows only its ports"],
  },
  "A game that was ended early may have no winner, and those who were cut off play on": {
    releases: ["0.2.0"],
    revised: {
      "a game that was ended, with a next one": withoutWinners,
      "an end": withoutWinners,
      "a new limit": withoutWinners,
      "the first game's token ends the second": withoutWinners,
      "and its scorer starts the third": ({ players, ...game }) => ({
        ...game,
        players: [
          { number: 1, name: "Zoë 山田", seat: 1, handicap: 36 },
          ...players.map((player) => ({ ...player, number: player.number + 1 })),
        ],
      }),
    },
  },
  "A handicap counts in a series only for games that were bowled": {
    releases: ["0.2.0"],
    revised: {
      "the series": ({ games, players: [zoe, ...others] }) => ({
        games,
        players: [
          { ...zoe, scores: [zoe.scores[0], { game: 2, total: 0 }], totalWithHandicap: 126 },
          ...others,
        ],
      }),
    },
  },
  "A scoring system of your own must describe its game": {
    releases: ["0.1.0", "0.2.0"],
    types: [
      "pinfall/domain: Rack.scoring is now required",
      ..."ballsPerRack counted framesPerTurn fullRack impossibleTotals league mark perfectGame pins title variant words"
        .split(" ")
        .map((field) => `pinfall/domain: Scoring.${field} is now required`),
    ],
  },
  "`Outbox.takeBack()` is gone": {
    releases: ["0.1.0", "0.2.0"],
    types: ["pinfall/client: Outbox.takeBack is gone"],
  },
  "`Outbox.resolve()` and `Conflict.stillFit` are gone": {
    releases: ["0.1.0", "0.2.0"],
    types: ["pinfall/client: Outbox.resolve is gone", "pinfall/client: Conflict.stillFit is gone"],
  },
  "A change to a lane honours its key and `If-Match`": {
    testedBy: ["test/api/floor.test.ts", "of a lane is refused for a used key"],
  },
  "Nobody else removes an account's result": {
    releases: ["0.2.0"],
    kept: ["and withdraws the claim's result"],
  },
  "A deleted account's games lose their tokens and metadata": {
    testedBy: ["test/long/claims.test.ts", "ends the tokens and removes the notes"],
  },
  "An unknown query parameter is refused": {
    testedBy: ["test/api/conventions.test.ts", "refuses a query parameter that it does not know"],
  },
  "Accounts, alleys and regulars honour `If-Match`": {
    testedBy: ["test/api/conventions.test.ts", "is refused for a version that is gone"],
  },
  "An import into an account or an alley prints no tokens": {
    testedBy: ["test/long/terminal/import.test.ts", "previewed, corrected, listed and undone"],
  },
  "Rows without dates that an earlier version imported are not recognised": {
    testedBy: ["test/long/imports.test.ts", "are all new in each week's file"],
  },
  "A league's files have lower limits": {
    testedBy: ["test/clients/workbook.test.ts", "a league's text file may take 1 MB"],
  },
  "A series that its games do not add up to stops an import": {
    testedBy: ["test/long/terminal/import.test.ts", "a series that does not add up"],
  },
  "Games with the same time are listed by series": {
    releases: ["0.2.0"],
    reordered: ["results of one moment"],
  },
  "A list refuses a cursor that 0.1.0 gave out": {
    releases: ["0.1.0"],
    cursors: ["its games from a cursor", "its bowlers from a cursor", "their results from a cursor"],
  },
  "The client needs a server of 0.2.0 or later": {
    testedBy: ["test/clients/outbox.test.ts", "saved from a server of 0.1.0"],
  },
  "`/app.js` and `/app.css` are gone": {
    releases: ["0.1.0", "0.2.0"],
    stack: [
      "PinfallApiGETappjs275CA715 Route [PinfallApiE628BEF8,GET /app.js]",
      "PinfallApiGETappcss684A1E7C Route [PinfallApiE628BEF8,GET /app.css]",
    ],
  },
};

function moved(game) {
  return { ...game, version: game.version + 1 };
}

function withMovedGame(lane) {
  return { ...lane, game: moved(lane.game) };
}

/** The recorded changes of 0.1.0 move the games that end up on lanes 1, 2 and 6. */
function withMovedGames({ lanes, ...alley }) {
  return {
    ...alley,
    lanes: lanes.map((lane) => ([1, 2, 6].includes(lane.number) ? withMovedGame(lane) : lane)),
  };
}

function withoutWinners(game) {
  return { ...game, winners: [] };
}

/** Returns a release's recorded request with the response that it is meant to get today. */
export function asIntended(release, recorded) {
  const revise = intended(release, "revised").find((each) => each[recorded.what])?.[recorded.what];
  return revise ? { ...recorded, body: revise(recorded.body) } : recorded;
}

/** Returns the intended breaks of one kind, such as "types", in a release's records, sorted. */
export function intended(release, kind) {
  return Object.values(BREAKS)
    .flatMap((entry) => (entry.releases?.includes(release) ? (entry[kind] ?? []) : []))
    .sort();
}
