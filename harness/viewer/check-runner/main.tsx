import { fail, holds, PASS, type Verdict } from '../../src/core/check/check.ts';
import { inside } from '../../src/core/trace/message.ts';
import type { SampleCalls, Verdicts } from '../../src/features/studio/workshop/own-check.ts';

function verdictsOf(source: string, calls: SampleCalls): Verdicts {
  // The part of the package's API that the lesson uses. Reading UCP takes Node, so the server has done that.
  const words = { checkoutCalls: () => calls, inside, holds, fail, PASS };
  const exchanges = calls.map(({ resource }) => resource.exchange);
  const judge = new Function(...Object.keys(words), `${source}\nreturn judge;`)(...Object.values(words));
  const verdicts: Verdict[] = [...judge({ exchanges, published: new Map() })];
  const failures = verdicts.flatMap((verdict) => (verdict.kind === 'fail' ? verdict.place : []));
  return {
    passes: verdicts.filter(({ kind }) => kind === 'pass').length,
    failures: failures.map(({ exchange, path }) => ({ exchange: exchange.id, path: path.join('/') })),
  };
}

addEventListener('message', ({ data: { source, calls } }) => {
  try {
    postMessage(verdictsOf(source, calls));
  } catch (error) {
    postMessage({ error: String(error) });
  }
});
