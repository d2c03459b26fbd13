import { getJson } from '@seamline/protocols/http';
import { objectAt, parseJson } from '@seamline/protocols/json';
import { enveloped } from '@seamline/protocols/ucp/bare-profile';
import * as z from 'zod';
import { type StepKind, stepKind } from './step.ts';

/** More than UCP has releases. */
const MOST = 16;

export const olderProfiles: StepKind = stepKind(
  {
    'checkout.profiles': z
      .literal('older')
      .describe('Fetches the profiles in supported_versions. The result has each by its release'),
  },
  async (_, { testbed }) => {
    async function fetchProfile(url: string): Promise<unknown> {
      const route = { from: 'assistant', to: 'checkout', protocol: 'ucp', operation: 'profile' } as const;
      return enveloped(parseJson((await testbed.send(route, getJson(url))).body));
    }
    const listed = objectAt(await fetchProfile(testbed.businessProfileUrl), 'ucp', 'supported_versions');
    const fetched = Object.entries(listed)
      .slice(0, MOST)
      .map(async ([version, url]) => [version, await fetchProfile(String(url))]);
    return { value: Object.fromEntries(await Promise.all(fetched)) };
  },
);
