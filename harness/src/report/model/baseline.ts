import * as z from 'zod';

export const ENTRY = z.object({
  check: z.string(),
  culprit: z.string(),
  cause: z.string(),
  /** The highest level that is accepted. Releases up to 0.2 wrote none. */
  level: z.enum(['error', 'warning']).optional(),
  /** The members in which a cause such as a null is accepted. */
  members: z.array(z.string()).optional(),
  /** For the reader. It is consulted only where an entry lacks its level or its members. */
  message: z.string().optional(),
  /** The scenarios and probes that showed it. */
  seenIn: z.array(z.string()).default([]),
  /** A team's own remark, which an update keeps. */
  note: z.string().optional(),
});

export type Entry = z.infer<typeof ENTRY>;

export type Baseline = readonly Entry[];

/** A baseline, with the name of its file as it is shown. */
export interface NamedBaseline {
  file: string;
  entries: Baseline;
}
