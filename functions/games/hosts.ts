// What games need from their hosts. A host is something that a game can belong to, such as an alley, an account
// or a league. One game can have several hosts, or none.
//
// A host marks its games with attributes of its own, passed to `games.create`. Every host is asked about every
// game, and must do nothing for one that lacks its attributes. The interface has two halves, so that the Lambda
// that takes each ball does not load what only creating a game and the stream need.

import type { GameState, Setup } from "../../domain/bowling/game.ts";
import type { Caller, Credential } from "../access/permissions.ts";
import type { Change } from "../keeper/changes.ts";
import type { KeeperServices } from "../keeper/keeper.ts";
import type { GameHeading, GameRecord, Tombstone } from "../keeper/record.ts";
import type { Services } from "../services.ts";
import type { Item } from "../table/dynamo.ts";
import type { Claim } from "./guests.ts";

/** Something that a caller did to a game, other than bowling in it. */
export interface GameAct {
  /** `corrected` is any change to its players, its balls or its date, whether or not the game was over. */
  readonly kind: "started" | "ended" | "corrected" | "deleted";
  readonly caller: Caller;
  /** The version that the act made. For a deletion, the version at which the game was created. */
  readonly version: number;
}

/** What every request that changes a game asks of a host. */
export interface HostRules {
  /**
   * Like `identify`, but asked before any host's `identify`, and, unless the game is cached, before the series' guests are
   * loaded. It is for a token that makes many changes.
   */
  readonly identifyFirst?: (
    services: Services,
    game: GameHeading,
    token: string,
  ) => Promise<Caller | undefined>;
  /**
   * Says who the caller is, if the host knows the token. `claims` are those of the series that have the right to score.
   */
  readonly identify?: (
    services: Services,
    game: GameHeading,
    token: string,
    claims: readonly Claim[],
  ) => Promise<Caller | undefined>;
  /** Returns when `credential` ended, in epoch seconds, if it is the host's and has ended. */
  readonly endOf?: (
    services: Services,
    game: GameRecord,
    credential: Credential,
  ) => Promise<number | undefined>;
  /** Throws if the host has closed the game to changes. An organiser is not checked. */
  readonly requireOpen?: (services: Services, game: GameRecord) => Promise<void>;
  /**
   * Attributes to write with the change that led to `state`, such as a flag that has the stream call
   * `afterChange`.
   */
  readonly attributesOnChange?: (state: GameState, game: GameRecord) => Item;
  /** Like `attributesOnChange`, for the write that deletes the game. A flag has the stream call `afterDeletion`. */
  readonly attributesOnDeletion?: (game: GameRecord) => Item;
  /**
   * The attributes that `attributesOnChange` reads once the game is over, and that the host writes without raising the
   * game's version. A cached game's last ball is written only if they are unchanged.
   */
  readonly unversionedAtTheEnd?: readonly string[];
  /** Called by the request once it has succeeded, and again by each retry. `game` is as the request found it. */
  readonly afterAct?: (services: Services, game: GameRecord | Tombstone, act: GameAct) => Promise<void>;
}

/** What a host does around a game's creation, and after its changes. Each step must be safe to repeat. */
export interface HostSteps {
  /** Adjusts the set-up of the game that follows `previous` in its series. */
  readonly setUpNext?: (services: Services, previous: GameRecord, setup: Setup) => Promise<Setup>;
  /**
   * Called last, once nothing else can refuse the next game. Returns its set-up with the lanes that it will take, or
   * throws if it cannot have the `lanes` that were asked for.
   */
  readonly placeNext?: (
    services: Services,
    previous: GameRecord,
    setup: Setup,
    lanes?: readonly number[],
  ) => Promise<Setup>;
  /** Called if `lanes` were asked for, and another request had already started the game after `previous`. */
  readonly moveSeries?: (
    services: HostServices,
    previous: GameRecord,
    lanes: readonly number[],
    change: Change,
  ) => Promise<void>;
  /** Returns the attributes that mark that next game as the host's. */
  readonly attributesOfNext?: (services: Services, previous: GameRecord, setup: Setup) => Item;
  /** Takes in a game that has just been written. To refuse it, the host deletes the game and returns false. */
  readonly accept?: (services: GameServices, game: GameRecord) => Promise<boolean>;
  /**
   * Gives an accepted game, now linked into its series, any change that the host made while it was being
   * written.
   */
  readonly catchUp?: (services: GameServices, game: GameRecord) => Promise<void>;
  /** Called by the stream for a settled game that has one of the stream's flags. */
  readonly afterChange?: (services: GameServices, game: GameRecord) => Promise<void>;
  readonly afterDeletion?: (services: GameServices, game: Tombstone) => Promise<void>;
  /**
   * Reverses `accept` for a next game that has been undone, in place of `afterDeletion`. `previous` is the id of the
   * game before it. No game takes its place until this has been called.
   */
  readonly afterUndoing?: (services: GameServices, game: Tombstone, previous: string) => Promise<void>;
  /** Called once the game's date has been mended, by the request and again by the stream. */
  readonly afterDateChange?: (services: GameServices, game: GameRecord) => Promise<void>;
}

/** The services that changing a game takes. */
export interface GameServices extends KeeperServices {
  readonly hostRules: readonly HostRules[];
}

/** The services that creating a hosted game, and following a game on the stream, take. */
export interface HostServices extends GameServices {
  readonly hostSteps: readonly HostSteps[];
}
