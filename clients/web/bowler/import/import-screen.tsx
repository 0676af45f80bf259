// The screen that imports a file of games. The file is read on this device, and nothing is stored until the
// user accepts the preview.

import { useMemo, useState } from "preact/hooks";
import {
  type Choices,
  type ImportPlan,
  MAX_FILE_BYTES,
  type ParsedGamesFile,
  readGamesFile,
} from "../../../files/games/import.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Field } from "../../shared/controls/form.tsx";
import { useDevice } from "../../shared/device.ts";
import { Notice, Screen } from "../../shared/screen.tsx";
import { type Answers, Options, PlanPreview } from "./preview.tsx";
import { type Destination, destinationOf, ImportProgress } from "./storing.tsx";

const HEADINGS = { account: "Import my games", desk: "Import into the alley" };

export function ImportScreen({ into }: { into: "desk" | "account" }) {
  const device = useDevice();
  // Read the destination only once. If another tab switched accounts or replaced the token, an import that was resumed
  // would otherwise derive other idempotency keys, and store its games again.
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
    // Clear the input. A browser fires no change event if the user fixes the file and chooses it again.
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

// Takes one file through its questions and its preview, and then stores it.
export function FileImport({ file, destination }: { file: File; destination: Destination }) {
  const [answers, setAnswers] = useState<Answers>({});
  const [accepted, setAccepted] = useState<ImportPlan>();
  const { name, scoring, dates, columns, sheet, player, addRegulars } = answers;
  // A large file takes seconds to parse. `player` and `addRegulars` affect only the plan of what to store, so
  // they are left out here, and changing them does not parse the file again.
  const reader = useMemo(
    () => lazyReader(file, { name, scoring, dates, columns, sheet }),
    [file, name, scoring, dates, columns, sheet],
  );
  const answer = (more: Answers) => setAnswers({ ...answers, ...more });
  return (
    <section class="card import">
      <h2>{file.name}</h2>
      {accepted ? (
        <ImportProgress plan={accepted} destination={destination} />
      ) : (
        <>
          {/* The key removes the old preview at once, so that nobody accepts a plan made for earlier answers. */}
          <PlanPreview
            key={JSON.stringify(answers)}
            reader={reader}
            destination={destination}
            target={{ ...destination.owner, player, addRegulars }}
            onAnswer={(more) =>
              answer(more.columns && columns ? { columns: `${columns},${more.columns}` } : more)
            }
            onAccept={setAccepted}
          />
          <Options atAlley={Boolean(destination.owner.alley)} onAnswer={answer} />
        </>
      )}
    </section>
  );
}

// Returns a function that parses the file on its first call, and returns the same promise after that. If
// parsing began during a render, it could fail before anything awaited it, which would be an unhandled
// rejection.
function lazyReader(file: File, choices: Choices): () => Promise<ParsedGamesFile> {
  let reading: Promise<ParsedGamesFile> | undefined;
  return () => {
    reading ??= readChosenFile(file, choices);
    return reading;
  };
}

async function readChosenFile(file: File, choices: Choices): Promise<ParsedGamesFile> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MB.`);
  return readGamesFile(new Uint8Array(await file.arrayBuffer()), choices);
}
