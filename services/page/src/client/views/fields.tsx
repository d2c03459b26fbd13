import type { JSX } from 'preact';
import { ALL_FIELDS, type Details, FIELDS, type Field } from '../../fields.ts';

interface Props {
  /** Each member gets a field. */
  details: Details;
  optional: readonly Field[];
  onEdit(edits: Record<string, string>): void;
}

export function valuesIn(form: HTMLFormElement | null): Record<string, string> {
  return Object.fromEntries([...new FormData(form ?? undefined)].map(([name, value]) => [name, String(value)]));
}

export function DetailFields({ details, optional, onEdit }: Props): JSX.Element {
  // The whole form is read, since autofill and agents may set several fields before the first event.
  const read = ({ currentTarget: { form } }: { currentTarget: HTMLInputElement }): void => {
    const entries = Object.entries(valuesIn(form));
    onEdit(Object.fromEntries(entries.filter(([name, text]) => text !== Reflect.get(details, name))));
  };
  return (
    <>
      {ALL_FIELDS.filter((name) => name in details).map((name) => (
        <label key={name}>
          {FIELDS[name][0]}
          <input
            name={name}
            type={name === 'email' ? 'email' : 'text'}
            autocomplete={FIELDS[name][1]}
            value={details[name]}
            maxLength={200}
            required={!optional.includes(name)}
            placeholder={name === 'address_region' ? 'Optional' : undefined}
            onInput={read}
          />
        </label>
      ))}
    </>
  );
}
