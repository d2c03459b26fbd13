import * as z from 'zod';
import type { Assistant } from '../../assistant/assistant.ts';
import type { PageDriver } from '../../assistant/page/driver.ts';
import { SWAPPABLE } from '../../core/parties.ts';
import type { Need } from '../../discovery/need.ts';
import type { Testbed } from '../../testbed/testbed.ts';

/** What the steps of one run act through. */
export interface StepContext {
  testbed: Testbed;
  assistant: Assistant;
  /** The first call opens a browser tab. */
  page(): Promise<PageDriver>;
  /** Of the cases of each step, only this one of so many equal shares is tried. It counts from 0. */
  share?: { index: number; of: number };
}

export interface StepResult {
  /** What `save` and `expect` read as `$`. */
  value: unknown;
  /** Why the step did not do what it was for. That fails it, unless it has an `expect`. */
  problem?: string;
  /** The problem is that the buyer has to go on at this URL. */
  handover?: string;
  /** What was said to an agent, and by it, on the way to the problem. */
  transcript?: string[];
  /** The request that the step is for was never sent. */
  unsent?: boolean;
}

export interface StepKind {
  /** The key that makes a step one of this kind, such as `page.call`. */
  key: string;
  schema: z.ZodObject;
  /** What the step as written needs of a target, beyond the party that its key names. */
  needs(step: unknown): Need[];
  /** Takes the step as written, with its variables filled in. */
  run(step: unknown, context: StepContext): Promise<StepResult>;
}

const byName = z.record(z.string(), z.string());

export const COMMON_KEYS = z.object({
  as: z.string().optional().describe('The buyer whose token the requests carry, or "guest"'),
  save: byName.optional().describe('Variables to set, each from a JSONPath into the result'),
  expect: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('JSONPaths into the result, each with a value or a matcher that one of its matches has to fit'),
  expectOfOurs: z.record(z.string(), z.unknown()).optional().describe("As expect, but only of Seamline's own parties"),
  needs: z.array(z.string()).optional().describe('What a target must offer or permit, beyond what the step shows'),
  optional: z.boolean().optional().describe('On a target that does not meet its needs, the scenario goes without it'),
  onlyIfYours: z
    .array(z.enum(SWAPPABLE))
    .optional()
    .describe('Where Seamline plays all of these parties, the scenario goes without it'),
});

export const input = z.record(z.string(), z.unknown());
export const confirm = z.enum(['approve', 'decline']).optional().describe('What the buyer answers when asked');
export const headers = z
  .record(z.string(), z.string().nullable())
  .optional()
  .describe('Headers to set; null removes one');
export const status = z.int().optional().describe('The HTTP status that the answer must have');
export const deliberate = z
  .boolean()
  .optional()
  .describe('Wrong on purpose: sent as written, and not held against the sender');

/** The first member of `shape` is the step's key. */
export function stepKind<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (step: z.output<z.ZodObject<Shape>>, context: StepContext) => Promise<StepResult>,
  needs?: (step: z.output<z.ZodObject<Shape>>) => Need[],
): StepKind {
  const own = z.object(shape);
  return {
    key: Object.keys(shape)[0] ?? '',
    schema: z.strictObject({ ...shape, ...COMMON_KEYS.shape }),
    needs: (step) => needs?.(own.parse(step)) ?? [],
    run(step, context) {
      const filled = own.safeParse(step);
      if (filled.success) return run(filled.data, context);
      throw new Error(`A variable gave this step a value that it cannot take. ${z.prettifyError(filled.error)}`);
    },
  };
}
