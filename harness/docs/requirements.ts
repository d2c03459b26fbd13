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
  })
  .refine(({ must, should }) => (must === undefined) !== (should === undefined), 'Give one of "must" and "should".')
  .refine(({ check, unseen }) => !(check && unseen), 'Give "check" or "unseen", not both.');

const PAGE = z.strictObject({ page: z.string(), sections: z.record(z.string(), z.array(REQUIREMENT)) });

export type Requirement = z.output<typeof REQUIREMENT>;
export type Page = z.output<typeof PAGE>;

/** The pages of one spec, from `harness/coverage/<protocol>/`, in the order of their file names. */
export function readPages(protocol: string): Page[] {
  const folder = packagePath(`harness/coverage/${protocol}`);
  return readdirSync(folder)
    .sort()
    .map((name) => readYamlFile(join(folder, name)).parse(PAGE));
}
