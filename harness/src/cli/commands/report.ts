import { evalReport } from '../../eval/table.ts';
import { checkReport } from '../../report/check-list.ts';
import { listReport } from '../../report/list.ts';
import { mergeReports, readReport } from '../../report/saved.ts';
import { conclude } from '../conclude.ts';
import type { JudgingOptions } from '../options.ts';

export default async function report(paths: string[], options: JudgingOptions): Promise<number> {
  const merged = mergeReports(await Promise.all((paths.length > 0 ? paths : [options.out]).map(readReport)));
  if (merged.cases && merged.runs.every(({ assessment }) => assessment)) return conclude(merged, options, evalReport);
  return conclude(merged, options, merged.runs.some(({ probing }) => probing) ? checkReport : listReport);
}
