import type { Party } from '../parties.ts';
import type { Exchange } from '../trace/trace.ts';
import { reachAdvice } from '../zones.ts';
import { credentialAdvice } from './credentials.ts';

/**
 * What became of one request, as far as a verdict needs to know.
 * `served`: the party did what a sound request asked. `answered`: it looked at a request that was not sound.
 * The others are named by what the user has to see to.
 */
export type AttemptOutcome = 'served' | 'answered' | 'refused' | 'unauthorized' | 'unavailable';

export interface Attempt {
  party: Party;
  operation: string;
  outcome: AttemptOutcome;
  /** Being served this shows that the party works at all. */
  vital?: boolean;
  /** How it was not served, to follow the party and the operation in a sentence. */
  said?: string;
  /** What to do if it is always refused. */
  advice?: string;
  /** The request was wrong on purpose. */
  deliberate?: boolean;
}

/** What a rate limiter or a gateway answers in a party's place. */
export const UNAVAILABLE: readonly number[] = [429, 502, 503, 504];
const LONGEST_WORDS = 300;

/** A party's own words, to end a sentence with. A part of them is never given, since it might be part of a secret. */
export function saying(words: string | undefined): string {
  return words && words.length <= LONGEST_WORDS ? `: ${JSON.stringify(words)}` : '';
}

/** The outcome of a request that was not looked at: nothing is listening, or a gateway or guard answered. */
export function turnedAway(
  exchange: Exchange,
  words?: string,
): Pick<Attempt, 'outcome' | 'said' | 'advice'> | undefined {
  if (exchange.kind !== 'http') return undefined;
  const { failure = '', request, response } = exchange;
  if (!response) {
    const said = `no answer: it ${failure.split(request.url).at(-1)?.trim()}`;
    const outcome = /refused the connection|does not resolve/.test(failure) ? 'unavailable' : 'refused';
    const advice = reachAdvice(failure);
    return { outcome, said, ...(advice && { advice }) };
  }
  const said = `HTTP ${response.status}${saying(words)}`;
  if (UNAVAILABLE.includes(response.status)) return { outcome: 'unavailable', said };
  if (![401, 403, 407].includes(response.status)) return undefined;
  return { outcome: 'unauthorized', said, advice: credentialAdvice(request.url, Object.keys(request.headers)) };
}
