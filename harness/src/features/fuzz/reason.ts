import type { Finding } from '../../core/check/judge.ts';
import { lastStep, type RunReport } from '../../report/model/report.ts';
import { TOTAL } from './model.ts';

/** Why a journey fails, without what differs between two journeys that fail alike. It also names the saved file. */
export interface Reason {
  id: string;
  /** The step at which it showed, counted from 0. */
  step?: number;
}

export function reasonOf({ check, culprit, step }: Finding): Reason {
  return { id: `${check.replace('/', '-')}-${culprit}`, step };
}

/** Another's business may refuse what it likes, so there only a total that differs counts. */
function endingOf(run: RunReport, ours: boolean): Reason[] {
  const last = lastStep(run);
  if (!last || last.status === 'untested') return [];
  const step = run.steps.indexOf(last);
  const { status, message = '' } = last;
  if (status === 'unmet' && message.startsWith(`Expected ${TOTAL}`) && /, and got -?\d/.test(message))
    return [{ id: 'wrong-total', step }];
  if (!ours) return [];
  return [{ id: status === 'unmet' && message.startsWith('Expected $.status') ? 'wrong-status' : 'step-failed', step }];
}

/** A step that goes wrong after an error is put down to that error, unless a baseline accepts it. */
export function reasonsFor(run: RunReport, ours: boolean, strict: boolean): Reason[] {
  const found = run.findings.filter(({ level }) => level === 'error' || strict).map(reasonOf);
  const explained = run.findings.some(({ level }) => level === 'error');
  return explained ? found : [...found, ...endingOf(run, ours)];
}
