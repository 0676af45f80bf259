// The Leagues tab: the leagues that were opened on this device, and those that it runs.

import { ClipboardList, Plus, Trash2, Trophy } from "lucide-preact";
import { ADDRESSES } from "../shared/addresses.ts";
import { AwaitedBackup, awaitsBackup } from "../shared/awaited-backup.tsx";
import { LinkButton } from "../shared/controls/button.tsx";
import { ActionList, Menu } from "../shared/controls/menu.tsx";
import { useStore } from "../shared/device.ts";
import { forgetLeague, openedLeagues } from "../shared/opened-leagues.ts";
import { Screen } from "../shared/screen.tsx";

export function LeaguesScreen() {
  const store = useStore();
  const run = store.leagues();
  const opened = openedLeagues(store);
  return (
    <Screen title="Leagues">
      <div class="welcome">
        <h1>Leagues</h1>
      </div>
      <AwaitedBackup>So does any league that you run.</AwaitedBackup>
      {opened.length + run.length === 0 && !awaitsBackup(store) && (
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
      <ActionList actions={[{ text: "Run a league", icon: Plus, address: ADDRESSES.secretary }]} />
    </Screen>
  );
}
