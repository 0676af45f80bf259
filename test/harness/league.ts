// A small league over HTTP: four teams of two, and two substitutes.

import { expect } from "vitest";

export const DOUBLES = {
  name: "Tuesday Doubles",
  rules: { teamSize: 2, games: 2, handicap: { basis: 200, percent: 100 } },
  teams: ["Splitters", "Turkeys", "Gutters", "Spares"].map((name) => ({ name })),
  members: ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"].map((name, index) => ({
    name,
    team: index < 8 ? Math.floor(index / 2) + 1 : undefined,
    enteringAverage: 190 - 10 * index,
  })),
};

const SEASON = { firstDate: "2026-09-08", weeks: 3 };

/**
 * Builds a member's line of scores. For each game, a number is a total, "b" is a blind, "v" is a vacancy, and
 * "" is not entered yet.
 */
export const line = (member, ...games) => ({
  member,
  games: games.map(
    (game) =>
      ({ b: { blind: true }, v: { vacant: true }, "": {} })[game] ?? (game >= 0 ? { total: game } : game),
  ),
});

/** Builds a team's scores, in which both of its own members bowl `games`. */
export const both = (team, ...games) => ({ lines: [line(2 * team - 1, ...games), line(2 * team, ...games)] });

export async function openLeague(api, { alley, plan = {}, ...changes } = {}) {
  const asked = { ...DOUBLES, ...changes };
  const made = await (alley ? alley.at("POST", "/leagues", asked) : api.create(asked, {}, "/v1/leagues"));
  expect(made.status, made.body.detail).toBe(201);
  const { id, token } = made.body;
  const at = (method, path, body, options) =>
    api.send(method, `/v1/leagues/${id}${path}`, { body, token, ...options });
  const read = async (path = "") => (await api.send("GET", `/v1/leagues/${id}${path}`)).body;
  expect((await at("PUT", "/schedule", { ...SEASON, ...plan })).status).toBe(200);
  return {
    ...made.body,
    at,
    read,
    enter: (week, team, scores, options) => at("PUT", `/weeks/${week}/teams/${team}`, scores, options),
    start: (body = {}, options = {}, match = "1/matches/1") =>
      at("POST", `/weeks/${match}/start`, body, options),
    lineUp: (lineups, options) => at("PUT", "/weeks/1/matches/1/lineups", { lineups }, options),
    side: async (week, team) => sideIn(await read(`/weeks/${week}`), team),
  };
}

export const sideIn = (week, team) =>
  week.matches.flatMap(({ teams }) => teams).find((side) => side.team === team);

export const totalsIn = ({ lines }) => lines.map(({ games }) => games.map(({ total }) => total));

/**
 * Bowls a whole game for each player in `pins`, which maps a player's number to the pins that they score in
 * every frame.
 */
export async function bowlWholeGame(api, game, pins, options) {
  const bowls = Object.entries(pins).flatMap(([player, count]) =>
    Array.from({ length: 20 }, (_, ball) => ({ player: Number(player), pins: ball % 2 ? 0 : count })),
  );
  const { status, body } = await api.change(game, "POST", "/bowls/batch", { bowls }, options);
  expect(status, body.detail).toBe(200);
  return body;
}
