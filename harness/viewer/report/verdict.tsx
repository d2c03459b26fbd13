import type { JSX } from 'preact';
import { type Status, StatusIcon, toneOf } from '../ui/status.tsx';
import { plural } from '../ui/words.ts';
import { type Change, Link, listOf } from './address.tsx';
import { overview } from './data.ts';

const { ok, obstacle, probing, runs, causes, checks, untested, journeys } = overview;

function count(among: readonly { status: Status }[], ...statuses: Status[]): number {
  return among.filter(({ status }) => statuses.includes(status)).length;
}

const findings = causes.map(({ finding }) => finding);
const [errors, warnings] = [count(findings, 'failed'), count(findings, 'warned')];

function headline(): string {
  const failed = count(runs, 'failed');
  const found = `${plural(errors, 'error')}, ${plural(warnings, 'warning')}`;
  if (obstacle) return errors + warnings > 0 ? `No verdict: ${found}` : 'No verdict';
  if (probing && errors + warnings > 0) return found;
  if (journeys?.failed) return `${journeys.failed} of ${plural(journeys.played, 'journey')} failed`;
  if (journeys && ok) return `${plural(journeys.played, 'journey')} passed`;
  if (failed > 0 && !probing) return `${failed.toLocaleString('en')} of ${plural(runs.length, 'run')} failed`;
  if (!ok) return 'This report does not pass';
  if (!probing) return `${plural(runs.length - count(runs, 'untested', 'inapplicable'), 'run')} passed`;
  const nothing = causes.length > 0 ? 'Nothing new found' : 'Nothing found';
  return untested.length > 0 ? `${nothing} in what was tested` : nothing;
}

export const HEADLINE = headline();

function statusOf(): Status {
  if (!ok) return obstacle && errors === 0 ? 'untested' : 'failed';
  if (warnings > 0) return 'warned';
  return probing && untested.length > 0 ? 'partial' : 'passed';
}

/** The runs by status, where the headline does not count them. */
function RunCounts(): JSX.Element {
  const noun = probing && runs.some(({ scenario }) => scenario) ? 'probe' : 'run';
  const words: [Status, string][] = [
    ['failed', probing ? 'met an error' : 'failed'],
    ['warned', 'met a warning'],
    ['accepted', 'met only accepted findings'],
    ['passed', 'passed'],
    ['caught', 'caught a fault that was switched on'],
    ['partial', 'partly tested'],
    ['untested', 'untested'],
    ['inapplicable', 'not applicable'],
  ];
  return (
    <p class="muted run-counts">
      <Link to={listOf('runs')} from="top">
        {plural(runs.length, noun)}
      </Link>
      {words.map(
        ([status, text]) =>
          count(runs, status) > 0 && (
            <Link key={status} to={listOf('runs', undefined, status)} from="top">
              {count(runs, status).toLocaleString('en')} {text}
            </Link>
          ),
      )}
    </p>
  );
}

type Figure = [status: Status, figure: number, name: string, to: Change];

export function Verdict(): JSX.Element {
  const [accepted, caught] = [count(findings, 'accepted'), count(runs, 'caught')];
  // Runs that caught their fault count no checks, so a report of only those has none.
  const counted: Figure[] =
    checks.length === 0 && caught > 0
      ? [['caught', caught, caught === 1 ? 'fault caught' : 'faults caught', listOf('runs', undefined, 'caught')]]
      : [
          ['untested', count(checks, 'untested'), 'checks untested', listOf('checks', undefined, 'untested')],
          ['passed', count(checks, 'passed'), 'checks passed', listOf('checks', undefined, 'passed')],
        ];
  const figures: Figure[] = [
    ['failed', errors, errors === 1 ? 'error' : 'errors', listOf('runs', 'failed')],
    ['warned', warnings, warnings === 1 ? 'warning' : 'warnings', listOf('runs', 'warned')],
    ['accepted', accepted, 'accepted', listOf('runs', 'accepted')],
    ...counted,
  ];
  return (
    <div class="verdict">
      <StatusIcon status={statusOf()} />
      <div>
        <h1>{HEADLINE}</h1>
        {!journeys && <RunCounts />}
      </div>
      <p class="figures">
        {figures.map(([status, figure, name, to]) => {
          const content = [
            <b key="figure">{figure.toLocaleString('en')}</b>,
            ' ',
            figure === 1 ? name.replace('checks', 'check') : name,
          ];
          if (figure === 0) return status !== 'accepted' && <span key={name}>{content}</span>;
          return (
            <Link key={name} class={toneOf(status)} to={to} from="top">
              {content}
            </Link>
          );
        })}
      </p>
    </div>
  );
}
