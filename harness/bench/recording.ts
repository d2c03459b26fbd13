import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import type { HttpHeaders } from '@seamline/protocols/http';
import { type HttpExchange, httpExchanges } from '../src/core/trace/trace.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { outsideTrace } from '../src/testbed/outside-trace.ts';
import { startTestbed } from '../src/testbed/testbed.ts';
import { FOLDER, saved } from './inputs.ts';
import { CLI, preloading, type Row, row } from './measure.ts';
import { ucpClient } from './ucp-client.ts';

const ENTRIES = 20_000;
const USAGE = "process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))";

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
async function recordingFile(entries: number): Promise<string> {
  const name = `recording-${entries}.har`;
  if (existsSync(`${FOLDER}/${name}`)) return `${FOLDER}/${name}`;
  const testbed = await startTestbed({ catalogue: CATALOGUE });
  const { checkout } = testbed.urls;
  const client = await ucpClient({ checkout, direct: {}, shop: testbed.shop });
  await fetch(`${checkout}/.well-known/ucp`);
  while (testbed.tap.exchanges.length < entries) await client.buy(checkout);
  const log = { version: '1.2', entries: httpExchanges(outsideTrace(testbed)).map(entryOf) };
  await Promise.all([client.close(), testbed.close()]);
  return saved(name, { log });
}

async function usageOf(args: readonly string[]): Promise<{ ms: number; megabytes: number }> {
  const { stderr } = await promisify(execFile)(process.execPath, [...preloading(USAGE), ...args]);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(stderr);
  return { ms: (userCPUTime + systemCPUTime) / 1000, megabytes: maxRSS / 1000 };
}

/** CPU time and peak memory, beside those of a process that only parses the file and its bodies, and verifies one signature for each that it holds. */
export async function recording(): Promise<Row[]> {
  const file = await recordingFile(ENTRIES);
  const least = `const { generateKeyPairSync, sign, verify } = require('node:crypto');
    const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const signature = sign('sha256', '', privateKey);
    const { entries } = JSON.parse(require('node:fs').readFileSync(${JSON.stringify(file)}, 'utf8')).log;
    for (const message of entries.flatMap(({ request, response }) => [request, response])) {
      message.body = JSON.parse((message.postData ?? message.content)?.text || 'null');
      if (message.headers.some(({ name }) => name === 'signature')) verify('sha256', '', publicKey, signature);
    }`;
  const [ours, floor] = [await usageOf([CLI, 'check', file, '--reporter', 'list']), await usageOf(['-e', least])];
  return [
    row('recording', ours.ms, floor.ms, 'times as long'),
    row('recording-memory', ours.megabytes, floor.megabytes, 'times as much', 'MB'),
  ];
}
