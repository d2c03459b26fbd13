import { parseArgs } from 'node:util';
import { columns } from '../src/report/text/terminal.ts';
import { catalogStartup } from './catalog.ts';
import { checkoutLoad } from './checkout-load.ts';
import { journeys } from './journeys.ts';
import type { Row } from './measure.ts';
import { mutationScore } from './mutation.ts';
import { purchase, startup } from './processes.ts';
import { recording } from './recording.ts';
import { SCALE } from './scale.ts';
import { studioLoad } from './studio-load.ts';
import { tap, tapMemory } from './tap.ts';
import { ucpCheck, ucpCheckDelayed } from './ucp-check.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    json: { type: 'boolean' },
    'check-url': { type: 'string' },
    'check-config': { type: 'string' },
    'peer-check': { type: 'string' },
    'peer-flows': { type: 'string' },
    mutants: { type: 'string' },
    seconds: { type: 'string' },
  },
});

const given = (text: string | undefined): number | undefined => (text === undefined ? undefined : Number(text));

const peer = { url: values['check-url'], config: values['check-config'], command: values['peer-check'] };

const BENCHMARKS: Record<string, () => Promise<Row[]>> = {
  startup,
  purchase,
  journeys,
  'ucp-check': () => ucpCheck(peer),
  'ucp-check-remote': () => ucpCheck(peer, true),
  'ucp-check-delayed': ucpCheckDelayed,
  'checkout-load': () => checkoutLoad(given(values['peer-flows'])),
  catalog: catalogStartup,
  recording,
  ...SCALE,
  tap,
  'tap-memory': () => tapMemory(given(values.seconds)),
  'studio-load': () => studioLoad(given(values.seconds)),
  mutation: () => mutationScore(values.mutants),
};
/** These three take minutes, and run only when they are named. */
const BY_DEFAULT = Object.keys(BENCHMARKS).filter((name) => !['tap-memory', 'studio-load', 'mutation'].includes(name));

const rows: Row[] = [];
for (const name of positionals.length > 0 ? positionals : BY_DEFAULT) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark) throw new Error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}.`);
  rows.push(...(await benchmark()));
}

const table = columns([
  ['row', 'Seamline', 'baseline', 'ratio', 'which is'],
  ...rows.map(({ id, ours, baseline, unit, ratio, meaning }) => [
    id,
    `${ours} ${unit}`,
    baseline === null ? 'not given' : `${baseline} ${unit}`,
    String(ratio ?? '-'),
    meaning,
  ]),
]);
console.log(values.json ? JSON.stringify(rows) : table.join('\n'));
