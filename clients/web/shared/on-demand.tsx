// Code that is fetched only when it is needed, so that the scorer need not wait for it.

import type { ComponentType, FunctionComponent } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useDevice } from "./device.ts";
import { Notice } from "./screen.tsx";

/** The URL of the built styles/on-demand.css. The build defines it. */
declare const ON_DEMAND_STYLES: string;

/** A whole screen, which shows "Loading…" until its code and the on-demand stylesheet have arrived. */
export function screenOnDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): FunctionComponent<Props> {
  return (props) => {
    const { outlastsTab } = useDevice();
    const [code, setCode] = useState<{ readonly Loaded: ComponentType<Props> } | "missing">();
    useLayoutEffect(() => {
      Promise.all([load(), loadStyles()]).then(
        ([Loaded]) => setCode({ Loaded }),
        // After a deploy the old code is gone, and a reload gets the new page. A browser with no storage is not
        // reloaded, because it would lose any unsent balls.
        async () => (outlastsTab && (await hasNewDeploy()) ? location.reload() : setCode("missing")),
      );
    }, [outlastsTab]);
    if (code === "missing") return <Missing />;
    return code ? <code.Loaded {...props} /> : <Notice title="Loading…" />;
  };
}

/**
 * A part of a screen that is in the bundle loaded at start-up. `StandIn` shows until the part's own code has
 * arrived, or if it never does.
 */
export function partOnDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  StandIn: ComponentType<Props> = () => null,
): FunctionComponent<Props> {
  return (props) => {
    const { value: Part = StandIn } = useLoaded(load);
    return <Part {...props} />;
  };
}

/**
 * Calls `load` when the component mounts and whenever one of `inputs` changes, and returns its value or its
 * failure. The last value stays until the next is ready. It is for work such as a dynamic `import()`. For reads
 * from the server, use `useQuery`.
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

function loadStyles(): Promise<unknown> {
  if ([...document.styleSheets].some(({ href }) => href?.endsWith(ON_DEMAND_STYLES))) return Promise.resolve();
  return new Promise((onload, fail) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: ON_DEMAND_STYLES });
    const onerror = () => {
      link.remove();
      fail();
    };
    document.head.append(Object.assign(link, { onload, onerror }));
  });
}

// A browser caches a failed import, so the only way to try again is to reload the page.
function Missing() {
  return (
    <Notice title="This screen could not be loaded">
      It needs a network when it is first opened.{" "}
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </Notice>
  );
}

// True if a newer page has been deployed, which shows in index.html no longer naming this script. A deploy
// removes the assets of the page before it.
async function hasNewDeploy(): Promise<boolean> {
  try {
    const shell = await fetch("./", { cache: "no-cache" });
    const script = new URL(import.meta.url).pathname.slice(1);
    return shell.headers.has("pinfall-page") && !(await shell.text()).includes(script);
  } catch {
    return false;
  }
}
