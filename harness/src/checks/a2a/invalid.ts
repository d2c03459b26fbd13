// What makes the body or the parameters of a request invalid.
import { rpcRequest } from '@seamline/protocols/a2a/messages';
import { A2A_JSON, mediaType } from '@seamline/protocols/a2a/names';
import { at, isObject, stringAt } from '@seamline/protocols/json';
import { quoted } from '../../core/check/check.ts';
import { bodyOf } from '../../core/trace/message.ts';
import { type Trace, view } from '../../core/trace/trace.ts';
import { type A2aCall, a2aCalls, probedSchemaOf } from '../readings/a2a/calls.ts';
import { dotted } from '../schemas/conforms.ts';
import type { Ground } from './ground.ts';

const INVALID = ['InvalidParams', 'InvalidRequest'] as const;

/** The Content-Type of a request whose body is not labelled as JSON. */
export function otherLabel({ exchange: { request } }: A2aCall): string | undefined {
  const type = mediaType(request.headers['content-type']);
  return request.body && type && !['application/json', A2A_JSON].includes(type) ? type : undefined;
}

export function envelopeFlaw(call: A2aCall): Ground | undefined {
  const { binding, exchange, method } = call;
  const label = otherLabel(call);
  if (label) return { flaw: `is labelled ${quoted(label)}`, errors: [], optional: true };
  if (binding !== 'JSONRPC') return undefined;
  const body = bodyOf(exchange, 'request');
  if (body === undefined) return { flaw: 'is not JSON', errors: ['ParseError'] };
  const [issue] = (!Array.isArray(body) && rpcRequest.safeParse(body).error?.issues) || [];
  // It does no harm to serve a request whose meaning is plain.
  if (issue)
    return { flaw: `is not JSON-RPC 2.0 (${described(body, issue)})`, errors: ['InvalidRequest'], mild: !!method };
  // An extension may add methods, so only the sender knows that one does not exist.
  const absent = !method && exchange.deliberate;
  const empty = at(body, 'method') === '' ? (['InvalidRequest'] as const) : [];
  return absent ? { flaw: 'names no method of A2A', errors: ['MethodNotFound', ...empty] } : undefined;
}

function described(body: unknown, { path, message }: { path: PropertyKey[]; message: string }): string {
  const [member, value] = [dotted(path) || 'its parameters', at(body, ...path)];
  return value === undefined ? `lacks ${member}` : `has ${quoted(value)} as ${member} (${message})`;
}

function schemaFlaw(call: A2aCall): Ground | undefined {
  const { request, legacy, binding } = call;
  const twoShapes = legacy && binding === 'HTTP+JSON';
  if (twoShapes && at(request.value, 'message', 'parts')) return undefined;
  const [issue] = probedSchemaOf(call)?.safeParse(request.value).error?.issues ?? [];
  if (!issue) return undefined;
  const [member, value] = [dotted(issue.path) || 'its parameters', at(request.value, ...issue.path)];
  // No task has the empty id.
  const absent = value === '' && /^(id|taskId)$/.test(member) ? (['TaskNotFound'] as const) : [];
  // The schema of 0.3 sets no least length.
  const optional = (legacy && issue.code === 'too_small') || (twoShapes && value === undefined && member !== 'message');
  return { flaw: described(request.value, issue), member, optional, errors: [...INVALID, ...absent] };
}

const pageTokens = view(
  (trace: Trace): Set<unknown> => new Set(a2aCalls(trace).map(({ results }) => at(results[0]?.read, 'nextPageToken'))),
);

/** Only a flaw that was meant has to be refused, since ProtoJSON parsers take spellings that the schema does not. */
export function paramsFlaw(call: A2aCall, trace: Trace): Ground | undefined {
  const { exchange, binding, method, params } = call;
  if (!exchange.deliberate) return undefined;
  // In 0.3 a cancellation has nothing to read in its body.
  const optional = call.legacy && method === 'CancelTask';
  if (binding === 'HTTP+JSON' && exchange.request.body && !isObject(bodyOf(exchange, 'request')))
    return {
      flaw: 'has a body that is no JSON object',
      member: 'its body',
      errors: [...INVALID, 'ParseError'],
      optional,
    };
  const flaw = schemaFlaw(call);
  if (flaw) return flaw;
  const [url, token] = [stringAt(params, 'url'), method === 'ListTasks' && stringAt(params, 'pageToken')];
  if (url !== undefined && !URL.canParse(url))
    return { flaw: `has ${quoted(url)} where a URL belongs`, member: 'url', errors: INVALID };
  if (!token || pageTokens(trace).has(token)) return undefined;
  return { flaw: `has the pageToken ${quoted(token)} that no page gave`, member: 'pageToken', errors: INVALID };
}
