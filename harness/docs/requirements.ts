import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readYamlFile } from '../src/core/files/yaml-file.ts';
import { packagePath } from '../src/core/paths.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';

const checkId = z.string().refine((id) => CATALOGUE.checks.some((check) => check.id === id), 'There is no such check.');

/** With neither `check` nor `unseen`, a requirement is listed as not checked yet. */
const REQUIREMENT = z
  .strictObject({
    must: z.string().optional(),
    should: z.string().optional(),
    check: z.union([checkId.transform((id) => [id]), z.array(checkId)]).optional(),
    /** Why no check can exist. */
    unseen: z.string().optional(),
    /** How many of the page's MUSTs this row stands for: 0 for a part of one, or a rule of a schema or of unmarked prose. */
    times: z.int().min(0).default(1),
  })
  .refine(({ must, should }) => (must === undefined) !== (should === undefined), 'Give one of "must" and "should".')
  .refine(({ check, unseen }) => !(check && unseen), 'Give "check" or "unseen", not both.');

const PAGE = z
  .strictObject({
    page: z.string(),
    /** How often the word MUST stands in the page's text. */
    musts: z.int().optional(),
    /** Those of them that have no row, by reason. */
    withoutRow: z.record(z.string(), z.int().min(1)).default({}),
    sections: z.record(z.string(), z.array(REQUIREMENT)),
  })
  .superRefine(({ musts, withoutRow, sections }, context) => {
    const counts = [...mustRows(sections).map(({ times }) => times), ...Object.values(withoutRow)];
    const accounted = counts.reduce((sum, count) => sum + count, 0);
    if (musts !== undefined && accounted !== musts)
      context.addIssue({ code: 'custom', path: ['musts'], message: `The rows and reasons add up to ${accounted}.` });
  });

export function mustRows(sections: Readonly<Record<string, readonly Requirement[]>>): Requirement[] {
  return Object.values(sections).flatMap((listed) => listed.filter(({ must }) => must));
}

export interface Spec {
  /** Its folder under `harness/coverage/`, and its page under `docs/coverage/`. */
  id: string;
  title: string;
  /** What the table holds, where its title does not say. */
  scope?: string;
}

export const SPECS: readonly Spec[] = [
  {
    id: 'ucp-2026-08-25',
    title: 'UCP 2026-08-25',
    scope:
      'The counts are of the word MUST, also in MUST NOT, in the pages as first published on ucp.dev. A check judges what the trace holds: one that rests on a profile, a key or an earlier answer gives no verdict without it. An earlier answer may not count if it went to another platform or overlapped the call, or if a lost answer, a 5xx or a change in a frame came between. A request that got no answer may be passed over, also by rows on the platform. A replay under an idempotency key, and a call that is refused for authentication, negotiation or load, may be passed over by rows on other subjects. Where a row asks that a request be served, or refused in a certain way, a refusal for authentication, negotiation or load passes. A row on what a platform chooses to do may pass over requests that a scenario dictates or an agent passes on. A request in free text to an agent is not read. The rows of an extension hold where it is negotiated. Wherever a row asks for HTTPS, plain HTTP passes on loopback, except for a schema or spec URL. The messages of the embedded protocol are seen only where Seamline is the host, and a method without the prefix of its frame is passed over. A recording shows only how a frame is loaded. The checkout or cart behind a permalink is seen only if Location holds its id, as a whole segment or value, and the next call on it is a read.',
  },
  {
    id: 'ucp-2026-04-08',
    title: 'UCP 2026-04-08',
    scope: 'A row counts as a MUST also where a schema or the prose states it as a fact.',
  },
  { id: 'a2a', title: 'A2A' },
  {
    id: 'webmcp',
    title: 'WebMCP',
    scope:
      "The levels are ours. WebMCP's requirements are addressed to browsers, so MUST here marks what a page has to do for its tools to work, and SHOULD what the spec advises.",
  },
];

export type Requirement = z.output<typeof REQUIREMENT>;
export type Page = z.output<typeof PAGE>;

/** The pages of one spec, in the order of their file names. */
export function readPages(spec: string): Page[] {
  const folder = packagePath(`harness/coverage/${spec}`);
  return readdirSync(folder)
    .sort()
    .map((name) => readYamlFile(join(folder, name)).parse(PAGE));
}
