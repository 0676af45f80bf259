// The way in to the secretary's screens: a new league, or one that there is.

import { ADDRESSES, type Address } from "../../shared/addresses.ts";
import { Notice } from "../../shared/controls/screen.tsx";
import { useStore } from "../../shared/device.ts";
import { OfficeScreen } from "./office-screen.tsx";
import { SetUpScreen } from "./set-up-screen.tsx";

export function SecretaryScreen({ address }: { address: Address }) {
  const alley = useStore().alley.get();
  if (address.id === "") return <SetUpScreen />;
  if (address.id !== "desk") return <OfficeScreen address={address} />;
  if (alley) return <SetUpScreen alley={alley} />;
  return (
    <Notice title="The desk is closed">
      Open <a href={ADDRESSES.desk}>the front desk</a> first.
    </Notice>
  );
}
