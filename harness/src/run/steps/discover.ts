import * as z from 'zod';
import { retraceDetours } from '../../assistant/detours.ts';
import { type StepKind, stepKind } from './step.ts';

export const discover: StepKind = stepKind(
  {
    discover: z
      .enum(['profile', 'card'])
      .describe("Fetches the business's profile, or the agent's card and verifies it"),
  },
  async (step, { assistant, testbed }) => {
    const value = await assistant.discovery[step.discover]();
    if (step.discover === 'profile') await retraceDetours(testbed);
    return { value };
  },
  (step) => [step.discover === 'profile' ? 'checkout' : 'agent'],
);
