import { at, listAt, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

interface FieldProps {
  name: string;
  schema: unknown;
  value: unknown;
  required?: boolean;
  /** With `undefined`, the member is left out. */
  onChange(value: unknown): void;
}

function orNothing<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** A field for each member of an object. Nothing is enforced, so that a wrong message can be tried too. */
export function Members({ schema, value, onChange }: Omit<FieldProps, 'name'>): JSX.Element {
  function change(name: string, member: unknown): void {
    const { [name]: _, ...others } = objectAt(value);
    onChange(orNothing(member === undefined ? others : { ...objectAt(value), [name]: member }));
  }
  return (
    <div class="members">
      {Object.entries(objectAt(schema, 'properties')).map(([name, member]) => (
        <Field
          key={name}
          name={name}
          schema={member}
          value={at(value, name)}
          required={listAt(schema, 'required').includes(name)}
          onChange={(next) => change(name, next)}
        />
      ))}
    </div>
  );
}

function Items({ name, schema, value, onChange }: FieldProps): JSX.Element {
  const items = listAt(value);
  const blank = at(schema, 'items', 'type') === 'object' ? {} : '';
  return (
    <div class="members">
      {items.map((item, place) => (
        <Field
          key={place}
          name={`${name} ${place + 1}`}
          schema={at(schema, 'items')}
          value={item}
          onChange={(next) => onChange(items.with(place, next ?? blank))}
        />
      ))}
      <div class="row">
        <button type="button" class="button small" onClick={() => onChange([...items, blank])}>
          Add to {name}
        </button>
        {items.length > 0 && (
          <button type="button" class="button small" onClick={() => onChange(orNothing(items.slice(0, -1)))}>
            Remove the last
          </button>
        )}
      </div>
    </div>
  );
}

/** Its fields are made when it is opened: a checkout has hundreds. */
function Group({ Content, ...field }: FieldProps & { Content(props: FieldProps): JSX.Element }): JSX.Element {
  const [open, setOpen] = useState(field.required || field.value !== undefined);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{field.name}</code>
        {field.required && ' *'}
      </summary>
      {open && <Content {...field} />}
    </details>
  );
}

function Single({ name, schema, value, required, onChange }: FieldProps): JSX.Element {
  const id = useId();
  const type = at(schema, 'type');
  const choices = type === 'boolean' ? [true, false] : listAt(schema, 'enum');
  const [text, setText] = useState(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
  const description = stringAt(schema, 'description');
  const shared = { id, value: text, 'aria-describedby': description && `${id}-hint` };
  function enter({ currentTarget: { value: typed } }: { currentTarget: { value: string } }): void {
    setText(typed);
    onChange(typed === '' ? undefined : type === 'string' ? typed : (parseJson(typed) ?? typed));
  }
  return (
    <div class="field">
      <label for={id}>
        <code>{name}</code>
        {required && ' *'}
      </label>
      {choices.length > 0 ? (
        <select {...shared} onChange={enter}>
          <option value="">(none)</option>
          {choices.map((choice) => (
            <option key={String(choice)}>{String(choice)}</option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          placeholder={JSON.stringify(at(schema, 'default')) ?? (type === 'object' || !type ? 'JSON' : String(type))}
          spellcheck={false}
          onInput={enter}
        />
      )}
      {description && (
        <small id={`${id}-hint`} class="muted">
          {description}
        </small>
      )}
    </div>
  );
}

function Field(props: FieldProps): JSX.Element {
  if (at(props.schema, 'properties')) return <Group {...props} Content={Members} />;
  return at(props.schema, 'type') === 'array' ? <Group {...props} Content={Items} /> : <Single {...props} />;
}
