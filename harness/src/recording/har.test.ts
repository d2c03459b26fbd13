import { expect, test } from 'vitest';
import { redact } from '../report/redact.ts';
import { capturedIn, HAR } from './har.ts';
import { recordedTrace } from './recorded-trace.ts';

test('cookies that HTTP/2 sent as several fields are each kept out of a report', () => {
  const cookies = ['theme=dark', 'session=0123456789abcdef0123'];
  const entry = {
    startedDateTime: '2026-01-01T00:00:00Z',
    request: {
      method: 'GET',
      url: 'https://shop.example/.well-known/ucp',
      headers: cookies.map((value) => ({ name: 'cookie', value })),
    },
    response: { status: 200, content: { text: '{}' } },
  };
  const { trace } = recordedTrace(capturedIn(HAR.parse({ log: { entries: [entry] } })));
  expect(redact('Hello, 0123456789abcdef0123', trace)).toBe('Hello, [secret-2]');
});
