// The form for an alley's name, number of lanes, usual game and time zone.

import { useState } from "preact/hooks";
import { MAX_LANES } from "../../../domain/alley/floor.ts";
import type { ScoringName } from "../../../domain/bowling/scoring.ts";
import { type Alley, type AlleyChanges, PinfallError } from "../../client/index.ts";
import { Button } from "../shared/controls/button.tsx";
import { Choice, Field, Form } from "../shared/controls/form.tsx";
import { ScoringChoice } from "../shared/creation-fields.tsx";
import { deviceZone } from "../shared/time-zone.ts";
import { listed } from "../shared/words.ts";
import { useDesk } from "./desk.ts";
import { LanesThatGo } from "./lanes-that-go.tsx";

const SETTINGS = {
  name: "the name",
  laneCount: "the number of lanes",
  scoring: "the usual game",
  timeZone: "the time zone",
} as const;
const SETTING_NAMES = Object.keys(SETTINGS) as Setting[];

type Setting = keyof typeof SETTINGS;
/** Only the fields that the user has touched. */
type Typed = Partial<Record<Setting, string>>;

export function SettingsForm({ onDone }: { onDone: () => void }) {
  const { client, ticket, alley, withRefresh: change } = useDesk();
  const [base, setBase] = useState(alley);
  const [typed, setTyped] = useState<Typed>({});
  const type = (setting: Setting, text: string) => setTyped((before) => ({ ...before, [setting]: text }));
  const {
    name = base.name,
    laneCount = String(base.laneCount),
    scoring = base.scoring,
    timeZone = base.timeZone,
  } = typed;
  const send = async (changes: AlleyChanges, { version }: Alley): Promise<unknown> => {
    try {
      return await client.alleys.update(ticket, changes, { version });
    } catch (failure) {
      const now = failure instanceof PinfallError && failure.alley;
      if (!now) throw failure;
      // The version also rises when a link is replaced, which changes nothing on this form.
      if (differences(base, now).length === 0) return send(changes, now);
      setBase(now);
      throw new Error(`Somebody else has changed ${listed(differences(base, now))}. Check, and save again.`);
    }
  };
  const save = async () => {
    const changes = changesIn(typed, base);
    if (Object.keys(changes).length > 0) await change(send(changes, base));
    onDone();
  };
  const isFewer = "laneCount" in typed && /^[1-9]\d*$/.test(laneCount) && Number(laneCount) < alley.laneCount;
  return (
    <Form action="Save" onSubmit={save}>
      <Field
        label="Alley's name"
        value={name}
        onInput={(event) => type("name", event.currentTarget.value)}
        required
      />
      <Field
        label="Lanes"
        type="number"
        min={1}
        max={MAX_LANES}
        value={laneCount}
        onInput={(event) => type("laneCount", event.currentTarget.value)}
        required
      />
      {isFewer && <LanesThatGo first={Number(laneCount) + 1} last={alley.laneCount} />}
      <ScoringChoice
        label="Usual game"
        value={scoring as ScoringName}
        onChoose={(chosen) => type("scoring", chosen)}
      />
      <ZoneChoice timeZone={timeZone} onChoose={(zone) => type("timeZone", zone)} />
    </Form>
  );
}

function ZoneChoice({ timeZone, onChoose }: { timeZone: string; onChoose: (zone: string) => void }) {
  const zones = [...new Set([timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")])].toSorted();
  return (
    <>
      <Choice
        label="Time zone"
        name="timeZone"
        options={zones.map((zone) => [zone, zone.replaceAll("_", " ")])}
        value={timeZone}
        onChoose={onChoose}
      />
      {timeZone !== deviceZone() && (
        <Button onPress={() => onChoose(deviceZone())}>Use this device's: {zoneInWords(deviceZone())}</Button>
      )}
    </>
  );
}

/** Such as "New York" for America/New_York. */
export function zoneInWords(zone: string): string {
  return zone.replace(/^(?!Etc).*\//, "").replaceAll("_", " ");
}

function changesIn(typed: Typed, base: Alley): AlleyChanges {
  const values = { ...typed, name: typed.name?.trim(), laneCount: typed.laneCount && Number(typed.laneCount) };
  const touched = SETTING_NAMES.filter((setting) => setting in typed && values[setting] !== base[setting]);
  return Object.fromEntries(touched.map((setting) => [setting, values[setting]]));
}

function differences(before: Alley, now: Alley): string[] {
  const changed = SETTING_NAMES.filter((setting) => before[setting] !== now[setting]);
  return changed.map((setting) => `${SETTINGS[setting]} to “${now[setting]}”`);
}
