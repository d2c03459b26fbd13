import type { JSX } from 'preact';
import type { SignatureStanding, SignatureStatus } from '../../src/report/detail/signature-status.ts';
import type { ReportedSignature } from '../../src/report/model/parts.ts';
import { Badge } from '../ui/badge.tsx';
import { CopyButton } from '../ui/copy.tsx';
import { JsonView } from '../ui/json-view.tsx';
import { StatusIcon, toneOf } from '../ui/status.tsx';

const WORDS: Record<SignatureStatus, string> = {
  passed: 'verifies',
  failed: 'fails',
  warned: 'has a warning',
  accepted: 'fails, accepted by the baseline',
  untested: 'untested',
  skipped: 'not judged',
};

function base64url(text: string): string {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function Part({ title, text, raw }: { title: string; text: string | undefined; raw?: boolean }): JSX.Element | null {
  if (text === undefined) return null;
  return (
    <details open>
      <summary class="eyebrow">{title}</summary>
      <div class="copyable">
        <CopyButton text={text} />
        {raw ? <pre class="code">{text}</pre> : <JsonView text={text} />}
      </div>
    </details>
  );
}

export function Signature({
  signature,
}: {
  signature: Omit<ReportedSignature, 'objections'> & SignatureStanding;
}): JSX.Element {
  const { kind, side, header, key, text, encodedHeader, failure, status, stages, objections, reason } = signature;
  const bytes = kind === 'card' && text !== undefined ? `${encodedHeader}.${base64url(text)}` : text;
  return (
    <div class="stack signature">
      <p class="row">
        <strong>The {kind === 'card' ? 'card' : side}'s signature</strong>{' '}
        <Badge tone={toneOf(status)}>{WORDS[status]}</Badge>
      </p>
      {stages.length > 0 && (
        <ol class="stages">
          {stages.map((stage) => (
            <li key={stage.name}>
              <StatusIcon status={stage.status} /> {stage.name}
            </li>
          ))}
        </ol>
      )}
      {objections.map((one) => (
        <p key={one.check} class={`callout ${toneOf(one.status)}`}>
          <strong>{one.check}</strong> {one.message}
        </p>
      ))}
      {status === 'untested' && (
        <p class="callout info">{reason ?? "The trace lacks the signer's keys, or the bytes that were signed."}</p>
      )}
      {status === 'skipped' && failure && <p class="callout">The signature fails: {failure.reason}.</p>}
      <Part title="Decoded header" text={JSON.stringify(header)} />
      <Part title="Key" text={JSON.stringify(key)} />
      {kind === 'card' && <Part title="Canonical card" text={text} raw />}
      <Part title="Signed bytes" text={bytes} raw />
      {text?.includes('[secret-') && (
        <p class="muted">Each [secret-…] stands for a secret, which was signed in its place.</p>
      )}
    </div>
  );
}
