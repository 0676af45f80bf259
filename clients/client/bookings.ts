// `client.bookings` and `client.waiting`: the API's calls for an alley's bookings and its waiting list.

import type { AlleyTicket } from "./alleys.ts";
import { type ChangeOptions, call, change, create, type VersionOptions } from "./calls.ts";
import type { ClientOptions } from "./transport.ts";
import type * as api from "./types.ts";

export class BookingsClient {
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    this.#client = options;
  }

  /** Fails with `lane-busy` if another booking has one of the lanes at that time. */
  create({ id, token }: AlleyTicket, booking: api.NewBooking, options?: ChangeOptions): Promise<api.Booking> {
    const client = { ...this.#client, creatorToken: token };
    return create(client, "POST /v1/alleys/{id}/bookings", { params: { id }, body: booking }, options);
  }

  /** Lists the bookings that overlap the period, earliest first. */
  list({ id, token }: AlleyTicket, query: api.BookingsQuery = {}): Promise<api.Page<api.Booking>> {
    return call(this.#client, "GET /v1/alleys/{id}/bookings", { params: { id }, query }, { token });
  }

  get({ id, token }: AlleyTicket, bookingId: string): Promise<api.Booking> {
    return call(
      this.#client,
      "GET /v1/alleys/{id}/bookings/{bookingId}",
      { params: { id, bookingId } },
      { token },
    );
  }

  update(
    { id, token }: AlleyTicket,
    bookingId: string,
    changes: api.BookingChanges,
    { version, ...options }: VersionOptions = {},
  ): Promise<api.Booking> {
    const parts = { params: { id, bookingId }, body: changes };
    return change(
      this.#client,
      { token, version },
      "PATCH /v1/alleys/{id}/bookings/{bookingId}",
      parts,
      options,
    );
  }

  remove(
    { id, token }: AlleyTicket,
    bookingId: string,
    { version, ...options }: VersionOptions = {},
  ): Promise<void> {
    const parts = { params: { id, bookingId } };
    return change(
      this.#client,
      { token, version },
      "DELETE /v1/alleys/{id}/bookings/{bookingId}",
      parts,
      options,
    );
  }
}

export class WaitingClient {
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    this.#client = options;
  }

  /** To give a party that was removed its place back, send its old entry's `since`. */
  add(
    { id, token }: AlleyTicket,
    party: api.NewWaitingEntry,
    options?: ChangeOptions,
  ): Promise<api.WaitingEntry> {
    const client = { ...this.#client, creatorToken: token };
    return create(client, "POST /v1/alleys/{id}/waiting", { params: { id }, body: party }, options);
  }

  /** Lists the oldest first. The default page has room for all that can wait. */
  list({ id, token }: AlleyTicket, page: api.PageQuery = {}): Promise<api.Page<api.WaitingEntry>> {
    return call(this.#client, "GET /v1/alleys/{id}/waiting", { params: { id }, query: page }, { token });
  }

  remove({ id, token }: AlleyTicket, entryId: string, options?: ChangeOptions): Promise<void> {
    const parts = { params: { id, entryId } };
    return change(this.#client, { token }, "DELETE /v1/alleys/{id}/waiting/{entryId}", parts, options);
  }
}
