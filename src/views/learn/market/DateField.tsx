import { useId, useState } from 'react';

interface DateFieldProps {
  label: string;
  value: string;
  min: string;
  max: string;
  onChange: (date: string) => void;
}

/** A date that takes effect once it is whole and in range. Until then, what is being typed is left alone. */
export function DateField({ label, onChange, value, ...range }: DateFieldProps) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="date"
        required
        {...range}
        value={draft ?? value}
        onChange={({ target }) => {
          setDraft(target.value);
          if (target.validity.valid) onChange(target.value);
        }}
        onBlur={() => {
          if (draft && (draft < range.min || draft > range.max))
            onChange(draft < range.min ? range.min : range.max);
          setDraft(undefined);
        }}
      />
    </div>
  );
}
