import type { HttpRequest } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ReportedExchange } from '../../src/report/model/report.ts';
import { Route } from '../ui/badge.tsx';
import type { Act } from './server.ts';

export interface Editing {
  exchange: ReportedExchange;
  /** Absent for a tool call, whose body is its input. */
  request?: HttpRequest;
  body?: string;
}

interface ResendProps {
  editing: Editing;
  act: Act;
  refusal?: string;
  onSent(exchange?: number): void;
  onClose(): void;
}

/** Laid out for editing, unless that would change more than white space, as it does to `2.0`. */
function laidOut(body = ''): string {
  const value = parseJson(body);
  return JSON.stringify(value) === body ? JSON.stringify(value, null, 2) : body;
}

function headersIn(text: string): Record<string, string> {
  const lines = [...text.matchAll(/^\s*([^:\n]+):?(.*)$/gm)];
  return Object.fromEntries(
    lines.map(([, name = '', value = '']) => [name.trim(), value.trim()]).filter(([name]) => name),
  );
}

function Choice({ name, label, on }: { name: string; label: string; on?: boolean }): JSX.Element {
  return (
    <label>
      <input type="checkbox" name={name} defaultChecked={on} /> {label}
    </label>
  );
}

export function Resend({
  editing: { exchange, request, body },
  act,
  refusal,
  onSent,
  onClose,
}: ResendProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const headers = Object.entries(request?.headers ?? {}).map((header) => header.join(': '));

  async function send(form: FormData): Promise<{ exchange?: number } | undefined> {
    const text = (name: string): string => String(form.get(name) ?? '');
    const [sign, newKey, deliberate] = ['sign', 'newKey', 'deliberate'].map((name) => form.has(name));
    if (!request) {
      const confirm = exchange.kind === 'tool' ? exchange.request.confirm : undefined;
      const input = parseJson(text('body')) ?? text('body');
      return (await act('call', { step: { 'page.call': exchange.operation, with: input, confirm, deliberate } })) && {};
    }
    // A body that was not touched keeps its bytes, and so its digest.
    const sent = text('body') === laidOut(body) ? body : text('body');
    const edited = { method: text('method'), url: text('url'), headers: headersIn(text('headers')), body: sent };
    return act('resend', { exchange: exchange.id, request: edited, sign, newKey, deliberate });
  }

  async function submit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const sent = await send(new FormData(event.currentTarget));
    if (!sent) return;
    onSent(sent.exchange);
    dialog.current?.close();
  }

  return (
    <dialog ref={dialog} class="card" aria-labelledby="resend-title" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <div class="row">
          <h2 id="resend-title">Resend {exchange.operation}</h2>
          <Route from={exchange.from} to={exchange.to} />
        </div>
        {request && (
          <>
            <div class="picker">
              <input name="method" aria-label="Method" size={7} defaultValue={request.method} />
              <input name="url" aria-label="URL" class="wide" defaultValue={request.url} />
            </div>
            <label class="stack">
              Headers, one a line
              <textarea name="headers" rows={7} wrap="off" spellcheck={false} defaultValue={headers.join('\n')} />
            </label>
          </>
        )}
        <label class="stack">
          {request ? 'Body' : 'Input'}
          <textarea name="body" rows={12} spellcheck={false} defaultValue={laidOut(body)} />
        </label>
        <div class="row">
          {request?.headers.signature && <Choice name="sign" label="Sign again" on />}
          {/idempotency-key|messageId/.test(JSON.stringify(request ?? {})) && (
            <Choice name="newKey" label="As a new request, not a retry" on />
          )}
          <Choice name="deliberate" label="Wrong on purpose" />
        </div>
        {refusal && (
          <p class="callout bad" role="alert">
            {refusal}
          </p>
        )}
        <div class="row">
          <button type="submit" class="button primary">
            Resend
          </button>
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          {request && <span class="muted">Each [secret-N] is sent as the secret that it stands for.</span>}
        </div>
      </form>
    </dialog>
  );
}
