import { objectAt } from '@seamline/protocols/json';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Called } from '../../src/features/studio/actions.ts';
import type { Form } from '../../src/features/studio/forms.ts';
import type { View } from '../../src/features/studio/view.ts';
import { JsonView } from '../ui/json-view.tsx';
import type { PanelProps } from './panel.ts';
import { Members } from './schema-form.tsx';
import type { Act } from './server.ts';

const ADDRESSEES = [
  { label: 'page · WebMCP', keys: ['page.call'] },
  { label: 'agent · A2A', keys: ['agent.send', 'a2a.call'] },
  { label: 'checkout · UCP', keys: ['checkout.call'] },
] as const;

type Offer = Form & { description?: string };

/** A form for each tool that the page offered when it was last asked. */
function toolForms({ run }: View): Offer[] {
  const listed = run.exchanges.findLast((exchange) => exchange.kind === 'tools');
  const tools = listed?.kind === 'tools' ? (listed.response?.tools ?? []) : [];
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

function Message({ form, act, onAnswer }: { form: Offer; act: Act; onAnswer(called?: Called): void }): JSX.Element {
  const [value, setValue] = useState<unknown>(form.example);
  async function send(event: Event): Promise<void> {
    event.preventDefault();
    onAnswer(await act('call', { step: { [form.key]: form.name, ...objectAt(value) } }));
  }
  return (
    <form id="message" class="stack" onSubmit={send}>
      {form.description && <p class="muted">{form.description}</p>}
      <Members schema={form.schema} value={value} onChange={setValue} />
    </form>
  );
}

export function Call({ view, catalogue, act }: PanelProps): JSX.Element {
  const [addressee, setAddressee] = useState<(typeof ADDRESSEES)[number]>(ADDRESSEES[0]);
  const [chosen, setChosen] = useState<string>();
  const [answer, setAnswer] = useState<Called & { round: number }>();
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
          <div role="status">
            {answer?.round === view.round && (
              <details class={`callout ${answer.status === 'passed' ? 'info' : 'bad'}`}>
                <summary>{answer.message ?? 'Answered.'}</summary>
                <JsonView text={JSON.stringify(answer.value ?? null)} />
              </details>
            )}
          </div>
          <Message
            key={`${form.key} ${form.name}`}
            form={form}
            act={act}
            onAnswer={(called) => setAnswer(called && { ...called, round: view.round })}
          />
        </>
      ) : (
        <div class="empty stack">
          <p>The assistant has not opened the shop yet.</p>
          <button type="button" class="button primary" onClick={() => act('tools', {})}>
            Open it and list its tools
          </button>
        </div>
      )}
    </div>
  );
}
