import { UsageError } from '../../core/errors.ts';
import { type Fault, LONGEST_DELAY_MS } from '../../core/faults/fault.ts';
import type { Selector } from '../../core/faults/selector.ts';
import { PARTIES, type Party } from '../../core/parties.ts';
import { unknownWord } from '../../core/spelling.ts';
import { NETWORK_EVENTS, type NetworkEvent } from '../../core/trace/trace.ts';

const SUMMARIES: Record<NetworkEvent, string> = {
  'lost-answer': 'The request arrives, and its answer does not.',
  duplicate: 'The request arrives twice.',
  delay: 'The request arrives five seconds late.',
  reset: 'The connection is reset before the request arrives.',
  'http-429': 'A gateway turns the request away with 429 and Retry-After.',
  'http-503': 'A gateway turns the request away with 503 and Retry-After.',
};

const MOST_TIMES = 99;

function networkFault(id: string, network: NetworkEvent, on: Selector, delayMs?: number): Fault {
  const summary = delayMs ? `The request arrives ${delayMs} ms late.` : SUMMARIES[network];
  return { id, summary, scenario: 'journeys/agent-alone', rules: [{ on, network, ...(delayMs && { delayMs }) }] };
}

/** Unless its id says otherwise, a network fault hits the first attempt to complete a checkout. */
export const NETWORK_FAULTS: readonly Fault[] = NETWORK_EVENTS.map((event) =>
  networkFault(event, event, { operation: 'complete_checkout', nth: 1 }),
);

function partyNamed(name: string): Party {
  const party = PARTIES.find((one) => one === name);
  if (party) return party;
  throw new UsageError(unknownWord('party', name, PARTIES));
}

/** Reads `EVENT:[FROM-]TO[:OPERATION[:TIMES]]`, such as `reset:agent-checkout:create_checkout` or `delay-300ms:checkout`. */
export function aimedNetworkFault(id: string): Fault {
  const [name = '', hop = '', operation, times = '1', ...extra] = id.split(':');
  const [, span, unit] = /^delay-([1-9]\d*)(m?s)$/.exec(name) ?? [];
  const delayMs = span === undefined ? undefined : Number(span) * (unit === 's' ? 1000 : 1);
  if (delayMs ? delayMs > LONGEST_DELAY_MS : name.startsWith('delay-'))
    throw new UsageError(`Write the delay in ${id} as delay-300ms or delay-2s, up to ${LONGEST_DELAY_MS / 1000}s.`);
  const event = delayMs ? 'delay' : NETWORK_EVENTS.find((one) => one === name);
  if (!event) throw new UsageError(unknownWord('network fault', name, NETWORK_EVENTS));
  const [to, from, third] = hop.split('-').map(partyNamed).reverse();
  if (third || extra.length > 0 || !/^[1-9]\d*$/.test(times) || Number(times) > MOST_TIMES) {
    throw new UsageError(`Write ${id} as ${event}:[FROM-]TO[:OPERATION[:TIMES]], with TIMES from 1 to ${MOST_TIMES}.`);
  }
  const nth = Array.from({ length: Number(times) }, (_, index) => index + 1);
  return networkFault(id, event, { from, to, operation: operation || undefined, nth }, delayMs);
}
