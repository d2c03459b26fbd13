import type { JSX } from 'preact';
import type { ReportedSignature } from '../../src/report/model/parts.ts';
import { Badge } from '../ui/badge.tsx';
import { CopyButton } from '../ui/copy.tsx';
import { JsonView } from '../ui/json-view.tsx';
import { StatusIcon } from '../ui/status.tsx';

/** The stages of each kind of verification in their order, with the steps that can fail in each. */
const STAGES: Record<ReportedSignature['kind'], Record<string, readonly string[]>> = {
  http: {
    Headers: ['missing', 'syntax'],
    Key: ['key'],
    Algorithm: ['algorithm'],
    Digest: ['digest'],
    Signature: ['unsupported', 'encoding', 'other-key', 'signature'],
    Expiry: ['expired'],
    Coverage: ['coverage'],
  },
  card: {
    'Canonical form': ['card'],
    Header: ['header'],
    Algorithm: ['algorithm'],
    Key: ['no-keys', 'foreign-jku', 'key'],
    Signature: ['encoding', 'other-key', 'signature'],
  },
};

const VERDICTS = {
  valid: ['good', 'verifies'],
  invalid: ['bad', 'does not verify'],
  unknown: ['info', 'cannot be judged'],
} as const;

function base64url(text: string): string {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function Stages({ signature: { kind, failure, verdict } }: { signature: ReportedSignature }): JSX.Element {
  const stages = Object.entries(STAGES[kind]);
  const last = failure ? stages.findIndex(([, steps]) => steps.includes(failure.step)) : stages.length;
  const ending = verdict === 'unknown' ? 'untested' : 'failed';
  return (
    <ol class="stages">
      {stages.map(([name], place) => (
        <li key={name}>
          <StatusIcon status={place < last ? 'passed' : place === last ? ending : 'skipped'} /> {name}
        </li>
      ))}
    </ol>
  );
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

export function Signature({ signature }: { signature: ReportedSignature }): JSX.Element {
  const { kind, side, verdict, header, key, text, encodedHeader, failure } = signature;
  const [tone, words] = VERDICTS[verdict];
  const bytes = kind === 'card' && text !== undefined ? `${encodedHeader}.${base64url(text)}` : text;
  return (
    <div class="stack signature">
      <p class="row">
        <strong>The {kind === 'card' ? 'card' : side}'s signature</strong> <Badge tone={tone}>{words}</Badge>
      </p>
      {verdict === 'unknown' && !failure ? (
        <p class="muted">The trace lacks the signer's keys, or the bytes that were signed.</p>
      ) : (
        <Stages signature={signature} />
      )}
      {failure && <p class={`callout ${tone}`}>The signature fails: {failure.reason}.</p>}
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
