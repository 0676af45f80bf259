// An account's record against each friend that it has finished a game with.

import { Users } from "lucide-preact";
import { EarlierGames } from "../../shared/cache.tsx";
import { type AccountId, myStatisticsKey } from "../account/account.ts";
import { ReadingState, useListReading } from "./reading.tsx";

const HOW_FRIENDS_COME =
  "A friend shows here once they have joined a game with its code, picked their name and finished it with you.";

export function Friends({ account }: { account: AccountId }) {
  const reading = useListReading(
    account,
    [...myStatisticsKey(account), "friends"],
    ({ me }, cursor) => me.listOpponents({ cursor }),
    "friends",
  );
  // Two friends may have one name, so the rows are keyed by their place.
  const rows = reading.answer?.map(({ name, games, won, lost, tied }, place) => (
    <tr key={place}>
      <th scope="row">
        <bdi>{name}</bdi>
        <svg class="bar" aria-hidden="true">
          <rect class="whole" width="100%" height="100%" rx="3" />
          <rect width={`${(100 * (won + tied / 2)) / games}%`} height="100%" rx="3" />
        </svg>
      </th>
      <td class="chief">{won}</td>
      <td>{lost}</td>
      <td>{tied}</td>
    </tr>
  ));
  return (
    <>
      <ReadingState account={account} of={reading} />
      {rows?.length === 0 && (
        <div class="notice">
          <Users />
          <h2>No friends here yet</h2>
          <p>{HOW_FRIENDS_COME}</p>
        </div>
      )}
      {rows && rows.length > 0 && (
        <section class="card friends">
          <h2>Your record</h2>
          <table class="my-table">
            <thead>
              <tr>
                <th scope="col">Against</th>
                <th scope="col">Won</th>
                <th scope="col">Lost</th>
                <th scope="col">Tied</th>
              </tr>
            </thead>
            <tbody>{rows}</tbody>
          </table>
          <p class="quiet small-print">By score without handicap. {HOW_FRIENDS_COME}</p>
        </section>
      )}
      <EarlierGames paged={reading.paged} text="Show more friends" />
    </>
  );
}
