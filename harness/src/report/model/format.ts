import * as z from 'zod';
import { PARTIES } from '../../core/parties.ts';
import { FORMAT_VERSION, type Report } from './report.ts';

const text = z.string();
const party = z.enum(PARTIES);
const sender = z.enum([...PARTIES, 'caller']).describe('"caller" is a sender whom a tap could not tell');
const side = z.enum(['request', 'response']);
const milliseconds = z.number().min(0);

const check = z.object({
  id: text,
  status: z.enum(['passed', 'failed', 'warned', 'untested', 'inapplicable']),
  reason: text.optional().describe('What was missing, if it is untested'),
  crashed: z.literal(true).optional(),
});

const finding = z
  .object({
    check: text,
    level: z.enum(['error', 'warning']),
    culprit: sender,
    message: text,
    from: sender,
    to: sender,
    exchange: z.int().describe('The id of the exchange with the faulty message'),
    side,
    pointer: text.describe("The place in that message's body, as a JSON Pointer"),
    step: z.int().optional().describe("An index into the run's steps"),
    advice: text.optional().describe('How to fix it'),
    expected: text.optional(),
    actual: text.optional(),
    cause: text.describe('With the check, what makes two findings the same'),
    occurrences: z.int().min(1),
    rerun: text.optional().describe('The command that sends only what it needs, where that is less than its probe'),
    get consequences(): z.ZodArray<z.ZodType> {
      return z.array(finding).describe('What went wrong because of it');
    },
  })
  .meta({ id: 'finding' });

const exchange = z.object({
  id: z.int(),
  kind: text,
  protocol: text,
  operation: text,
  from: sender,
  to: party,
  durationMs: z.number(),
  parent: z.int().optional().describe('The exchange that its sender was serving'),
  summary: text,
  request: z.unknown(),
  response: z.unknown().optional(),
});

const step = z.object({
  title: text,
  source: text.describe('As file:line'),
  status: z.enum(['passed', 'unmet', 'stopped', 'mistaken', 'untested', 'handed-over', 'failed', 'skipped']),
  message: text.optional(),
});

const run = z.object({
  name: text,
  scenario: text.optional(),
  ok: z.boolean(),
  durationMs: milliseconds,
  seed: z.int().optional(),
  faults: z.array(text),
  rerun: text.describe('The command that runs it again'),
  problems: z.array(text).describe('Why it is not ok, apart from its findings and steps'),
  untested: z.object({ reason: text }).optional().describe('Why it was not played to its end'),
  steps: z.array(step),
  exchanges: z.array(exchange),
  checks: z.array(check),
  findings: z.array(finding).describe('The root causes'),
  known: z.array(finding).optional().describe('The findings that the baseline accepts'),
  orders: z.int().optional(),
});

/** The members of the JSON report that a script can rely on. A report has further ones. */
const STATED = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  ok: z.boolean(),
  environment: z.object({ browser: text.nullable(), webmcp: z.enum(['native', 'polyfill']).nullable() }),
  durationMs: milliseconds,
  obstacle: text.optional().describe('Why there is no verdict, if there is none'),
  problems: z.array(text).optional().describe('Why the whole is not ok, apart from its runs'),
  found: z.array(z.object({ party, url: text, present: z.boolean(), summary: text })).optional(),
  leftOpen: z.array(z.object({ resource: z.enum(['checkout', 'cart']), id: text, reason: text })).optional(),
  checks: z.array(check).optional().describe('The one status in which each check ends, over all runs'),
  runs: z.array(run),
});

/** This compiles only while every `Report` has that shape. */
export const REPORT_FORMAT: Report extends z.input<typeof STATED> ? typeof STATED : never = STATED;
