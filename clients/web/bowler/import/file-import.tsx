// Takes one file through its questions and its preview, and then stores it.

import { RefreshCw, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type ScoringName, unlessTraditional } from "../../../../domain/bowling/scoring.ts";
import { useQuery } from "../../shared/cache.tsx";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { ScoringChoice, useUsualScoring } from "../../shared/creation-fields.tsx";
import { savedAlleyQuery } from "../../shared/desk-access.tsx";
import { useDevice } from "../../shared/device.ts";
import type { Destination } from "./destination.ts";
import { FileFailure, Importer, WorkerMissing } from "./importer.ts";
import type { Answers, PreviewReply } from "./orders.ts";
import { type Accepted, Preview } from "./preview.tsx";
import { AnswersGiven, type Asked, Assumptions, QuestionForm, withAnswer } from "./questions.tsx";
import { Storing } from "./storing.tsx";
import type { Question } from "./summary.ts";

interface FileImportProps {
  readonly file: File;
  readonly destination: Destination;
  readonly onClose: () => void;
}

export function FileImport({ file, destination, onClose }: FileImportProps) {
  const [importer] = useState(() => new Importer(file, destination));
  const [accepted, setAccepted] = useState<Accepted>();
  useEffect(() => () => importer.end(), []);
  return (
    <section class="card import">
      <div class="spread import-name">
        <h2>
          <bdi>{file.name}</bdi>
        </h2>
        {!accepted && (
          <Button kind="button round" icon={X} onPress={onClose}>
            Cancel
          </Button>
        )}
      </div>
      {accepted ? (
        <Step>
          <Storing importer={importer} destination={destination} accepted={accepted} onUndone={onClose} />
        </Step>
      ) : (
        <Checking importer={importer} destination={destination} onAccept={setAccepted} />
      )}
    </section>
  );
}

interface CheckingProps {
  readonly importer: Importer;
  readonly destination: Destination;
  readonly onAccept: (accepted: Accepted) => void;
}

function Checking({ importer, destination, onAccept }: CheckingProps) {
  const [{ answers: said, asked }, setSaid] = useState<{ answers: Answers; asked: Asked }>({
    answers: {},
    asked: {},
  });
  const usual = useLikeliestScoring(destination);
  const answers = useMemo(() => ({ ...said, ...unlessTraditional(said.scoring ?? usual) }), [usual, said]);
  const [changing, setChanging] = useState<Question>();
  const { reply, failure, isCurrent } = usePreview(importer, answers);
  const question = changing ?? (isCurrent && reply?.kind === "question" ? reply.question : undefined);
  const summary = reply?.kind === "preview" ? reply.summary : undefined;
  const columns = failure instanceof FileFailure ? failure.columns : summary?.columns;
  const revise = (more: Answers) => setSaid({ answers: { ...said, ...more }, asked });
  // A file that was imported before keeps its game, whatever the usual one is now.
  const storedAs = isCurrent && !said.scoring ? summary?.storedAs : undefined;
  useLayoutEffect(() => storedAs && revise({ scoring: storedAs }), [storedAs]);
  const answer = (to: Question, text: string) => {
    setSaid(withAnswer({ answers: said, asked }, to, text));
    setChanging(undefined);
  };
  const given = <AnswersGiven answers={answers} asked={asked} columns={columns} onChange={setChanging} />;
  const assumptions = (
    <Assumptions
      answers={answers}
      description={summary?.description}
      asksName={Boolean(destination.alley)}
      onRevise={revise}
    />
  );
  if (question) {
    return (
      <Step key={question.choice}>
        <QuestionForm question={question} answers={answers} onAnswer={(text) => answer(question, text)} />
        {changing ? <Button onPress={() => setChanging(undefined)}>Leave it as it was</Button> : given}
      </Step>
    );
  }
  return (
    <Step key="preview">
      {summary && (
        <Preview
          summary={summary}
          isCurrent={isCurrent}
          answers={answers}
          destination={destination}
          onRevise={revise}
          onAccept={onAccept}
        />
      )}
      {!summary && !isCurrent && <Reading />}
      {isCurrent && failure && <Obstacle failure={failure} onRetry={() => revise({})} />}
      {(summary || isCurrent) && (
        <div class="import-settings">
          {(summary || failure instanceof FileFailure) && (
            <ScoringChoice
              label="Game and scoring, if the file does not say"
              value={answers.scoring ?? "traditional"}
              onChoose={(scoring) => revise({ scoring })}
            />
          )}
          {given}
          {(summary || failure instanceof FileFailure) && assumptions}
        </div>
      )}
    </Step>
  );
}

// A five-pin alley's file of totals is of five-pin, and so is the file of a bowler whose phone last scored that.
function useLikeliestScoring({ alley }: Destination): ScoringName {
  const { scoring: onDevice } = useUsualScoring();
  const device = useDevice();
  const { answer } = useQuery(alley && savedAlleyQuery(device, alley));
  return alley ? (answer?.scoring ?? "traditional") : onDevice;
}

interface Previewed {
  readonly reply?: PreviewReply;
  readonly failure?: Error;
}

// The last preview stays until the next is ready, so that a box that was just ticked keeps its place and the focus.
// `isCurrent` is false meanwhile, and nobody can accept a preview that was made for earlier answers.
function usePreview(importer: Importer, answers: Answers): Previewed & { readonly isCurrent: boolean } {
  const [last, setLast] = useState<Previewed & { readonly answers?: Answers }>({});
  useEffect(() => {
    let isLatest = true;
    importer.preview(answers).then(
      (reply) => isLatest && setLast({ answers, reply }),
      (failure: Error) => isLatest && setLast({ answers, failure }),
    );
    return () => {
      isLatest = false;
    };
  }, [answers]);
  return { ...last, isCurrent: last.answers === answers };
}

// Each step replaces the button that led to it, so the focus is moved to the step unless it has taken it already.
function Step({ children }: { children: ComponentChildren }) {
  const step = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (step.current?.contains(document.activeElement)) return;
    step.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return (
    <div ref={step} class="import-step" tabIndex={-1}>
      {children}
    </div>
  );
}

function Reading() {
  return (
    <>
      <progress aria-label="Reading" />
      <p role="status">Reading your file…</p>
    </>
  );
}

function Obstacle({ failure, onRetry }: { failure: Error; onRetry: () => void }) {
  if (failure instanceof FileFailure) {
    return (
      <div class="import-faults" role="alert">
        <h3>This file cannot be imported yet</h3>
        {failure.message.split("\n").map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </div>
    );
  }
  return (
    <>
      <Failure of={failure} />
      <Button kind="button primary" icon={RefreshCw} onPress={onRetry}>
        Try again
      </Button>
      {failure instanceof WorkerMissing && <Button onPress={() => location.reload()}>Reload</Button>}
    </>
  );
}
