import { type JsonObject, objectAt } from '@seamline/protocols/json';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Form } from '../../src/features/studio/forms.ts';
import type { Sent } from '../../src/features/studio/send.ts';
import type { View } from '../../src/features/studio/view.ts';
import { JsonView } from '../ui/json-view.tsx';
import { useAction } from './action.tsx';
import type { PanelProps } from './panel.ts';
import { Members } from './schema-form.tsx';

const ADDRESSEES = [
  { label: 'page · WebMCP', keys: ['page.call'] },
  { label: 'agent · A2A', keys: ['agent.send', 'a2a.call'] },
  { label: 'checkout · UCP', keys: ['checkout.call'] },
] as const;

type Offer = Form & { description?: string };

function toolForms({ tools = [] }: View): Offer[] {
  const confirm = { type: 'string', enum: ['approve', 'decline'], description: 'What the buyer answers when asked' };
  return tools.map(({ name, description, inputSchema, hints, kind }) => {
    const asks = hints.consequential || kind === 'form';
    return {
      key: 'page.call',
      name,
      description,
      schema: { properties: { with: inputSchema, ...(asks && { confirm }) }, required: ['with'] },
      example: asks ? { confirm: 'approve' } : {},
    };
  });
}

function Answer({ sent: { name, problem, value } }: { sent: Sent }): JSX.Element {
  return (
    <details class={`callout ${problem ? 'bad' : 'info'}`}>
      <summary>{problem ?? `${name} was answered.`}</summary>
      <JsonView text={JSON.stringify(value ?? null)} />
    </details>
  );
}

function Message({ form, onSend }: { form: Offer; onSend(step: JsonObject): void }): JSX.Element {
  const [value, setValue] = useState<unknown>(form.example);
  function send(event: Event): void {
    event.preventDefault();
    onSend({ [form.key]: form.name, ...objectAt(value) });
  }
  return (
    <form id="message" class="stack" onSubmit={send}>
      {form.description && <p class="muted">{form.description}</p>}
      <Members schema={form.schema} value={value} onChange={setValue} />
    </form>
  );
}

export function Call({ view, catalogue }: PanelProps): JSX.Element {
  const [addressee, setAddressee] = useState<(typeof ADDRESSEES)[number]>(ADDRESSEES[0]);
  const [chosen, setChosen] = useState<string>();
  const { act, failure } = useAction();
  const forms = [...toolForms(view), ...catalogue.forms].filter(({ key }) => addressee.keys.some((one) => one === key));
  const form = forms.find(({ name }) => name === chosen) ?? forms[0];
  return (
    <div class="stack">
      <div class="row">
        {ADDRESSEES.map((one) => (
          <button
            key={one.label}
            type="button"
            class="button small"
            aria-pressed={one === addressee}
            onClick={() => setAddressee(one)}
          >
            {one.label}
          </button>
        ))}
      </div>
      {form ? (
        <>
          <div class="picker">
            <select
              aria-label="What to send"
              value={form.name}
              onChange={(event) => setChosen(event.currentTarget.value)}
            >
              {forms.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            <button type="submit" form="message" class="button primary">
              Send
            </button>
          </div>
          {form.key === 'page.call' && (
            <p class="muted">
              Tools follow the page.{' '}
              <button type="button" class="link" onClick={() => act('openShop', {})}>
                Go to the front page
              </button>
            </p>
          )}
          {failure}
          <div role="status">{view.sent && !failure && <Answer sent={view.sent} />}</div>
          <Message key={`${form.key} ${form.name}`} form={form} onSend={(step) => act('call', { step })} />
        </>
      ) : (
        <div class="empty stack">
          <p>{view.tools ? 'The page offers no tools now.' : 'The assistant has not opened the shop yet.'}</p>
          <button type="button" class="button primary" onClick={() => act('openShop', {})}>
            {view.tools ? 'Go to its front page' : 'Open it and list its tools'}
          </button>
          {failure}
        </div>
      )}
    </div>
  );
}
