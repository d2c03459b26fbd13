import { listAt } from '@seamline/protocols/json';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { type Attempt, saying } from '../../core/check/attempt.ts';
import { type Trace, toolCalls, toolLists } from '../../core/trace/trace.ts';
import { decisionDuring } from '../readings/deal/decisions.ts';
import { proseOf, surelyFailed } from './successes.ts';

/**
 * A page works if it lists its tools, and those that are called do not all fail. One tool may well refuse an input
 * that was made up, so all of them count as one operation. An answer whose words alone cast doubt leaves its tool
 * untested, and counts here.
 */
export function pageAttempts(trace: Trace): Attempt[] {
  const about = { party: 'page', operation: 'its tools', vital: true } as const;
  const calls = toolCalls(trace).filter((call) => !call.deliberate && decisionDuring(trace, call)?.approved !== false);
  if (calls.length === 0) return toolLists(trace).length > 0 ? [{ ...about, outcome: 'answered' }] : [];
  return calls.map((call) => {
    const { operation, response, failure } = call;
    if (!surelyFailed(call)) return { ...about, outcome: 'served' };
    const value = toolValue(response?.output);
    const words = failure ?? response?.error ?? explanationIn(listAt(value, 'errors')[0] ?? value) ?? proseOf(call);
    return { ...about, outcome: 'refused', said: `failures, as from ${operation}${saying(words)}` };
  });
}
