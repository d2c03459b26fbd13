import { getJson, isSuccess } from '@seamline/protocols/http';
import { parseJson, stringAt } from '@seamline/protocols/json';
import { authorityFlaw } from '@seamline/protocols/ucp/authority';
import { referencedFiles, vendorExtensions } from '@seamline/protocols/ucp/vendor';
import * as z from 'zod';
import { AUGUST } from '../../checks/on-each.ts';
import { present } from './presents.ts';
import { type StepContext, type StepKind, stepKind } from './step.ts';

const MOST_FILES = 50;

/** Fetches schemas and the files that they refer to. One that cannot be had is for the checks to report. */
async function fetchSchemas(urls: readonly string[], { testbed }: StepContext): Promise<void> {
  const asked = new Set<string>();
  async function fetchFile(url: string): Promise<void> {
    if (asked.has(url) || asked.size >= MOST_FILES) return;
    asked.add(url);
    const route = { from: 'assistant', to: 'checkout', protocol: 'ucp', operation: 'schema' } as const;
    const answer = await testbed.tap.send(route, getJson(url)).catch(() => undefined);
    if (isSuccess(answer?.status)) await Promise.all(referencedFiles(parseJson(answer?.body), url).map(fetchFile));
  }
  await Promise.all(urls.map(fetchFile));
}

export const ucpExtensions: StepKind = stepKind(
  {
    'ucp.extensions': z
      .enum(['fetch', 'offer'])
      .describe(
        "Fetches the schemas of the vendors' extensions in the business's profile. With offer, the assistant's profile then lists them too",
      ),
  },
  async (step, context) => {
    const { discovery, heeds } = context.assistant;
    const profile = await discovery.profile();
    // From then on a platform rejects an extension unfetched, unless its schema lies on its domain [overview > Enforcement].
    const binds = (stringAt(profile, 'ucp', 'version') ?? '') >= AUGUST;
    const extensions = vendorExtensions(profile).filter(
      ({ name, schema }) => !(binds && authorityFlaw(name, schema) && heeds('check-authority')),
    );
    await fetchSchemas(
      extensions.map(({ schema }) => schema),
      context,
    );
    if (step['ucp.extensions'] === 'offer' && extensions.length > 0) {
      const entries = extensions.map(({ name, version, schema, spec = schema, parents }) => [
        name,
        [{ version, spec, schema, extends: parents.length > 1 ? parents : parents[0] }],
      ]);
      await present({ capabilities: Object.fromEntries(entries) }, context);
    }
    return { value: extensions };
  },
);
