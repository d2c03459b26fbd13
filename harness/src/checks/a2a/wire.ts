import { ERROR_DOMAIN, ERROR_INFO, ERRORS, isA2aSpecific } from '@seamline/protocols/a2a/errors';
import { streams } from '@seamline/protocols/a2a/methods';
import { A2A_JSON, mediaType } from '@seamline/protocols/a2a/names';
import { EVENT_STREAM } from '@seamline/protocols/a2a/sse';
import { at, listAt, stringAt } from '@seamline/protocols/json';
import * as z from 'zod';
import { a2a, type Check, holds, quoted } from '../../core/check/check.ts';
import { bodyOf, inside, locate } from '../../core/trace/message.ts';
import { faultIn } from '../faults/fault-in.ts';
import { servedCalls, speaksBinding, titleOf } from '../readings/a2a/calls.ts';
import { sightings } from '../readings/a2a/tasks.ts';
import { groundsOf } from './grounds.ts';
import { editing, RPC } from './proving.ts';
import { isWrongError } from './refusal.ts';

export const idEchoed: Check = {
  id: 'a2a/request-id-echoed',
  level: 'error',
  rule: 'A JSON-RPC response, and each event of a stream, bears the id of its request.',
  source: a2a('9.3'),
  advice: 'Copy the id, with its type, into errors and into every event too.',
  *judge(trace) {
    for (const [call, grounds] of groundsOf(trace)) {
      const id = at(bodyOf(call.exchange, 'request'), 'id');
      if (call.binding !== 'JSONRPC' || id === undefined || grounds[0]?.name === 'malformed' || !speaksBinding(call))
        continue;
      for (const { path } of [...call.results, ...(call.error ? [call.error] : [])]) {
        const echo = locate(call.exchange, 'response', [...path.slice(0, -1), 'id']);
        yield holds(
          echo.value === id,
          echo,
          `${titleOf(call)} has the id ${quoted(id)}, and its answer has ${quoted(echo.value)}. They must be the same.`,
        );
      }
    }
  },
  faults: [
    faultIn(
      'a2a/streams',
      'events-without-request-id',
      'The agent gives its events an id of their own.',
      editing('SendStreamingMessage', { set: '$[?@.jsonrpc].id', to: 'event' }),
    ),
  ],
};

export const contentType: Check = {
  id: 'a2a/content-type',
  level: 'error',
  rule: `A result is application/json or ${A2A_JSON}, and a stream is ${EVENT_STREAM}.`,
  source: a2a('9.1'),
  advice: 'Set Content-Type. Clients decide by it whether to read one document or events.',
  *judge(trace) {
    for (const call of servedCalls(trace).filter(({ results }) => results[0]?.value !== undefined)) {
      const allowed = streams(call.method) ? [EVENT_STREAM] : ['application/json', A2A_JSON];
      const type = mediaType(call.exchange.response?.headers['content-type']);
      yield holds(
        allowed.includes(type),
        locate(call.exchange, 'response'),
        `The answer to ${titleOf(call)} is ${quoted(type)}, and not ${allowed.join(' or ')}.`,
      );
    }
  },
  faults: [
    faultIn(
      'a2a/unknown-tasks',
      'result-as-plain-text',
      'The agent labels its JSON as text/plain.',
      editing('ListTasks', { header: 'content-type', to: 'text/plain' }),
    ),
  ],
};

