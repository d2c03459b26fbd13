import { CARD_FORMS } from '@seamline/protocols/a2a/card-forms';
import type { JsonPath } from '@seamline/protocols/json';
import * as z from 'zod';
import { messageOf, UsageError } from '../errors.ts';
import { located, valueWithLines, type YamlFile } from '../files/yaml-file.ts';
import { select } from '../json-path.ts';
import { PARTIES } from '../parties.ts';
import { NETWORK_EVENTS } from '../trace/trace.ts';
import { type Fault, LONGEST_DELAY_MS, SAFEGUARDS } from './fault.ts';
import { needsAnswer } from './selector.ts';

const text = z.string().min(1);
const party = z.enum(PARTIES);
const status = z.int().min(200).max(599);
const nth = z.int().min(1);
const headerName = text.toLowerCase();

function oneOrMore<One extends z.ZodType>(one: One): z.ZodUnion<[One, z.ZodArray<One>]> {
  return z.union([one, z.array(one).min(1)]);
}

function compiling(compile: (written: string) => unknown, what: string): z.ZodString {
  return text.superRefine((written, context) => {
    try {
      compile(written);
    } catch (error) {
      context.addIssue({ code: 'custom', message: `This is no ${what}: ${messageOf(error)}` });
    }
  });
}

const query = compiling((written) => select(written, null), 'JSONPath, such as $.totals[0].amount');

/** A file holds only text, and that replaces every match. */
const pattern = z.union([
  compiling(RegExp, 'regular expression').transform((written) => new RegExp(written, 'g')),
  z.instanceof(RegExp).meta({ type: 'string' }),
]);

const selector = z.strictObject({
  from: party.optional(),
  to: party.optional(),
  protocol: text.optional(),
  operation: oneOrMore(text).optional().describe("What a report calls the exchange: a UCP operation, or a tool's name"),
  deliberate: z.boolean().optional().describe('Whether the request is wrong on purpose'),
  header: headerName.optional().describe('A header that the request has'),
  has: query.optional().describe("A JSONPath that selects something in the request's body"),
  status: oneOrMore(status).optional(),
  answerHas: query.optional().describe("A JSONPath that selects something in the answer's body"),
  nth: oneOrMore(nth).optional().describe('Which of the matching exchanges, counted from 1'),
});

const signing = z.strictObject({
  by: z.literal('stranger').optional(),
  kid: z.enum(['former', 'unknown']).optional(),
  omit: z.array(text).optional(),
  encoding: z.enum(['ieee-p1363', 'der']).optional(),
  parameters: z.record(z.string(), z.string()).optional(),
  form: z.enum(CARD_FORMS).optional(),
  header: z.record(z.string(), z.unknown()).optional(),
});

export const EDIT = z.union([
  z
    .strictObject({ set: query, to: z.unknown().refine((value) => value !== undefined) })
    .describe('Changes all that the path selects. It adds no member'),
  z.strictObject({ remove: query }).describe('Removes all that the path selects'),
  z.strictObject({ rename: query, to: text }).describe('Renames a member'),
  z.strictObject({ merge: query, with: z.record(z.string(), z.unknown()) }).describe('Adds members to an object'),
  z.strictObject({ scale: query, by: z.number() }).describe('Multiplies a number'),
  z.strictObject({ raise: query, by: z.number() }).describe('Adds to a number'),
  z.strictObject({ quote: query }).describe('Turns a number into text'),
  z
    .strictObject({ copyInto: query, as: text, fromRequest: query })
    .describe('Adds a member whose value is taken from the request'),
  z
    .strictObject({ header: headerName, to: z.string().optional() })
    .describe('Sets a header, or without `to` removes it'),
  z.strictObject({ inHeader: headerName, pattern, with: z.string() }).describe('Replaces a pattern in a header'),
  z.strictObject({ status }).describe('Sets the HTTP status'),
  z.strictObject({ tls: text }).describe('Sets the version of TLS that the exchange seems to have used'),
  z.strictObject({ sign: signing }).describe('Signs the message in another way, such as `{ by: stranger }`'),
  z.strictObject({ replace: pattern, with: z.string() }).describe('Replaces a pattern in the raw body'),
]);

