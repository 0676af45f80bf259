// Ways to share a game or another screen: a link as a QR code, as text and through the clipboard.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { linkTo } from "./addresses.ts";
import { Button } from "./controls/button.tsx";
import { useLoaded } from "./on-demand.tsx";

export interface Sharing {
  readonly name: string;
  readonly address: string;
  readonly note: string;
}

interface SharedLinksProps {
  readonly links: readonly Sharing[];
  /** One more tab, for a way to share that is not a link, such as a code. */
  readonly other?: { readonly name: string; readonly content: ComponentChildren };
}

/** Shows one link at a time, so that a camera cannot scan the wrong QR code. */
export function SharedLinks({ links, other }: SharedLinksProps) {
  const [chosen, choose] = useState(0);
  const link = links[chosen];
  const tabs = (other ? [...links, other] : links).map(({ name }, index) => (
    <Button key={name} pressed={index === chosen} onPress={() => choose(index)}>
      {name}
    </Button>
  ));
  return (
    <>
      {tabs.length > 1 && <div class="tabs">{tabs}</div>}
      {!link && other?.content}
      {link && (
        <div key={link.address} class="shared-link">
          <QrCode text={linkTo(link.address)} label={`QR code: ${link.name}`} />
          <p class="quiet">{link.note}</p>
          <Copyable label={`${link.name} link`} text={linkTo(link.address)} />
        </div>
      )}
    </>
  );
}

export function Copyable({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  return (
    <div class="copyable">
      <input ref={input} readOnly aria-label={label} value={text} />
      <Button onPress={() => copy(input.current).then(setOutcome)}>Copy</Button>
      <span role="status">{outcome}</span>
    </div>
  );
}

// A browser has no `navigator.clipboard` on plain HTTP, which an alley's own network may use.
async function copy(input: HTMLInputElement | null): Promise<string> {
  input?.select();
  try {
    await navigator.clipboard.writeText(input?.value ?? "");
    return "Copied.";
  } catch {
    return "It is selected. Copy it with your browser's menu.";
  }
}

export function QrCode({ text, label }: { text: string; label: string }) {
  // The encoder is loaded on demand, as it would add about 4 KB to the scorer's first load.
  const { value: uqr, failure } = useLoaded(() => import("uqr"));
  if (failure) return <p class="quiet">The QR code could not be loaded. With a network, reload the page.</p>;
  if (!uqr) return <svg class="qr" aria-hidden="true" viewBox="0 0 1 1" />;
  const { data, size } = uqr.encode(text, { ecc: "M", border: 4 });
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`}>
      <path d={modules.join("")} />
    </svg>
  );
}

export function watchingLink(address: string): Sharing {
  return { name: "Watching", address, note: "Anyone with this link sees the game live, and cannot change it." };
}
