// Reads a party's latest game for a dialog, when the board's summary is not enough.

import type { ComponentChildren } from "preact";
import type { Series } from "../../../domain/index.ts";
import type { AlleyGame } from "../../client/index.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { alleyKey } from "../shared/queries.ts";
import { useDesk } from "./desk.ts";
import { readLatest } from "./party-edits.ts";

export interface Latest extends AlleyGame {
  readonly series: Series;
}

interface LatestGameProps {
  /** Any game of the series. */
  readonly gameId: string;
  readonly children: (latest: Latest, reread: () => Promise<void>) => ComponentChildren;
}

export function LatestGame({ gameId, children }: LatestGameProps) {
  const desk = useDesk();
  const read = useQuery({
    key: [...alleyKey(desk.ticket.id), "party", gameId],
    read: async (): Promise<Latest> => {
      const [latest, series] = await Promise.all([readLatest(desk, gameId), desk.client.getSeries(gameId)]);
      return { ...latest, series };
    },
  });
  return read.answer ? children(read.answer, read.refresh) : <Pending on={read} />;
}