const edits = z.array(EDIT);

const answer = z.union([
  z.strictObject({
    status: status.optional(),
    headers: z.record(headerName, z.string()).optional(),
    body: z.unknown().optional(),
  }),
  z.strictObject({ copyOf: selector.extend({ nth: nth.optional() }) }),
]);

const rule = z
  .strictObject({
    on: selector.describe('Picks exchanges. Every key that is given has to match'),
    network: z.enum(NETWORK_EVENTS).optional().describe('What the network does to the exchange'),
    delayMs: z.int().min(1).max(LONGEST_DELAY_MS).optional().describe('How long a delay is, by default 5000'),
    request: edits.optional().describe('Edits to the request'),
    answer: answer
      .optional()
      .describe(
        'A whole answer, or a copy of an earlier one. The request is withheld, unless `on` looks at the answer',
      ),
    response: edits.optional().describe('Edits to the answer'),
    envelope: z.boolean().optional().describe('Paths start at the whole body, and not at the UCP document in it'),
    resign: z.boolean().optional().describe('false leaves an edited message with its old signature'),
  })
  .refine(
    (one) => one.network ?? one.request ?? one.answer ?? one.response,
    'A rule needs an effect: "request", "response", "answer" or "network".',
  )
  .refine((one) => !one.delayMs || one.network === 'delay', '"delayMs" goes with "network: delay".')
  .refine(
    (one) => !needsAnswer(one.on) || !(one.network ?? one.request),
    'A rule that acts on the request cannot pick it by "status" or "answerHas", which are known only afterwards.',
  );

/** A fault as a team writes it. Each of ours has this form too. */
export const FAULT_FORMAT = z
  .strictObject({
    id: text.regex(/^[\w./-]+$/, 'An id has letters, digits and - _ . / only.'),
    summary: text.default('A fault of your own.').describe('What goes wrong, as a sentence about the culprit'),
    culprit: party.optional().describe('The party that seems to misbehave. A network fault has none'),
    scenario: text.optional().describe('The scenario in which it shows, by default purchase'),
    alsoBreaks: z.array(text).optional().describe('Other checks that it cannot help breaking'),
    rules: z.array(rule).min(1).optional(),
    skips: z.array(z.enum(SAFEGUARDS)).optional().describe('Safeguards that the assistant leaves out'),
    pageScript: text.optional().describe("Runs in the page before the page's own scripts"),
  })
  .refine((one) => one.rules ?? one.skips ?? one.pageScript, 'A fault needs "rules", or it does nothing.')
  .refine(
    (one) => one.culprit ?? one.rules?.every(({ request, response, answer }) => !(request ?? response ?? answer)),
    {
      path: ['culprit'],
    },
  ) satisfies z.ZodType<Fault>;

interface KnownFaults {
  faults: readonly Fault[];
  faultNamed(id: string): Fault;
}

/** Wherever a fault is switched on. */
export const FAULT_OR_ID = z.union([z.string(), FAULT_FORMAT]);

/** The faults that a file switches on under `faults`. A report knows a fault by its id, so no two may share one. */
export function faultsIn(file: YamlFile, catalogue: KnownFaults): Fault[] {
  const taken = new Set(catalogue.faults.map(({ id }) => id));
  return file.parse(z.array(FAULT_OR_ID).default([]), ['faults']).map((fault, index) => {
    if (typeof fault === 'string') return located(file, ['faults', index], () => catalogue.faultNamed(fault));
    claimId(taken, 'fault', fault.id, file, ['faults', index]);
    return fault;
  });
}

/** The same for faults that are given in code. */
export function faultsFrom(faults: readonly unknown[], catalogue: KnownFaults): Fault[] {
  const given = valueWithLines('', { faults }, () => 0);
  given.mistake = (path, message) => new UsageError(`${z.core.toDotPath(path)}: ${message}`);
  return faultsIn(given, catalogue);
}

export function claimId(taken: Set<string>, kind: string, id: string, file: YamlFile, path: JsonPath): void {
  if (taken.has(id))
    throw file.mistake([...path, 'id'], `There is a ${kind} "${id}" already. Give this one another id.`);
  taken.add(id);
}
