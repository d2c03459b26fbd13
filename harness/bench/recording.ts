import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import type { HttpHeaders } from '@seamline/protocols/http';
import { packagePath } from '../src/core/paths.ts';
import { type HttpExchange, httpExchanges } from '../src/core/trace/trace.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { outsideTrace } from '../src/testbed/outside-trace.ts';
import { startTestbed } from '../src/testbed/testbed.ts';
import { ucpClient } from './ucp-client.ts';

const FOLDER = packagePath('harness/bench/dist');

function entryOf({ at, durationMs, request, response }: HttpExchange): object {
  const fields = (headers: HttpHeaders = {}): object[] =>
    Object.entries(headers).map(([name, value]) => ({ name, value }));
  const { method, url, headers, body } = request;
  return {
    startedDateTime: new Date(at).toISOString(),
    time: durationMs,
    request: { method, url, headers: fields(headers), postData: body && { text: body } },
    response: { status: response?.status, headers: fields(response?.headers), content: { text: response?.body } },
  };
}

/** A HAR file of signed purchases from our business. It is made once, and kept. */
export async function recordingFile(entries: number): Promise<string> {
  const path = `${FOLDER}/recording-${entries}.har`;
  if (existsSync(path)) return path;
  const testbed = await startTestbed({ catalogue: CATALOGUE });
  const { checkout } = testbed.urls;
  const client = await ucpClient({ checkout, direct: {}, shop: testbed.shop });
  await fetch(`${checkout}/.well-known/ucp`);
  while (testbed.tap.exchanges.length < entries) await client.buy(checkout);
  const log = { version: '1.2', entries: httpExchanges(outsideTrace(testbed)).map(entryOf) };
  await Promise.all([client.close(), testbed.close()]);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(path, JSON.stringify({ log }));
  return path;
}
