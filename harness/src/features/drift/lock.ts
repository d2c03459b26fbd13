import { sortedJson } from '@seamline/protocols/json';
import * as z from 'zod';
import { readStoredFile, type StoredFormat } from '../../core/files/stored-file.ts';
import { SWAPPABLE } from '../../core/parties.ts';

const document = z.record(z.string(), z.unknown());
const signed = z.object({ document, keyIds: z.array(z.string()) });

const tool = z.object({
  description: z.string(),
  kind: z.enum(['script', 'form']),
  hints: z.array(z.string()),
  inputSchema: z.unknown().optional(),
});

const lock = z.object({
  formatVersion: z.literal(1),
  /** What `diff` looks at unless it is told otherwise. */
  target: z.string().optional(),
  as: z.enum(SWAPPABLE).optional(),
  profile: signed.optional(),
  /** The profiles of `supported_versions`, by release. */
  olderProfiles: z.record(z.string(), document).optional(),
  card: signed.optional(),
  /** By route, then by name. */
  tools: z.record(z.string(), z.record(z.string(), tool)).optional(),
  /** The polyfill cannot show every hint. */
  webmcp: z.enum(['native', 'polyfill']).optional(),
});

export type Lock = z.infer<typeof lock>;
export type LockedTool = z.infer<typeof tool>;

const LOCK_FORMAT: StoredFormat<Lock> = { name: 'lock file', version: 1, schema: lock, writtenBy: 'seamline snapshot' };

export function readLock(path: string): Lock {
  return readStoredFile(path, LOCK_FORMAT);
}

/** Members are sorted, so that the same contracts always give the same bytes and a review shows only real changes. */
export function lockText({ formatVersion, target, ...contracts }: Lock): string {
  return `${JSON.stringify({ formatVersion, target, ...JSON.parse(sortedJson(contracts)) }, null, 2)}\n`;
}
