import { stringAt } from '@seamline/protocols/json';
import { cardReading } from '../../checks/readings/a2a/cards.ts';
import { agentCards, type Fetched } from '../../checks/readings/http/documents.ts';
import { signedMessages } from '../../checks/readings/http/signatures.ts';
import type { Trace } from '../../core/trace/trace.ts';
import type { ReportedSignature, RunDetail, Screenshot, Shot } from '../model/parts.ts';
import { redact } from '../secrets/redact.ts';
import { factTable } from './fact-table.ts';

function httpSignatures(trace: Trace): ReportedSignature[] {
  return signedMessages(trace).map(({ exchange, side, reading }) => {
    const place = { exchange: exchange.id, side, kind: 'http' } as const;
    if (!reading) return { ...place, verdict: 'unknown' };
    const { label, components, parameters, key, base, failure } = reading;
    const header = components && { label, components, ...parameters };
    return { ...place, verdict: failure ? 'invalid' : 'valid', header, key, text: base, failure };
  });
}

async function cardSignatures(trace: Trace, card: Fetched): Promise<ReportedSignature[]> {
  return (await cardReading(trace, card)).signatures.map(({ header, key, payload, failure }, index) => {
    const verdict = failure?.step === 'no-keys' ? 'unknown' : failure ? 'invalid' : 'valid';
    const encodedHeader = stringAt(card.value, 'signatures', index, 'protected');
    const place = { exchange: card.exchange.id, side: card.side };
    return { ...place, kind: 'card', verdict, header, key, text: payload, encodedHeader, failure };
  });
}

/** Pixels cannot be redacted, so a picture is kept only if the text in it needs no redaction. */
function cleared({ text, image, ...screenshot }: Shot, trace: Trace): Screenshot {
  return text !== undefined && redact(text, trace) === text ? { ...screenshot, image } : screenshot;
}

export async function detailOf(trace: Trace, shots: readonly Shot[] = []): Promise<RunDetail> {
  const cards = await Promise.all(agentCards(trace).map((card) => cardSignatures(trace, card)));
  return {
    facts: factTable(trace),
    signatures: [...cards.flat(), ...httpSignatures(trace)],
    screenshots: shots.map((shot) => cleared(shot, trace)),
  };
}
