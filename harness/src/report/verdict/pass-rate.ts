import { grouped } from '../../core/trace/lookup.ts';
import type { Report, RunReport } from '../model/report.ts';

export interface Rate {
  name: string;
  passed: number;
  runs: number;
  met: boolean;
}

type Repeated = Pick<Report, 'runs' | 'passRate'>;

/** How often each scenario passed, against the rate in percent that was asked for. */
export function ratesOf({ runs, passRate = 100 }: Repeated): Rate[] {
  return [...grouped(runs, nameOf)].map(([name, own]) => {
    const passed = own.filter(({ ok }) => ok).length;
    return { name, passed, runs: own.length, met: passed * 100 >= passRate * own.length };
  });
}

function nameOf({ scenario, name }: RunReport): string {
  return scenario ?? name;
}
