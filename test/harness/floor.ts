// Shorthands for reading and changing an alley's floor over HTTP.

export const PERFECT = "X".repeat(12);

/** Returns the first player's name on each lane, joined into one string, with a dash for an empty lane. */
export async function shownAt(alley) {
  return (await alley.at("GET", "")).body.lanes.map(({ game }) => game?.players[0].name ?? "-").join("");
}

/** Returns the ids in the alley's list of games, newest first. */
export async function listedAt(alley) {
  return (await alley.at("GET", "/games")).body.items.map(({ id }) => id);
}

export function move(alley, game, lanes, options) {
  return alley.at("PUT", `/games/${game.id}/lanes`, { lanes }, options);
}

export async function totalsOf(alley, bowler) {
  return (await alley.at("GET", `/v1/bowlers/${bowler.id}/games`)).body.items.map(({ total }) => total);
}

/** Makes a token for the lane, and returns a function that reports a ball as its pinsetter. */
export async function pinsetterOn(alley, number) {
  const { token } = (await alley.at("POST", `/lanes/${number}/token`)).body;
  return (body, key) =>
    alley.at("POST", `/v1/lanes/${alley.lanes[number - 1].laneId}/bowls`, body, { token, key });
}
