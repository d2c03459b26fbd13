import { isExpected, lastStep, type Report, type RunReport } from '../model/report.ts';
import { PLAIN, printable } from '../text/terminal.ts';
import { failureLines } from './failure-text.ts';

function xml(text: string): string {
  return printable(text).replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function testCase(run: RunReport): string {
  const opening = `<testcase name="${xml(run.name)}" classname="${xml(run.scenario ?? 'seamline')}" time="${run.durationMs / 1000}"`;
  const finding = run.findings.find((one) => !isExpected(run, one));
  if (run.ok && !finding && run.untested)
    return `    ${opening}><skipped message="${xml(run.untested.reason)}"/></testcase>`;
  if (run.ok && !finding) return `    ${opening}/>`;
  const text = failureLines(run, PLAIN).map(xml).join('\n');
  const message = finding ? `${finding.check}: ${finding.message}` : (lastStep(run)?.message ?? run.problems[0] ?? '');
  const body = run.ok ? `<system-out>${text}</system-out>` : `<failure message="${xml(message)}">${text}</failure>`;
  return `    ${opening}>\n      ${body}\n    </testcase>`;
}

/** One test case per run. A missing verdict is a case in error, so that a partial report never reads as a pass. */
export function junitReport({ runs, durationMs, obstacle, problems = [] }: Report): string {
  const cut = [...problems, ...(obstacle ? [obstacle] : [])].map(
    (message) => `    <testcase name="The run as a whole"><error message="${xml(message)}"/></testcase>`,
  );
  const failures = runs.filter(({ ok }) => !ok).length;
  const counts = `tests="${runs.length + cut.length}" failures="${failures}" errors="${cut.length}" time="${durationMs / 1000}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="seamline" ${counts}>`,
    ...runs.map(testCase),
    ...cut,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
