import { getJson } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import { PROFILE_VARIANT, type ProfileVariant } from '../../testbed/platform/profile-variant.ts';
import { type StepContext, type StepKind, type StepResult, stepKind } from './step.ts';

export async function present(variant: ProfileVariant, { testbed, assistant }: StepContext): Promise<StepResult> {
  const { release } = await assistant.discovery.agreement();
  const url = testbed.variantUrl(variant, release);
  assistant.profile.url = url;
  // Fetched here so that the trace holds what the URL answers, even if the business never looks.
  const { body } = await testbed.tap.send(
    { from: 'assistant', to: 'assistant', protocol: 'ucp', operation: 'platform_profile', deliberate: true },
    getJson(url),
  );
  return { value: { url, profile: parseJson(body) } };
}

export const assistantPresents: StepKind = stepKind(
  { 'assistant.presents': PROFILE_VARIANT.describe('From here on, the assistant names this variant of its profile') },
  (step, context) => present(step['assistant.presents'], context),
  () => ['callback'],
);
