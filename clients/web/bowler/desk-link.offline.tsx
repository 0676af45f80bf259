// The first screen's way to the front desk. It is in a menu, out of a bowler's way, unless this device has a desk open.

import { Monitor } from "lucide-preact";
import { ADDRESSES } from "../shared/addresses.ts";
import { LinkButton } from "../shared/controls/button.tsx";
import { Menu } from "../shared/controls/menu.tsx";
import { useStore } from "../shared/device.ts";

export function DeskLink() {
  return useStore().alley.get() ? (
    <LinkButton icon={Monitor} address={ADDRESSES.desk}>
      Front desk
    </LinkButton>
  ) : (
    <Menu actions={[{ text: "Front desk", icon: Monitor, address: ADDRESSES.desk }]} />
  );
}
