import { ERRORS, type ErrorName, isA2aSpecific } from '@seamline/protocols/a2a/errors';
import { isEventStream } from '@seamline/protocols/a2a/sse';
import { at } from '@seamline/protocols/json';
import { fail, PASS, quoted, type Verdict } from '../../core/check/check.ts';
import { whyNotJson } from '../../core/check/not-json.ts';
import { locate } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { type A2aCall, hasCrashed, titleOf } from '../readings/a2a/calls.ts';
import type { Ground } from './ground.ts';
import { type GroundName, groundsOf } from './grounds.ts';

/** What tells one kind of answer from another. Baselines store it, so its wording is fixed. */
export function causeOf({ error, results, exchange, binding }: A2aCall): string {
  if (!error) return results.length > 0 ? 'a result' : 'neither a result nor an error';
  const code = at(error.value, 'code');
  const number = binding === 'JSONRPC' && code !== undefined ? quoted(code) : `HTTP ${exchange.response?.status}`;
  return error.name ? `${error.name} (${number})` : number;
}

/** What a call was answered with, in a few words. */
export function outcomeOf(call: A2aCall): string {
  const { error, results, exchange } = call;
  const signal = causeOf(call);
  if (error) return signal.startsWith('HTTP') ? signal : `the error ${signal}`;
  if (results.length > 0) return 'a successful result';
  const { status, headers, body } = exchange.response ?? {};
  if (isEventStream(headers)) return 'a stream that has neither a result nor an error';
  return `HTTP ${status} and a body that ${whyNotJson(body) ?? 'has neither "result" nor "error"'}`;
}

/** Under HTTP+JSON an error without a reason is known by its status. That the reason is missing is a finding of its own. */
function isError({ error, binding, legacy, exchange }: A2aCall, name: ErrorName): boolean {
  if (error?.name === name) return true;
  const { http, formerly } = ERRORS[name];
  const byStatus = binding === 'HTTP+JSON' && (legacy || !error?.name || !isA2aSpecific(error.name));
  const statuses = name === 'InvalidParams' ? [http, 422] : [http, formerly];
  return error !== undefined && byStatus && statuses.includes(exchange.response?.status);
}

/** 0.3 gives no statuses for HTTP+JSON. */
function anyWillDo({ legacy, binding }: A2aCall, { errors }: Ground): boolean {
  return errors.length === 0 || (legacy && binding === 'HTTP+JSON');
}

function meets(call: A2aCall, ground: Ground): boolean {
  if (!call.error) return Boolean(ground.optional);
  return anyWillDo(call, ground) ? !hasCrashed(call) : ground.errors.some((name) => isError(call, name));
}

/** Whether a call got an error, but none that its flaws call for. That is one finding, whatever else the error lacks. */
export function isWrongError(call: A2aCall, grounds: readonly Ground[]): boolean {
  return call.error !== undefined && grounds.length > 0 && !grounds.some((ground) => meets(call, ground));
}

/**
 * Judges the calls whose most basic flaw is of one kind. Where a request has several, the spec does not say which
 * comes first, so the error for any of them is no failure. A wrong code among JSON-RPC's own is only a warning.
 */
export function* refusals(trace: Trace, kind: GroundName): Iterable<Verdict> {
  for (const [call, grounds] of groundsOf(trace)) {
    // A method that is not there crashes on every request, whatever else is wrong with it.
    const absent = hasCrashed(call) ? 'capability' : undefined;
    const ground = grounds.find(({ name, optional }) => !optional || name === absent) ?? grounds[0];
    if (ground?.name !== kind) continue;
    // Where any error will do, one that answers another flaw shows nothing.
    const forAnother = grounds.some(({ errors }) => errors.some((name) => name === call.error?.name));
    if (ground.errors.length === 0 && forAnother) continue;
    if (meets(call, ground)) yield PASS;
    else if (!call.error || !grounds.some((other) => meets(call, other))) {
      const {
        member,
        errors: [right],
      } = ground;
      const expected = right
        ? `${right} (${call.binding === 'JSONRPC' ? ERRORS[right].code : `HTTP ${ERRORS[right].http}`})`
        : call.error
          ? 'an error that gives the cause'
          : 'an error';
      const mild = call.error ? anyWillDo(call, ground) || (right && !isA2aSpecific(right)) : ground.mild;
      const actual = outcomeOf(call);
      yield fail(
        call.error ?? locate(call.exchange, 'response'),
        `The agent was sent ${titleOf(call)}, which ${ground.flaw}. It answered with ${actual}. Expected ${expected}.`,
        {
          expected,
          actual,
          whole: true,
          ...(member && { member, cause: causeOf(call) }),
          ...(mild && { level: 'warning' }),
        },
      );
    }
  }
}
