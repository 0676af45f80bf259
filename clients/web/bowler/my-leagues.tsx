// The leagues in which the device's account is a member, each with the member's average.

import { ChartLine, Trophy, UserMinus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { MyLeague } from "../../client/index.ts";
import { allItems } from "../../client/pages.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { LinkButton } from "../shared/controls/button.tsx";
import { confirmed, Menu } from "../shared/controls/menu.tsx";
import { useDevice } from "../shared/device.ts";
import { type AccountId, accountKey } from "./account/account.ts";
import { ReadingState, useReading, useRefreshAfterChange, useRefreshOnReturn } from "./my-games/reading.tsx";

interface MyLeaguesProps {
  readonly account: AccountId;
  /** Draws the rest of the screen, given the ids of these leagues once they are known. */
  readonly children: (ids?: readonly string[]) => ComponentChildren;
}

export function MyLeagues({ account, children }: MyLeaguesProps) {
  const reading = useReading(
    account,
    {
      key: [...accountKey(account), "leagues"],
      read: ({ me }) => allItems((cursor) => me.listLeagues({ cursor })),
    },
    "leagues",
  );
  useRefreshOnReturn(account);
  const leagues = reading.answer;
  return (
    <>
      <ReadingState account={account} of={reading} />
      {leagues && leagues.length > 0 && (
        <ul class="list my-leagues">
          {leagues.map((league) => (
            <LeagueRow key={league.id} account={account} league={league} />
          ))}
        </ul>
      )}
      {children(leagues?.map(({ id }) => id))}
    </>
  );
}

function LeagueRow({ account, league }: { account: AccountId; league: MyLeague }) {
  const { client } = useDevice();
  const refresh = useRefreshAfterChange(account);
  const { id, name, member, memberName, average, unrated } = league;
  const giveUp = confirmed({
    text: "Give up my place",
    icon: UserMinus,
    warning: `The games that ${name} gave your account leave your statistics. The league keeps ${memberName} and every score. A new code from the secretary brings the games back.`,
    onConfirm: ({ keyed }) => client.me.leaveLeague(id, keyed(id)).then(refresh),
  });
  return (
    <li>
      <LinkButton kind="row" icon={Trophy} address={ADDRESSES.league(id)}>
        <span>
          <bdi>{name}</bdi>{" "}
          <small class="quiet">
            <bdi>{memberName}</bdi> · {unrated ? "no average yet" : `average ${average}`}
          </small>
        </span>
      </LinkButton>
      <Menu
        of={name}
        actions={[
          { text: "My season", icon: ChartLine, address: `${ADDRESSES.league(id)}/members/${member}` },
          giveUp,
        ]}
      />
    </li>
  );
}
