import { Agent, request as httpsRequest } from 'node:https';
import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import * as z from 'zod';
import { type HttpExchange, TLS_OFFER } from '../../core/trace/trace.ts';
import { LOCAL_REACH } from '../../net/address.ts';
import { connectTo } from '../../net/proxy.ts';
import type { Parties, Timing } from '../../testbed/parts.ts';
import { type StepKind, stepKind } from './step.ts';

const OLD_TLS = 'TLSv1.2';

/** The request is bare and its answer is only counted, so the certificate is left for other requests to verify. */
async function askOverOldTls(
  { url, headers }: HttpRequest,
  { target, timeoutMs }: Parties & Timing,
): Promise<HttpResponse> {
  const place = new URL(url);
  const signal = AbortSignal.timeout(timeoutMs);
  const socket = await connectTo(place, target?.reach ?? LOCAL_REACH, signal);

  return new Promise((resolve, reject) => {
    httpsRequest(place, {
      method: 'HEAD',
      headers: { 'user-agent': headers['user-agent'] ?? '' },
      agent: new Agent({ socket }),
      maxVersion: OLD_TLS,
      rejectUnauthorized: false,
      signal,
    })
      .on('response', (answer) => {
        answer.destroy();
        resolve({ status: answer.statusCode ?? 0, headers: {}, body: '', tls: OLD_TLS });
      })
      .on('error', reject)
      .end();
  });
}

/** A server turns a version down with an alert, or by hanging up. */
const REFUSALS = /^(EPROTO|ECONNRESET|ERR_SSL_)/;

export const tlsOffer: StepKind = stepKind(
  { 'tls.offer': z.literal(OLD_TLS).describe('Calls the REST endpoint with no newer TLS. The result is {accepted}') },
  async (_, { assistant, testbed }) => {
    const url = endpointOf(await assistant.discovery.profile(), 'rest');
    if (!url?.startsWith('https:')) throw new Error("The business's profile offers no REST endpoint over HTTPS.");
    const hop = { from: 'assistant', to: 'checkout', protocol: 'ucp', operation: TLS_OFFER, deliberate: true } as const;
    const request = { method: 'HEAD', url, headers: {} };
    const accepted = await testbed.tap
      .pass<HttpExchange>({ ...hop, kind: 'http', request }, (sent) => askOverOldTls(sent, testbed))
      .then(
        () => true,
        (error: unknown) => {
          if (REFUSALS.test(stringAt(error, 'code') ?? '')) return false;
          throw error;
        },
      );
    return { value: { accepted } };
  },
  () => ['checkout', 'rest', 'https'],
);
