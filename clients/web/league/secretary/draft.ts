// What is typed into a long form, kept by the tab so that it outlasts a reload.

import { useState } from "preact/hooks";
import { useDevice } from "../../shared/device.ts";

export interface Draft<Values> {
  readonly values: Values;
  readonly change: (changes: Partial<Values>) => void;
  readonly discard: () => void;
}

export function useDraft<Values extends object>(name: string, blank: Values): Draft<Values> {
  const { store } = useDevice();
  const key = `pinfall.draft.${name}`;
  const saved = (): Values => ({ ...blank, ...(store.inTab(key).get() as Partial<Values>) });
  const [values, setValues] = useState(saved);
  const change = (changes: Partial<Values>) => {
    const changed = { ...saved(), ...changes };
    setValues(changed);
    store.inTab(key).set(changed);
  };
  return { values, change, discard: () => store.inTab(key).set(undefined) };
}
