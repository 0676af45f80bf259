// One file on its way in: read, asked about, previewed and stored.

import { useMemo, useState } from "preact/hooks";
import {
  ChoiceNeeded,
  type Choices,
  MAX_FILE_BYTES,
  type Plan,
  planImport,
  type Reading,
  readFile,
  type Target,
} from "../../../files/index.ts";
import { Failure, isUnanswered } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { usePolled } from "../../shared/old-polling.ts";
import type { Destination } from "./destination.ts";
import { Preview } from "./preview.tsx";
import { type Answers, Options, Question } from "./questions.tsx";
import { Storing } from "./storing.tsx";

export function FileImport({ file, destination }: { file: File; destination: Destination }) {
  const [answers, setAnswers] = useState<Answers>({});
  const [accepted, setAccepted] = useState<Plan>();
  const { name, scoring, dates, columns, sheet, player, addRegulars } = answers;
  // A large file takes seconds to read, so it is read again only for an answer that changes its meaning.
  const reader = useMemo(
    () => readerOf(file, { name, scoring, dates, columns, sheet }),
    [file, name, scoring, dates, columns, sheet],
  );
  const answer = (more: Answers) => setAnswers({ ...answers, ...more });
  return (
    <section class="card import">
      <h2>{file.name}</h2>
      {accepted ? (
        <Storing plan={accepted} destination={destination} />
      ) : (
        <>
          {/* The key takes the old preview away at once, so that only the one for these answers can be accepted. */}
          <Outlook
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

interface OutlookProps {
  readonly reader: () => Promise<Reading>;
  readonly destination: Destination;
  readonly target: Target;
  readonly onAnswer: (answers: Answers) => void;
  readonly onAccept: (plan: Plan) => void;
}

function Outlook({ reader, destination, target, onAnswer, onAccept }: OutlookProps) {
  const { answer, failure, refresh } = usePolled(async () => {
    const reading = await reader();
    return { reading, plan: await planImport(destination.client, reading, target) };
  });
  if (failure instanceof ChoiceNeeded) return <Question need={failure} onAnswer={onAnswer} />;
  if (answer) return <Preview reading={answer.reading} plan={answer.plan} onAccept={onAccept} />;
  return (
    <>
      {failure ? <Failure of={failure} /> : <p role="status">Reading…</p>}
      {isUnanswered(failure) && <Button onPress={refresh}>Try again</Button>}
    </>
  );
}

// It reads once, and only when asked: a read begun while drawing could fail before anything awaits it.
function readerOf(file: File, choices: Choices): () => Promise<Reading> {
  let reading: Promise<Reading> | undefined;
  return () => {
    reading ??= read(file, choices);
    return reading;
  };
}

async function read(file: File, choices: Choices): Promise<Reading> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MB.`);
  return readFile(new Uint8Array(await file.arrayBuffer()), choices);
}
