import type { HttpRequest } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/errors.ts';
import type { ReportedExchange } from '../../src/report/model/report.ts';
import { Route } from '../ui/badge.tsx';
import { Failure, useAction } from './action.tsx';

export interface Editing {
  exchange: ReportedExchange;
  /** Absent for a tool call, whose body is its input. */
  request?: HttpRequest;
  body?: string;
}

interface ResendProps {
  editing: Editing;
  onClose(): void;
}

/** Laid out for editing, unless that would change more than white space, as it does to `2.0`. */
function laidOut(body = ''): string {
  const value = parseJson(body);
  return JSON.stringify(value) === body ? JSON.stringify(value, null, 2) : body;
}

function flawIn(json: string): string | undefined {
  try {
    JSON.parse(json);
    return undefined;
  } catch (error) {
    return `The input is not JSON, so nothing was sent. ${messageOf(error)}`;
  }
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

export function Resend({ editing: { exchange, request, body }, onClose }: ResendProps): JSX.Element {
  const { act, failure } = useAction();
  const [mistake, setMistake] = useState<string>();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const headers = Object.entries(request?.headers ?? {}).map((header) => header.join(': '));
  const whole = JSON.stringify(request ?? {});

  async function send(form: FormData): Promise<boolean> {
    const text = (name: string): string => String(form.get(name) ?? '');
    const [sign, newKey, deliberate] = ['sign', 'newKey', 'deliberate'].map((name) => form.has(name));
    if (!request) {
      const confirm = exchange.kind === 'tool' ? exchange.request.confirm : undefined;
      const step = { 'page.call': exchange.operation, with: parseJson(text('body')), confirm, deliberate };
      return (await act('call', { step })) !== undefined;
    }
    // A body that was not touched keeps its bytes, and so its digest.
    const sent = text('body') === laidOut(body) ? body : text('body');
    const edited = { method: text('method'), url: text('url'), headers: headersIn(text('headers')), body: sent };
    return (await act('resend', { exchange: exchange.id, request: edited, sign, newKey, deliberate })) !== undefined;
  }

  async function submit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    // An HTTP body may be anything, but a tool cannot be handed what is not JSON.
    const flaw = request ? undefined : flawIn(String(form.get('body')));
    setMistake(flaw);
    if (!flaw && (await send(form))) dialog.current?.close();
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
              <textarea name="headers" rows={9} wrap="off" spellcheck={false} defaultValue={headers.join('\n')} />
            </label>
          </>
        )}
        <label class="stack">
          {request ? 'Body' : 'Input'}
          <textarea name="body" rows={11} spellcheck={false} defaultValue={laidOut(body)} />
        </label>
        <div class="row">
          {request?.headers.signature && <Choice name="sign" label="Sign again" on />}
          {/idempotency-key|messageId/.test(whole) && <Choice name="newKey" label="As a new request, not a retry" on />}
          <Choice name="deliberate" label="Wrong on purpose" />
        </div>
        {mistake ? <Failure text={mistake} /> : failure}
        <div class="row">
          <button type="submit" class="button primary">
            Resend
          </button>
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          {whole.includes('[secret-') && (
            <span class="muted">Each [secret-N] is sent as the secret that it stands for.</span>
          )}
        </div>
      </form>
    </dialog>
  );
}
