// Shorthands for an alley's bookings and its waiting list over HTTP.

import { expect } from "vitest";

export const HOUR_MS = 3_600_000;

/** Returns a function that gives the moment so many hours after this call. */
export function hoursFromNow() {
  const now = Date.now();
  return (hours) => new Date(now + hours * HOUR_MS).toISOString();
}

export async function added(alley, path, body, options) {
  const answer = await alley.at("POST", path, body, options);
  expect(answer.status, answer.body.detail).toBe(201);
  return answer.body;
}

export async function namesAt(alley, path) {
  return (await alley.at("GET", path)).body.items.map(({ name }) => name).join("");
}

export async function waitingOnBoard(alley) {
  return (await alley.at("GET", `/v1/boards/${alley.boardId}`)).body.waiting;
}
