// The Leagues tab: the leagues that the account is a member of, those that were opened on this device, and those that it runs.

import { ClipboardList, Plus, Ticket, Trash2, Trophy } from "lucide-preact";
import { ADDRESSES } from "../shared/addresses.ts";
import { AwaitedBackup, awaitsBackup } from "../shared/awaited-backup.tsx";
import { LinkButton } from "../shared/controls/button.tsx";
import { ActionList, Menu } from "../shared/controls/menu.tsx";
import { useStore } from "../shared/device.ts";
import { partOnDemand } from "../shared/on-demand.tsx";
import { forgetLeague, openedLeagues } from "../shared/opened-leagues.ts";
import { Screen } from "../shared/screen.tsx";

const MyLeagues = partOnDemand(
  async () => (await import("./my-leagues.tsx")).MyLeagues,
  ({ children }) => children(),
);

export function LeaguesScreen() {
  const account = useStore().account.get();
  return (
    <Screen title="Leagues">
      <div class="welcome">
        <h1>Leagues</h1>
      </div>
      <AwaitedBackup>So does any league that you run.</AwaitedBackup>
      {account ? (
        <MyLeagues key={account.bowlerId} account={account}>
          {(ids) => <OtherLeagues mine={ids} />}
        </MyLeagues>
      ) : (
        <OtherLeagues mine={[]} />
      )}
      <ActionList
        actions={[
          { text: "Enter a member's code", icon: Ticket, address: ADDRESSES.memberCode },
          { text: "Run a league", icon: Plus, address: ADDRESSES.secretary },
        ]}
      />
    </Screen>
  );
}

/** `mine` has the ids of the account's own leagues, or is undefined until those are known. */
function OtherLeagues({ mine }: { mine?: readonly string[] }) {
  const store = useStore();
  const run = store.leagues();
  const opened = openedLeagues(store).filter(({ id }) => !mine?.includes(id));
  return (
    <>
      {mine && mine.length + opened.length + run.length === 0 && !awaitsBackup(store) && (
        <div class="notice">
          <Trophy />
          <h2>No leagues yet</h2>
          <p>Open the link or scan the QR code from your league's secretary. The league then stays here.</p>
        </div>
      )}
      {opened.length > 0 && (
        <ul class="list">
          {opened.map(({ id, name }) => (
            <li key={id}>
              <LinkButton kind="row" icon={Trophy} address={ADDRESSES.league(id)}>
                <bdi>{name}</bdi>
              </LinkButton>
              <Menu
                of={name}
                actions={[{ text: "Take off this list", icon: Trash2, onPress: () => forgetLeague(store, id) }]}
              />
            </li>
          ))}
        </ul>
      )}
      {run.length > 0 && (
        <>
          <h2 class="heading">Leagues that you run</h2>
          <ul class="list">
            {run.map(({ id, name }) => (
              <li key={id}>
                <LinkButton kind="row" icon={ClipboardList} address={ADDRESSES.runLeague(id)}>
                  <bdi>{name}</bdi>
                </LinkButton>
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}
