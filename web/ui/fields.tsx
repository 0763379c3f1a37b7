import { useSignal } from "@preact/signals";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";
import { t } from "../text/text";
import { LONGEST_NAME } from "../wire/constants";
import { focusOnArrival } from "./hooks";
import type { Parent } from "./parts";
import "./fields.css";

type Labelled = { label: string; help?: string };
type Holding<Value> = { value: Value; onChange: (value: Value) => void };

export function Field({ label, help, children }: Labelled & Parent) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among its children.
    <label class="field">
      <span>
        {label}
        {help && <small>{help}</small>}
      </span>
      {children}
    </label>
  );
}

export function Toggle({ value, onChange, ...words }: Labelled & Holding<boolean>) {
  return (
    <Field {...words}>
      <input
        type="checkbox"
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    </Field>
  );
}

export function Select<Value extends string | number>({
  choices,
  value,
  onChange,
  label,
}: Holding<Value> & { choices: [Value, string][]; label?: string }) {
  return (
    <select
      aria-label={label}
      value={`${value}`}
      onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex][0])}
    >
      {choices.map(([one, text]) => (
        <option key={one} value={`${one}`}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A row of large radio buttons. */
export function Choices<Value extends string | number>({
  label,
  choices,
  value,
  onChange,
}: Holding<Value> & { label: string; choices: [Value, ComponentChildren][] }) {
  const name = useId();
  return (
    <div class="choices" role="radiogroup" aria-label={label}>
      {choices.map(([one, content]) => (
        <label key={one}>
          <input
            type="radio"
            name={name}
            value={one}
            data-choice={one}
            checked={one === value}
            onChange={() => onChange(one)}
          />
          <span>{content}</span>
        </label>
      ))}
    </div>
  );
}

/** A field for a whole number, which says so when it holds anything else. `onChange` gets only those in range. */
export function NumberField({
  min,
  max,
  value,
  onChange,
  ...words
}: Labelled & Holding<number> & { min: number; max: number }) {
  const faultId = useId();
  /** What is being typed, and the number before it: on the way to 600 the field holds 60, which is not kept. */
  const draft = useSignal<{ text: string; isValid: boolean; before: number } | null>(null);
  const isValid = draft.value?.isValid ?? (Number.isInteger(value) && min <= value && value <= max);
  function type({ value: text, valueAsNumber, validity }: HTMLInputElement) {
    draft.value = { text, isValid: validity.valid, before: draft.value?.before ?? value };
    onChange(validity.valid ? valueAsNumber : draft.value.before);
  }
  return (
    <div>
      <Field {...words}>
        <input
          type="number"
          inputMode="numeric"
          required
          min={min}
          max={max}
          value={draft.value?.text ?? `${value}`}
          aria-invalid={!isValid}
          aria-describedby={faultId}
          onInput={({ currentTarget }) => type(currentTarget)}
          onChange={() => (draft.value = isValid ? null : draft.value)}
        />
      </Field>
      <p class="warning" role="alert" id={faultId}>
        {!isValid && t("options.outOfRange", { min, max })}
      </p>
    </div>
  );
}

/** The one field of a dialog's form. */
export function TextInput({
  value,
  onChange,
  ...rest
}: Holding<string> & Pick<InputHTMLAttributes, "class" | "maxLength" | "autocapitalize" | "spellcheck">) {
  return (
    <input
      type="text"
      ref={focusOnArrival}
      required
      pattern=".*\S.*"
      maxLength={LONGEST_NAME}
      dir="auto"
      autocomplete="off"
      value={value}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
      {...rest}
    />
  );
}

export function Form({
  look = "",
  submit,
  onSubmit,
  children,
}: Parent & { look?: string; submit: string; onSubmit: () => unknown }) {
  function send(event: Event) {
    event.preventDefault();
    onSubmit();
  }
  return (
    <form class={`stack ${look}`} onSubmit={send}>
      {children}
      <button type="submit" class="button primary">
        {submit}
      </button>
    </form>
  );
}
