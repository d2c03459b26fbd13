import * as z from 'zod';
import { need } from '../../discovery/need.ts';
import { httpSend } from './http.ts';
import { deliberate, type StepKind, stepKind } from './step.ts';

export const identityCall: StepKind = stepKind(
  {
    'identity.call': z.literal('gated').describe('Gets what shop.gated names. The result is that of http.send'),
    token: z.string().optional().describe('The bearer token; by default there is none'),
    deliberate,
  },
  ({ token, deliberate }, context) => {
    const { gated } = context.testbed.shop;
    if (!gated) throw new Error('The config has no shop.gated.');
    const { scopes: gate, ...place } = gated;
    const headers = { authorization: token === undefined ? null : `Bearer ${token}` };
    // A credential of the config would stand in for the missing token.
    context.testbed.tap.anonymous = token === undefined;
    return httpSend.run({ 'http.send': 'GET', ...place, headers, gate, deliberate }, context);
  },
  () => [need('shop', 'gated')],
);
