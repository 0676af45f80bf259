// What every part of the secretary's screens works with.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { AlleyTicket, League, LeagueTicket, PinfallClient } from "../../../client/index.ts";

export interface Office {
  readonly client: PinfallClient;
  readonly league: League;
  readonly ticket: LeagueTicket;
  /** The desk that is open on this device, if the league bowls there. */
  readonly alley?: AlleyTicket;
  readonly onLeague: (league: League) => void;
  /** Reads the league as it is now, shows it, and gives it. */
  readonly reread: () => Promise<League>;
  /** Looks for the device's token again. */
  readonly reopen: () => Promise<void>;
}

export const OfficeContext = createContext<Office | undefined>(undefined);

export function useOffice(): Office {
  const office = useContext(OfficeContext);
  if (!office) throw new Error("A part of the secretary's screens was drawn outside OfficeContext.");
  return office;
}

/** Only what the user changed is sent, so that a form left open undoes nobody else's change. */
export function changesBetween<Values extends object>(before: Values, after: Values): Partial<Values> {
  const isChanged = ([field, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(Reflect.get(before, field));
  return Object.fromEntries(Object.entries(after).filter(isChanged)) as Partial<Values>;
}
