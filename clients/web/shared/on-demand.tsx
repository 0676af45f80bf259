// Screens and parts whose code is not in the first load, and what shows while that code is missing.

import type { ComponentType, FunctionComponent } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type CodeFailure, keepTrying } from "./code.ts";
import { Button } from "./controls/button.tsx";
import { useDevice } from "./device.ts";
import { Notice } from "./screen.tsx";

/** Code that failed to load. It is being tried again all the while. */
export interface Missing {
  readonly reason: CodeFailure["reason"];
  readonly retry: () => void;
}

/** Loads code, such as `() => import("uqr")`, and keeps trying for as long as the component is shown. */
export function useCode<Code>(load: () => Promise<Code>): { readonly code?: Code; readonly missing?: Missing } {
  const [state, setState] = useState<{ code?: Code; missing?: Missing }>({});
  const [tries, setTries] = useState(0);
  const retry = () => {
    setState({});
    setTries((count) => count + 1);
  };
  const onFailure = ({ reason = "no-network" }: CodeFailure) => setState({ missing: { reason, retry } });
  useLayoutEffect(() => keepTrying(async () => setState({ code: await load() }), onFailure), [tries]);
  return state;
}

/** A whole screen, which shows "Loading…" until its code and styles have arrived. */
export function screenOnDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): FunctionComponent<Props> {
  return partOnDemand(load, LoadingScreen);
}

/**
 * A part of a screen. `StandIn` shows until the part's code has arrived. Pass `LoadingPart` for a part that the user
 * has asked for, such as a dialog's content, and nothing for one that the screen can do without.
 */
export function partOnDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  StandIn: FunctionComponent<NoInfer<Props> & { missing?: Missing }> = () => null,
): FunctionComponent<Props> {
  return (props) => {
    const { code: Part, missing } = useCode(load);
    return Part ? <Part {...props} /> : <StandIn {...props} missing={missing} />;
  };
}

export function LoadingPart({ missing }: { missing?: Missing }) {
  return (
    <>
      <p class="quiet" role="status">
        {missing ? whenItOpens(missing) : "Loading…"}
      </p>
      {missing && <WayOut missing={missing} />}
    </>
  );
}

function LoadingScreen({ missing }: { missing?: Missing }) {
  // Nothing has been typed on a screen that never opened, so it can reload unasked. A browser with no storage is
  // not reloaded, because it would lose any unsent balls.
  const reloads = useDevice().outlastsTab && missing?.reason === "new-deploy";
  useLayoutEffect(() => {
    if (reloads) location.reload();
  }, [reloads]);
  if (!missing || reloads) return <Notice title="Loading…" />;
  return (
    <Notice title="This screen could not be loaded" action={<WayOut missing={missing} />}>
      {whenItOpens(missing)}
    </Notice>
  );
}

function whenItOpens({ reason }: Missing): string {
  return `This will open when the ${reason === "no-network" ? "network is back" : "page is reloaded"}.`;
}

function WayOut({ missing }: { missing: Missing }) {
  if (missing.reason === "no-network") return <Button onPress={missing.retry}>Try again</Button>;
  return <Button onPress={() => location.reload()}>Reload</Button>;
}

/**
 * Calls `load` when the component mounts and whenever one of `inputs` changes, and returns its value or its
 * failure. The last value stays until the next is ready. For reads from the server, use `useQuery`, and for
 * code `useCode`.
 */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  inputs: readonly unknown[] = [],
): { readonly value?: Value; readonly failure?: Error } {
  const [loaded, setLoaded] = useState<{ value?: Value; failure?: Error }>({});
  useEffect(() => {
    let isLatest = true;
    load().then(
      (value) => isLatest && setLoaded({ value }),
      (failure: Error) => isLatest && setLoaded(({ value }) => ({ value, failure })),
    );
    return () => {
      isLatest = false;
    };
  }, inputs);
  return loaded;
}
