import { useId, useState, type ReactNode } from 'react';

interface Labelled {
  label: string;
  /** Names the field for a screen reader only. */
  hideLabel?: boolean;
}

function Field({ id, label, hideLabel, children }: Labelled & { id: string; children: ReactNode }) {
  return (
    <div className="field">
      <label htmlFor={id} className={hideLabel ? 'unseen' : undefined}>
        {label}
      </label>
      {children}
    </div>
  );
}

interface NumberFieldProps extends Labelled {
  value: number | null;
  placeholder?: string;
  /** What a typed “100 %” stands for, if the sign is allowed: 100 in a field of percents, 1 in one of fractions. */
  whole?: number;
  /** It holds a count, so 1,000 and 1.000 are both a thousand. */
  counts?: boolean;
  /** Takes the number, or null for an empty field. To refuse it, return what is wrong. */
  onCommit: (value: number | null) => string | void;
}

/** A number that takes effect on Enter or on leaving the field. A decimal comma is fine. */
export function NumberField({ value, placeholder, whole, counts, onCommit, ...field }: NumberFieldProps) {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; over: number | null; problem?: string }>();
  const typed = draft?.over === value ? draft : undefined;
  function commit() {
    if (!typed) return;
    const digits = counts ? typed.text.replace(/(?<=\d)[,.\s](?=\d{3}\b)/g, '') : typed.text;
    const signed = digits.trim().replace(/\p{Dash}/u, '-');
    const text = whole ? signed.replace(/(?<=\d)\s*%$/, '') : signed;
    const number = text
      ? Number(text.replace(',', '.')) / (whole && text !== signed ? 100 / whole : 1)
      : null;
    const problem = /^[1-9]\d{0,2},\d{3}$/.test(text)
      ? `Write ${text.replace(',', '')} or ${text.replace(',', '.')}.`
      : Number.isNaN(number)
        ? `“${text}” is not a number.`
        : onCommit(number);
    setDraft(problem ? { ...typed, problem } : undefined);
  }
  return (
    <Field id={id} {...field}>
      <input
        id={id}
        className="number"
        inputMode="decimal"
        autoComplete="off"
        placeholder={placeholder}
        value={typed?.text ?? value ?? ''}
        aria-invalid={Boolean(typed?.problem)}
        aria-describedby={typed?.problem && `${id}-problem`}
        onChange={({ target }) => setDraft({ text: target.value, over: value })}
        onBlur={commit}
        onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setDraft(undefined))}
      />
      {typed?.problem && (
        <span id={`${id}-problem`} className="problem" role="alert">
          {typed.problem}
        </span>
      )}
    </Field>
  );
}

export interface SelectFieldProps<T extends string> extends Labelled {
  value: T;
  /** Each value with its words. */
  options: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
}

export function SelectField<T extends string>({ value, options, onChange, ...field }: SelectFieldProps<T>) {
  const id = useId();
  return (
    <Field id={id} {...field}>
      <select id={id} value={value} onChange={({ target }) => onChange(target.value as T)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
        {!options.some(([option]) => option === value) && <option>{value}</option>}
      </select>
    </Field>
  );
}

interface CheckFieldProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function CheckField({ checked, onChange, children }: CheckFieldProps) {
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
