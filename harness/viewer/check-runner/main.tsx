import { at } from '@seamline/protocols/json';
import { fail, holds, PASS, quoted, type Verdict } from '../../src/core/check/check.ts';
import { inside } from '../../src/core/trace/message.ts';
import type { SampleCalls, Verdicts } from '../../src/features/studio/workshop/own-check.ts';

const FILE = 'your-check.js';

/** A check that runs, and is not of the form that the lesson asks for. */
class Misshapen extends Error {}

function isVerdict(value: unknown): value is Verdict {
  return at(value, 'kind') === 'pass' || (at(value, 'kind') === 'fail' && Array.isArray(at(value, 'place', 'path')));
}

function verdictsOf(source: string, calls: SampleCalls): Verdicts['traces'][number] {
  // The part of the package's API that the lesson uses. Reading UCP takes Node, so the server has done that.
  Object.assign(globalThis, { checkoutCalls: () => calls, inside, holds, fail, PASS });
  // biome-ignore lint/security/noGlobalEval: unlike `Function`, it adds no lines, so an error names the learner's own
  const judge = globalThis.eval(`'use strict';${source}\n;typeof judge === 'function' && judge\n//# sourceURL=${FILE}`);
  if (!judge) throw new Misshapen('There is no function called judge. Begin with: function* judge(trace) {');
  const exchanges = calls.map(({ resource }) => resource.exchange);
  const given = judge({ exchanges, published: new Map() });
  if (!given?.[Symbol.iterator])
    throw new Misshapen('judge gives no list of verdicts. Write "function*", and "yield" each verdict.');
  const verdicts = [...given].map((one: unknown) => {
    if (isVerdict(one)) return one;
    throw new Misshapen(`judge yields ${quoted(one)}, which is no verdict. Yield holds(condition, place, message).`);
  });
  const failures = verdicts.flatMap((verdict) => (verdict.kind === 'fail' ? verdict.place : []));
  return {
    passes: verdicts.length - failures.length,
    failures: failures.map(({ exchange, path }) => ({ call: exchanges.indexOf(exchange), path: path.join('/') })),
  };
}

addEventListener('message', ({ data }: MessageEvent<{ source: string; traces: SampleCalls[] }>) => {
  postMessage({ traces: data.traces.map((calls) => verdictsOf(data.source, calls)) });
});

// Only an error that nothing catches tells on which line the syntax is wrong.
addEventListener('error', (event) => {
  event.preventDefault();
  const { error, lineno } = event;
  const [, thrownAt] = String(error?.stack).match(`${FILE}:(\\d+)`) ?? [];
  const line = thrownAt ?? (error instanceof SyntaxError && lineno);
  postMessage(error instanceof Misshapen ? error.message : `${line ? `Line ${line}: ` : ''}${error}`);
});
