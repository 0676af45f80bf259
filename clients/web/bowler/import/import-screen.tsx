// Imports a file of games. It is read on this device, and nothing is stored until its preview is accepted.

import { useState } from "preact/hooks";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Field } from "../../shared/controls/form.tsx";
import { Notice, Screen } from "../../shared/controls/screen.tsx";
import { useDevice } from "../../shared/device.ts";
import { destinationOf } from "./destination.ts";
import { FileImport } from "./file-import.tsx";

const HEADINGS = { account: "Import my games", desk: "Import into the alley" };

export function ImportScreen({ into }: { into: "desk" | "account" }) {
  const device = useDevice();
  const [destination] = useState(() => destinationOf(device, into));
  const [chosen, setChosen] = useState<{ readonly file: File; readonly number: number }>();
  if (!destination) {
    return (
      <Notice title="There is nowhere to import to">
        Open <a href={ADDRESSES[into]}>{into === "desk" ? "the front desk" : "your account"}</a> first.
      </Notice>
    );
  }
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) setChosen({ file, number: (chosen?.number ?? 0) + 1 });
    // Otherwise choosing the same file again, once it has been mended, would do nothing.
    input.value = "";
  };
  const back = (
    <a class="button" href={destination.address}>
      Back
    </a>
  );
  return (
    <Screen title={HEADINGS[into]} tools={back}>
      <div class="welcome">
        <h1>{HEADINGS[into]}</h1>
        <p class="quiet">
          A workbook, a CSV or text file, or an export from Pinfall. You see how it was read before anything is
          stored.
        </p>
      </div>
      <div class="file-choice">
        <Field
          label={chosen ? "Choose another file" : "Choose a file"}
          type="file"
          onChange={(event) => choose(event.currentTarget)}
        />
      </div>
      {chosen && <FileImport key={chosen.number} file={chosen.file} destination={destination} />}
    </Screen>
  );
}
