import { at, listAt, stringAt } from '@seamline/protocols/json';
import { SIGNATURE_CODES } from '@seamline/protocols/signatures/http-verify';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { structuredContentOf } from './mcp.ts';

const REFUSAL_CODES: ReadonlySet<unknown> = new Set(Object.values(SIGNATURE_CODES));

/** The code of a refusal for the signature, in a transport error or in an error envelope. */
export function refusedForSignature({
  exchange,
  error,
  outcome,
}: Pick<UcpCall, 'exchange' | 'error' | 'outcome'>): string | undefined {
  const body = (error ?? outcome)?.value ?? (error && structuredContentOf(exchange));
  const errors = listAt(body, 'messages').filter((one) => (at(one, 'type') ?? 'error') === 'error');
  return [body, ...errors].map((one) => stringAt(one, 'code')).find((code) => REFUSAL_CODES.has(code));
}
