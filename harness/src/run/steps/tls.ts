import { Agent, request as httpsRequest } from 'node:https';
import type { HttpRequest, HttpResponse } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import * as z from 'zod';
import { type HttpExchange, TLS_OFFER } from '../../core/trace/trace.ts';
import { LOCAL_REACH } from '../../net/address.ts';
import { connectTo } from '../../net/proxy.ts';
import { headOf } from '../../net/wire.ts';
import type { Parties, Timing } from '../../testbed/parts.ts';
import { type StepKind, stepKind } from './step.ts';

const OLD_TLS = z.enum(['TLSv1.2', 'TLSv1.1']);

/** The request is bare and its answer is only counted, so the certificate is left for other requests to verify. */
async function askOverOldTls(
  { url, headers }: HttpRequest,
  { target, timeoutMs }: Parties & Timing,
  tls: z.output<typeof OLD_TLS>,
): Promise<HttpResponse> {
  const place = new URL(url);
  const signal = AbortSignal.timeout(timeoutMs);
  const socket = await connectTo(place, target?.reach ?? LOCAL_REACH, signal);

  return new Promise((resolve, reject) => {
    httpsRequest(place, {
      method: 'HEAD',
      headers: { 'user-agent': headers['user-agent'] ?? '' },
      agent: new Agent({ socket }),
      maxVersion: tls,
      // OpenSSL offers what is older than TLS 1.2 only at its lowest level of security.
      minVersion: 'TLSv1',
      ciphers: 'DEFAULT:@SECLEVEL=0',
      rejectUnauthorized: false,
      signal,
    })
      .on('response', (answer) => {
        resolve({ ...headOf(answer), headers: {}, body: '' });
        answer.destroy();
      })
      .on('error', reject)
      .end();
  });
}

/** A server turns a version down with an alert, or by hanging up. */
const REFUSALS = /^(EPROTO|ECONNRESET|ERR_SSL_)/;

export const tlsOffer: StepKind = stepKind(
  {
    'tls.offer': OLD_TLS.describe(
      'Calls the REST endpoint with no newer TLS than 1.2, or the token endpoint with no newer than 1.1. The result is {accepted}',
    ),
  },
  async ({ 'tls.offer': tls }, { assistant, testbed }) => {
    const rest = tls === 'TLSv1.2';
    const url = rest
      ? endpointOf(await assistant.discovery.profile(), 'rest')
      : (await assistant.accounts.linker.server()).token_endpoint;
    if (!url?.startsWith('https:'))
      throw new Error(`The business offers no ${rest ? 'REST' : 'token'} endpoint over HTTPS.`);
    const party = rest
      ? ({ to: 'checkout', protocol: 'ucp' } as const)
      : ({ to: 'identity', protocol: 'oauth' } as const);
    const hop = { from: 'assistant', ...party, operation: TLS_OFFER, deliberate: true } as const;
    const request = { method: 'HEAD', url, headers: {} };
    const accepted = await testbed.tap
      .pass<HttpExchange>({ ...hop, kind: 'http', request }, (sent) => askOverOldTls(sent, testbed, tls))
      .then(
        () => true,
        (error: unknown) => {
          if (REFUSALS.test(stringAt(error, 'code') ?? '')) return false;
          throw error;
        },
      );
    return { value: { accepted } };
  },
  (step) => ['checkout', step['tls.offer'] === 'TLSv1.2' ? 'rest' : 'identity', 'https'],
);
