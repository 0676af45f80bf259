// Tells which of this device's series an account gets from a league, so that My games does not offer to add them.

import type { Outbox } from "../../../client/index.ts";
import { allItems } from "../../../client/pages.ts";
import { useDevice } from "../../shared/device.ts";
import { useLoaded } from "../../shared/on-demand.tsx";
import type { AccountId } from "../account/account.ts";

/**
 * Returns `all` without the matches of the leagues in which the account is a member. Any league's match is left out
 * until the server has said which leagues those are.
 */
export function useOutsideMyLeagues<Series extends { readonly outbox: Outbox }>(
  all: readonly Series[],
  { bowlerId }: AccountId,
): Series[] {
  const { client } = useDevice();
  const hasMatch = all.some(leagueOf);
  const { value: mine } = useLoaded(
    async () => (hasMatch ? allItems((cursor) => client.me.listLeagues({ cursor })) : undefined),
    [bowlerId, hasMatch],
  );
  return all.filter((series) => !leagueOf(series) || mine?.every(({ id }) => id !== leagueOf(series)));
}

/** A game that was bowled after the match's last is no part of the league, so a series with one is still offered. */
function leagueOf({ outbox: { state } }: { readonly outbox: Outbox }): string | undefined {
  return state.games.every(({ league }) => league) ? state.game.league?.id : undefined;
}
