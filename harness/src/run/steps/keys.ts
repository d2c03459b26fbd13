import { rotate } from '@seamline/protocols/signatures/keys';
import * as z from 'zod';
import { type StepKind, stepKind } from './step.ts';

export const keysRotate: StepKind = stepKind(
  {
    'keys.rotate': z
      .enum(['assistant', 'agent', 'checkout'])
      .describe('The party signs with a new key from here on, and publishes it beside the old one'),
  },
  async ({ 'keys.rotate': party }, { testbed }) => {
    rotate(testbed.keys[party]);
    return { value: { kid: testbed.keys[party].kid } };
  },
  (step) => [step['keys.rotate'] === 'assistant' ? 'callback' : 'mock'],
);
