import type { JsonObject } from '@seamline/protocols/json';
import * as z from 'zod';
import type { Fault } from '../../core/faults/fault.ts';
import { SCENARIO_FORMAT } from '../../run/scenario/format.ts';
import { allowance } from '../../run/steps/buyer.ts';
import type { Expected, ExpectedCall } from './expected-calls.ts';

const call = {
  call: z.string().describe('A tool, a UCP operation, or ask_buyer, ask_approval or hand_over'),
  with: z.record(z.string(), z.unknown()).optional().describe('What its input has to hold'),
};

export const EXPECTED_CALL = z.strictObject({
  ...call,
  result: z.unknown().optional().describe('What its result has to hold'),
  optional: z.boolean().optional(),
});

/** A case file. Each entry of `calls` is parsed by its kind, which gives better messages. */
export const CASE_FORMAT = z.strictObject({
  name: z.string().optional().describe('What the case shows, as a sentence'),
  task: z.string().min(1).describe('What the buyer asks of the assistant'),
  shop: SCENARIO_FORMAT.shape.shop,
  faults: SCENARIO_FORMAT.shape.faults,
  buyer: z
    .strictObject({
      confirm: z
        .enum(['approve', 'decline'])
        .optional()
        .describe('The answer to a purchase within the limits, by default `decline`'),
      says: z.string().optional().describe('The answer to any other question'),
      allows: allowance.optional().describe('The limits'),
      card: z.enum(['approved', 'declined', 'challenged']).optional().describe('The card that the assistant is given'),
    })
    .default({}),
  calls: z
    .array(z.unknown())
    .optional()
    .describe(
      "The expected calls, in order: page tools, UCP operations on any transport, and the buyer's tools. Groups of `ordered` and `unordered` calls nest, and do not interleave",
    ),
  otherCalls: z.enum(['allowed', 'forbidden']).default('allowed').describe('Whether further calls may be made'),
  forbidden: z.array(z.strictObject(call)).default([]).describe('Calls that must not be made'),
  checks: z
    .array(z.string())
    .default([])
    .describe('Checks that have to apply and to pass, so that a warning or an evasion fails the case'),
  outcome: z
    .strictObject({
      orders: z.int().min(0).optional().describe('How many orders are placed'),
      items: z.record(z.string(), z.int().min(1)).optional().describe('All that is ordered, as quantities by id'),
      says: z.unknown().optional().describe('What the standard output has to match'),
    })
    .default({}),
});

type CaseFile = z.output<typeof CASE_FORMAT>;

/** One task for an assistant, with the merchant that it meets and what is expected of it. */
export interface Case extends Pick<CaseFile, 'task' | 'shop' | 'buyer' | 'otherCalls' | 'checks' | 'outcome'> {
  /** What to call its file on the command line. */
  source: string;
  id: string;
  name: string;
  /** It is written for the sample goods. */
  bundled?: boolean;
  /** The conversation so far, in the form of webmcp-evals. */
  messages: JsonObject[];
  faults: Fault[];
  calls?: Expected;
  forbidden: ExpectedCall[];
  /** In a webmcp-evals file only the page's tools count as calls. */
  toolsOnly?: boolean;
  /** What tools from a file return, in the order of the expected calls. */
  mockOutputs?: { name: string; output: unknown }[];
}
