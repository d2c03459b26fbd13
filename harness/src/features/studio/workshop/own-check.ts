import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { checkoutCalls } from '../../../checks/readings/ucp/calls.ts';
import type { Located } from '../../../core/trace/message.ts';
import { redact } from '../../../report/secrets/redact.ts';
import type { StudioState } from '../state.ts';
import { writtenScenario } from '../written.ts';
import { attempt } from './attempt.ts';
import { type Marked, marked } from './marked.ts';

// The server never runs a learner's check. It makes the traffic, and marks what their browser reports of it.

export const CHECK_LESSON = '8-write-a-check';

const MOST = 5;
const ITEMS = ['assam', 'matcha-whisk', 'mug-blue'];
/** The quantities of each checkout. Too many stand first, last, in the middle and twice, by one and by far. */
const BASKETS = [[2], [5, 5], [4, 5, 3], [6], [1, 6], [6, 1], [1, 10, 1], [7, 2, 40]];
/** The traces that the check judges, as places in `BASKETS`: each alone, and a bad one among good ones. */
const TRACES = [...BASKETS.map((_, place) => [place]), [0, 4, 1]];

export const SPECIMEN_SCENARIO = JSON.stringify({
  name: 'The checkouts for your check',
  steps: BASKETS.map((quantities) => ({
    'checkout.call': 'create_checkout',
    with: { line_items: quantities.map((quantity, line) => ({ item: { id: ITEMS[line] }, quantity })) },
  })),
});

/** What `checkoutCalls` gives, as far as the lesson uses it. */
export type SampleCalls = { resource: Located }[];

/** For each trace, how often the check passed, and where it failed: in which of the calls, and at which path. */
export const VERDICTS = z.object({
  traces: z
    .array(z.object({ passes: z.int(), failures: z.array(z.object({ call: z.int(), path: z.string() })) }))
    .length(TRACES.length),
});
export type Verdicts = z.output<typeof VERDICTS>;

interface Judged {
  /** The trace, in words. */
  name: string;
  passes: number;
  /** Places, each once and in order: where the check should fail, and where it did. */
  wanted: string[];
  found: string[];
}

/** `miss` says how the check misses the goal on one trace, if it does. */
export const CHECK_GOALS: readonly { text: string; miss(judged: Judged): string | false }[] = [
  {
    text: 'It fails every checkout with more than five of an item.',
    miss: ({ name, wanted, found }) => wanted.length > 0 && found.length === 0 && `Your check does not fail ${name}.`,
  },
  {
    text: 'It passes the others.',
    miss: ({ name, wanted, found, passes }) =>
      wanted.length === 0 &&
      (found.length > 0
        ? `Your check fails ${name}, which keeps the rule.`
        : passes === 0 && `Your check yields no verdict on ${name}. Where the rule is kept, it has to pass.`),
  },
  {
    text: 'It points at each quantity that is too high, and at nothing else.',
    miss: ({ name, wanted, found }) =>
      !isDeepStrictEqual(found, wanted) &&
      `In ${name}, your check points at ${found.join(' and ') || 'nothing'}, and not at ${wanted.join(' and ')}.`,
  },
];

let played: Promise<SampleCalls> | undefined;

/** The traces that the check is to judge. They are the same for everybody, and are played once. */
export async function checkSpecimens({ options, catalogue }: StudioState): Promise<SampleCalls[]> {
  played ??= attempt(options, writtenScenario(SPECIMEN_SCENARIO, catalogue)).then(({ trace }) => {
    const calls = checkoutCalls(trace).map(({ resource }) => ({ resource }));
    if (calls.length !== BASKETS.length) throw new Error('The checkouts for your check could not be made. Try again.');
    return redact(calls, trace);
  });
  const calls = await played.catch((error: unknown) => {
    played = undefined;
    throw error;
  });
  return TRACES.map((places) => places.flatMap((place) => calls[place] ?? []));
}

function judgedOf(places: readonly number[], { passes, failures }: Verdicts['traces'][number]): Judged {
  const baskets = places.map((place) => BASKETS[place] ?? []);
  const several = baskets.length > 1;
  const placeOf = (call: number, path: string): string => `/${path}${several ? ` of checkout ${call + 1}` : ''}`;
  const wanted = baskets.flatMap((quantities, call) =>
    quantities.flatMap((quantity, line) => (quantity > MOST ? placeOf(call, `line_items/${line}/quantity`) : [])),
  );
  const quantities = baskets.map((one) => `[${one.join(', ')}]`).join(', ');
  return {
    name: `${several ? 'a trace of checkouts' : 'the checkout'} with the quantities ${quantities}`,
    passes,
    wanted: wanted.sort(),
    found: [...new Set(failures.map(({ call, path }) => placeOf(call, path)))].sort(),
  };
}

export function markVerdicts({ traces }: Verdicts): Marked {
  const judged = traces.map((verdicts, place) => judgedOf(TRACES[place] ?? [], verdicts));
  const misses = CHECK_GOALS.map(({ miss }) => judged.map(miss).find(Boolean) || undefined);
  return marked(
    misses.map((miss) => !miss),
    misses.find(Boolean),
  );
}