export const errorDetails: Check = {
  id: 'a2a/error-details',
  level: 'error',
  rule: 'Each detail of an error has an @type. Under HTTP+JSON an error of A2A has an ErrorInfo with its reason and domain.',
  source: a2a('11.6'),
  advice: `Answer {error: {code, status, message, details: [{"@type": "${ERROR_INFO}", reason, domain: "${ERROR_DOMAIN}"}]}}.`,
  *judge(trace) {
    for (const [call, grounds] of groundsOf(trace)) {
      const [ground] = grounds;
      const { error, binding, legacy } = call;
      if (!error || legacy || !speaksBinding(call) || call.version === '0.3') continue;
      const details = inside(error, binding === 'JSONRPC' ? 'data' : 'details');
      const typed = listAt(details.value).every((detail) => stringAt(detail, '@type'));
      yield holds(typed, details, `A detail of the error for ${titleOf(call)} has no @type.`, { cause: '@type' });
      const due = error.name ?? (ground?.optional ? undefined : ground?.errors[0]);
      if (binding === 'JSONRPC' || !due || !isA2aSpecific(due)) continue;
      if (!error.name && isWrongError(call, grounds)) continue;
      const info = listAt(details.value).find((detail) => at(detail, '@type') === ERROR_INFO);
      const whole = error.name && at(info, 'domain') === ERROR_DOMAIN;
      yield holds(
        whole,
        details,
        `The error for ${titleOf(call)} has no ErrorInfo with a reason of A2A and the domain ${ERROR_DOMAIN}.`,
        { cause: 'info' },
      );
    }
  },
  faults: [
    faultIn(
      'a2a/unknown-tasks',
      'error-without-reason',
      'The agent answers errors under HTTP+JSON without an ErrorInfo.',
      editing('GetTask', { remove: '$.error.details' }),
    ),
  ],
};

export const errorStatus: Check = {
  id: 'a2a/error-status',
  level: 'error',
  rule: 'Under HTTP+JSON each error of A2A has the status that the spec maps it to. One of 1.0.0 is a warning.',
  source: a2a('5.4'),
  advice:
    'Send the status that the spec gives the error. TaskNotFound is 404 and InvalidAgentResponse 500. Since 1.0.1 all others are 400.',
  *judge(trace) {
    for (const [call, grounds] of groundsOf(trace)) {
      const { error, binding, legacy, exchange } = call;
      // An error inside a stream comes after the status.
      if (binding === 'JSONRPC' || legacy || !error?.name || !isA2aSpecific(error.name) || error.path.length > 1)
        continue;
      const { http, formerly } = ERRORS[error.name];
      const status = exchange.response?.status;
      // With the status of the error that was due, it is the reason alone that is wrong.
      const due = grounds.some(({ errors }) => errors.some((name) => ERRORS[name].http === status));
      if (due && isWrongError(call, grounds)) continue;
      yield holds(status === http, error, `${error.name} came with HTTP ${status}. Expected HTTP ${http}.`, {
        level: status === formerly ? 'warning' : 'error',
      });
    }
  },
  faults: [
    faultIn('a2a/unknown-tasks', 'not-found-as-bad-request', 'The agent answers TaskNotFound with HTTP 400.', {
      on: { operation: 'GetTask', status: 404 },
      response: [{ status: 400 }],
    }),
  ],
};

const UTC = z.iso.datetime();

export const timestamps: Check = {
  id: 'a2a/timestamps-in-utc',
  level: 'error',
  rule: 'A timestamp is ISO 8601 and ends in Z.',
  source: a2a('5.6.1'),
  advice: "Convert to UTC and write Z. Python's isoformat() writes +00:00, or no zone at all.",
  *judge(trace) {
    for (const sighting of sightings(trace).filter(({ call }) => !call.legacy)) {
      const stamp = inside(sighting, 'status', 'timestamp');
      if (typeof stamp.value === 'string')
        yield holds(
          UTC.safeParse(stamp.value).success,
          stamp,
          `The timestamp ${quoted(stamp.value)} is not ISO 8601 in UTC, ending in Z.`,
        );
    }
  },
  faults: [
    faultIn('a2a/task-lifecycle', 'timestamp-with-offset', 'The agent writes timestamps with an offset.', {
      on: { operation: 'SendMessage', has: RPC },
      response: [{ replace: /(\.\d{3})Z"/g, with: '$1+00:00"' }],
    }),
  ],
};
