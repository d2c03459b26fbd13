import { type JsonObject, stringAt } from '@seamline/protocols/json';
import type { Screenshot, Shot } from '../drivers/browser/camera.ts';
import { cardReading } from '../trace/card-readings.ts';
import { agentCards } from '../trace/documents.ts';
import type { Side } from '../trace/message.ts';
import { signedMessages } from '../trace/signatures.ts';
import type { Trace } from '../trace/trace.ts';
import { type FactLine, factTable } from './fact-table.ts';
import { redact } from './redact.ts';

export interface ReportedSignature {
  exchange: number;
  side: Side;
  kind: 'http' | 'card';
  /** `unknown`: the trace lacks the signer's keys, or the bytes that were signed. */
  verdict: 'valid' | 'invalid' | 'unknown';
  /** The protected header of a JWS, or the Signature-Input of an HTTP message, decoded. */
  header?: JsonObject;
  key?: JsonObject;
  /** The signature base of an HTTP message, or the canonical text of a card. */
  text?: string;
  /** The protected header as it was sent, which a JWS signs along with the text. */
  encodedHeader?: string;
  failure?: { step: string; reason: string };
}

/** What only the viewer shows of a run. */
export interface RunDetail {
  facts: FactLine[];
  /** Absent where they were not read before the redaction, after which none would verify. */
  signatures?: ReportedSignature[];
  screenshots: Screenshot[];
}

function httpSignatures(trace: Trace): ReportedSignature[] {
  return signedMessages(trace).map(({ exchange, side, reading }) => {
    const place = { exchange: exchange.id, side, kind: 'http' } as const;
    if (!reading) return { ...place, verdict: 'unknown' };
    const { label, components, parameters, key, base, failure } = reading;
    const header = components && { label, components, ...parameters };
    return { ...place, verdict: failure ? 'invalid' : 'valid', header, key, text: base, failure };
  });
}

function cardSignatures(trace: Trace): ReportedSignature[] {
  return agentCards(trace).flatMap((card) =>
    cardReading(trace, card).signatures.map(({ header, key, payload, failure }, index): ReportedSignature => {
      const verdict = failure?.step === 'no-keys' ? 'unknown' : failure ? 'invalid' : 'valid';
      const encodedHeader = stringAt(card.value, 'signatures', index, 'protected');
      const place = { exchange: card.exchange.id, side: card.side };
      return { ...place, kind: 'card', verdict, header, key, text: payload, encodedHeader, failure };
    }),
  );
}

/** Pixels cannot be redacted, so a picture is kept only if the text in it needs no redaction. */
function cleared({ text, image, ...screenshot }: Shot, trace: Trace): Screenshot {
  return text !== undefined && redact(text, trace) === text ? { ...screenshot, image } : screenshot;
}

export function detailOf(trace: Trace, shots: readonly Shot[] = []): RunDetail {
  return {
    facts: factTable(trace),
    signatures: [...cardSignatures(trace), ...httpSignatures(trace)],
    screenshots: shots.map((shot) => cleared(shot, trace)),
  };
}
