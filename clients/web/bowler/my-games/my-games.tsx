// My games: an account's evenings, statistics, friends and games, one tab at a time.

import { CalendarDays, ChartColumn, List, Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../../shared/controls/button.tsx";
import type { AccountId } from "../account/account.ts";
import { Evenings } from "./evenings.tsx";
import { Friends } from "./friends.tsx";
import { GameDialog, type PickedGame } from "./game-dialog.tsx";
import { AllGames, CurrentGames } from "./game-list.tsx";
import { MyStatistics } from "./my-statistics.tsx";
import { useRefreshOnReturn } from "./reading.tsx";
import type { Tag } from "./tags.tsx";
import { UnsentGames, useUnsentSeries } from "./unsent-games.tsx";

const TABS = { Evenings: CalendarDays, Statistics: ChartColumn, Friends: Users, "All games": List };

export function MyGames({ account }: { account: AccountId }) {
  const [tab, setTab] = useState("Evenings");
  // The evenings and the statistics share one filter.
  const [tag, setTag] = useState<Tag>();
  // The dialog belongs to the screen, because a change that is made in it may move or remove the game's row.
  const [picked, setPicked] = useState<PickedGame>();
  useRefreshOnReturn(account);
  const unsent = useUnsentSeries(account);
  return (
    <>
      <div class="tabs icon-tabs my-tabs">
        {Object.entries(TABS).map(([each, icon]) => (
          <Button key={each} icon={icon} pressed={each === tab} onPress={() => setTab(each)}>
            {each}
          </Button>
        ))}
      </div>
      <UnsentGames series={unsent} />
      {tab === "Evenings" && (
        <>
          <CurrentGames account={account} onPick={setPicked} />
          <Evenings
            account={account}
            tag={tag}
            hasUnsent={unsent.length > 0}
            onFilter={setTag}
            onPick={setPicked}
          />
        </>
      )}
      {tab === "Statistics" && <MyStatistics account={account} tag={tag} onFilter={setTag} />}
      {tab === "Friends" && <Friends account={account} />}
      {tab === "All games" && (
        <AllGames
          account={account}
          hasUnsent={unsent.length > 0}
          onPick={setPicked}
          onShowEvenings={() => setTab("Evenings")}
        />
      )}
      {picked && (
        <GameDialog
          key={picked.id}
          account={account}
          picked={picked}
          onClose={() => setPicked((current) => (current === picked ? undefined : current))}
        />
      )}
    </>
  );
}
