import { stringAt } from '@seamline/protocols/json';
import { cardSignature, cardSignatureTyped } from '../../checks/a2a/card-signature.ts';
import { cardReading } from '../../checks/readings/a2a/cards.ts';
import { agentCards, type Fetched } from '../../checks/readings/http/documents.ts';
import { signedMessages } from '../../checks/readings/http/signatures.ts';
import {
  digestMatches,
  signatureCoverage,
  signatureNamesNoAlgorithm,
  signatureVerifies,
  signingKeyPublished,
} from '../../checks/ucp/signatures/signer.ts';
import type { Failure } from '../../core/check/check.ts';
import { grouped } from '../../core/trace/lookup.ts';
import type { Place } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import type { ReportedSignature, RunDetail, Screenshot, Shot } from '../model/parts.ts';
import { redact } from '../secrets/redact.ts';
import { factTable } from './fact-table.ts';

const SIGNATURE_CHECKS = [
  ...[cardSignature, cardSignatureTyped],
  ...[signingKeyPublished, digestMatches, signatureVerifies, signatureCoverage, signatureNamesNoAlgorithm],
];

/** `index` is the place of a signature among those of a card. */
type Objections = (message: Place, index?: number) => ReportedSignature['objections'];

async function objectionsIn(trace: Trace): Promise<Objections> {
  const all: (Failure & { check: string })[] = [];
  for (const { id, judge } of SIGNATURE_CHECKS)
    for await (const verdict of judge(trace)) if (verdict.kind === 'fail') all.push({ ...verdict, check: id });
  const byExchange = grouped(all, ({ place }) => place.exchange);
  return ({ exchange, side }, index) =>
    (byExchange.get(exchange) ?? [])
      .filter(({ place }) => place.side === side && (place.path[1] ?? index) === index)
      .map(({ check, message }) => ({ check, message }));
}

function httpSignatures(trace: Trace, objectionsTo: Objections): ReportedSignature[] {
  return signedMessages(trace).map((message) => {
    const { exchange, side, reading } = message;
    const place = { exchange: exchange.id, side, kind: 'http', objections: objectionsTo(message) } as const;
    if (!reading) return { ...place, verdict: 'unknown' };
    const { label, components, parameters, key, base, failure } = reading;
    const header = components && { label, components, ...parameters };
    return { ...place, verdict: failure ? 'invalid' : 'valid', header, key, text: base, failure };
  });
}

async function cardSignatures(trace: Trace, card: Fetched, objectionsTo: Objections): Promise<ReportedSignature[]> {
  return (await cardReading(trace, card)).signatures.map(({ header, key, payload, failure }, index) => {
    const verdict = failure?.step === 'no-keys' ? 'unknown' : failure ? 'invalid' : 'valid';
    const encodedHeader = stringAt(card.value, 'signatures', index, 'protected');
    const place = { exchange: card.exchange.id, side: card.side, objections: objectionsTo(card, index) };
    return { ...place, kind: 'card', verdict, header, key, text: payload, encodedHeader, failure };
  });
}

/** Pixels cannot be redacted, so a picture is kept only if the text in it needs no redaction. */
function cleared({ text, image, ...screenshot }: Shot, trace: Trace): Screenshot {
  return text !== undefined && redact(text, trace) === text ? { ...screenshot, image } : screenshot;
}

export async function detailOf(trace: Trace, shots: readonly Shot[] = []): Promise<RunDetail> {
  const objectionsTo = await objectionsIn(trace);
  const cards = await Promise.all(agentCards(trace).map((card) => cardSignatures(trace, card, objectionsTo)));
  return {
    facts: factTable(trace),
    signatures: [...cards.flat(), ...httpSignatures(trace, objectionsTo)],
    screenshots: shots.map((shot) => cleared(shot, trace)),
  };
}
