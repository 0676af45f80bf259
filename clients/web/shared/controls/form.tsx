// Forms and their fields.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ChangeOptions } from "../../../client/index.ts";
import { uniqueKey } from "../../../client/keys.ts";
import { Failure, useAttempt } from "./attempt.tsx";

export interface Submission {
  readonly form: HTMLFormElement;
  /**
   * Returns the idempotency key to send `request` with. An equal request gets the same key until the form
   * succeeds, so submitting again after a lost reply has no second effect.
   */
  readonly keyed: (request: unknown) => ChangeOptions;
}

interface FormProps {
  /** The text of the submit button. */
  readonly action: string;
  readonly icon?: LucideIcon;
  readonly kind?: string;
  readonly onSubmit: (fields: FormData, submission: Submission) => unknown;
  readonly onKeyDown?: typeof enterMovesOn;
  readonly children?: ComponentChildren;
}

export function Form({ action, icon: Icon, kind = "", onSubmit, onKeyDown, children }: FormProps) {
  const { busy, failure, run } = useAttempt();
  const [keys] = useState(() => new Map<string, string>());
  const keyed = (request: unknown) => {
    const text = JSON.stringify(request);
    if (!keys.has(text)) keys.set(text, uniqueKey());
    return { key: keys.get(text) };
  };
  const submit = async (form: HTMLFormElement) => {
    checkFields(form);
    await onSubmit(new FormData(form), { form, keyed });
    keys.clear();
  };
  return (
    <form
      class={kind}
      noValidate
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) run(() => submit(event.currentTarget));
      }}
    >
      {children}
      <Failure of={failure} />
      <button type="submit" class="button primary" aria-disabled={busy || undefined}>
        {Icon && <Icon />}
        {action}
      </button>
    </form>
  );
}

// This replaces the browser's own validation, which fails silently when the invalid field is inside a closed
// <details>.
function checkFields(form: HTMLFormElement): void {
  const field = form.querySelector<HTMLInputElement>("input:invalid");
  if (!field) return;
  field.closest("details")?.setAttribute("open", "");
  field.focus();
  throw new Error(`${field.labels?.[0]?.textContent}: ${faultIn(field)}`);
}

// A browser's own words are a programmer's, such as "Value must be less than or equal to 300".
function faultIn({ type, min, max, step, validity, validationMessage }: HTMLInputElement): string {
  if (type === "number" && min && max && !step) return `Type a whole number from ${min} to ${max}.`;
  if (validity.rangeOverflow && type === "date") return "Choose an earlier day.";
  if (validity.rangeUnderflow && type === "date") return "That is too long ago. Check the year.";
  return validity.valueMissing ? "Fill this in." : validationMessage;
}

export function Field({ label, ...input }: { label: string } & InputHTMLAttributes<HTMLInputElement>) {
  const field = useRef<HTMLInputElement>(null);
  // A dialog gives out the focus only as it opens. A field that appears once its data has come must take it from Close.
  useLayoutEffect(() => {
    if (input.autofocus && field.current?.closest("dialog[open]")) field.current.focus();
  }, []);
  return (
    <label class="field">
      <span>{label}</span>
      <input ref={field} autocomplete="off" {...input} />
    </label>
  );
}

/**
 * The `onKeyDown` for the element around a run of fields, such as names. Enter in a filled field moves on to the next
 * one, where a browser would submit the form with only the first name. Enter in an empty or the last field submits.
 */
export function enterMovesOn(event: KeyboardEvent & { readonly currentTarget: HTMLElement }): void {
  const fields = [...event.currentTarget.querySelectorAll("input")];
  const field = event.target as HTMLInputElement;
  const next = fields[fields.indexOf(field) + 1];
  if (event.key !== "Enter" || event.isComposing || !next || !field.value.trim()) return;
  event.preventDefault();
  next.focus();
}

interface ChoiceProps {
  readonly label: string;
  readonly name: string;
  /** Pairs of a value and its label. The first is the default. */
  readonly options: readonly (readonly [string | number, string])[];
  readonly value?: string | number;
  readonly onChoose?: (value: string) => void;
}

export function Choice({ label, name, options, value, onChoose }: ChoiceProps) {
  const choices = options.map(([choice, text]) => (
    <option key={choice} value={choice}>
      {text}
    </option>
  ));
  return (
    <label class="field">
      <span>{label}</span>
      <select name={name} value={value} onChange={(event) => onChoose?.(event.currentTarget.value)}>
        {choices}
      </select>
    </label>
  );
}

export function textIn(fields: FormData, name: string): string {
  return String(fields.get(name) ?? "").trim();
}

export function numberIn(fields: FormData, name: string): number | undefined {
  return textIn(fields, name) === "" ? undefined : Number(textIn(fields, name));
}
