import { evalReport } from '../../features/eval/table.ts';
import { checkReport } from '../../report/reporters/check-list.ts';
import { leftOpenLines } from '../../report/reporters/left-open.ts';
import { listReport } from '../../report/reporters/list.ts';
import { readReport } from '../../report/saved.ts';
import { stricter } from '../../report/verdict/policy.ts';
import { mergeReports } from '../../report/verdict/shards.ts';
import { conclude } from '../conclude.ts';
import type { JudgingOptions } from '../options.ts';
import { refuseSlips } from '../policy.ts';

export default async function report(paths: string[], options: JudgingOptions): Promise<number> {
  const { out, failOn } = options;
  const saved = await Promise.all((paths.length > 0 ? paths : [out]).map(readReport));
  const merged = mergeReports(
    failOn ? saved.map((one) => ({ ...one, runs: one.runs.map((run) => stricter(run, failOn)) })) : saved,
  );
  for (const line of leftOpenLines(merged.leftOpen)) console.error(line);
  if (merged.cases && merged.runs.every(({ assessment }) => assessment)) return conclude(merged, options, evalReport);
  const code = conclude(merged, options, merged.runs.some(({ probing }) => probing) ? checkReport : listReport);
  refuseSlips(merged.runs.filter(({ probing }) => !probing));
  return code;
}
