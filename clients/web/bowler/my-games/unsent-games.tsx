// The account's games that are on this device and that the server does not have in full yet.

import { CloudOff } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { sumOf } from "../../../../domain/sum.ts";
import type { Game, OutboxState } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { useCache } from "../../shared/cache.tsx";
import { LinkButton } from "../../shared/controls/button.tsx";
import { type Device, useDevice, useStore } from "../../shared/device.ts";
import { namesIn, playedDay } from "../../shared/words.ts";
import { type AccountId, accountKey, refreshStatisticsLater } from "../account/account.ts";
import { isStored } from "../scorer/scorer.ts";

const USUAL_LAG_MS = 1000;

/** The series with something to send that the account started, or in which it has a player. */
export function unsentSeries({ store, outboxes }: Device, { bowlerId }: AccountId): OutboxState[] {
  return store.games().flatMap(({ id, account, me }) => {
    const state = outboxes.holding(id)?.state;
    return state?.waiting && (account ? account === bowlerId : me) ? state : [];
  });
}

/** Such as "3 games". An outbox counts what waits for a whole series, so its stored games count as one at most. */
export function unsentInWords(series: readonly OutboxState[]): string {
  const counts = series.map(({ games, waitingBalls }) => {
    const unstored = games.filter((game) => !isStored(game));
    const waitsInStored = unstored.length === 0 || waitingBalls > unstored.flatMap(ballsIn).length;
    return unstored.length + Number(waitsInStored);
  });
  return counted(sumOf(counts), "game");
}

function ballsIn({ players }: Game): unknown[] {
  return players.flatMap(({ frames }) => frames.flatMap(({ balls }) => balls));
}

/** Returns the account's unsent series, and reads My games again whenever one of them has been sent. */
export function useUnsentSeries(account: AccountId): OutboxState[] {
  useStore();
  const cache = useCache();
  const series = unsentSeries(useDevice(), account);
  const countBefore = useRef(series.length);
  useEffect(() => {
    if (series.length < countBefore.current) {
      cache.refresh(accountKey(account));
      refreshStatisticsLater(cache, account, USUAL_LAG_MS);
      refreshStatisticsLater(cache, account);
    }
    countBefore.current = series.length;
  }, [series.length]);
  return series;
}

export function UnsentGames({ series }: { series: readonly OutboxState[] }) {
  if (series.length === 0) return null;
  const rows = series.map(({ id, game, conflict, series: { players } }) => {
    const [only] = players.length === 1 ? players : [];
    return (
      <li key={id}>
        <LinkButton kind="row" icon={CloudOff} address={ADDRESSES.score(id)}>
          <span>
            <bdi>{only?.scores.map(({ total }) => total).join(", ") || namesIn(game)}</bdi>{" "}
            <small class="quiet unsent-day">{`${playedDay(game)} · ${conflict ? "Tap to sort it out" : "Saved on this device"}`}</small>
          </span>
        </LinkButton>
      </li>
    );
  });
  return (
    <section class="stack my-unsent">
      <h2 class="heading">{`Not sent yet: ${unsentInWords(series)}`}</h2>
      <ul class="list">{rows}</ul>
    </section>
  );
}
