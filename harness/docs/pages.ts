import type { ListedCheck } from '../src/core/check/check.ts';
import { CATALOGUE, PROTOCOLS } from '../src/setup/catalogue.ts';
import { code, document, table } from './markdown.ts';
import { mustRows, type Page, type Requirement, type Spec } from './requirements.ts';

const SOURCE = 'the checks or harness/coverage/';

function checkRow({ id, level, rule, source, faults }: ListedCheck): string[] {
  const from = !('section' in source) ? 'Our own rule' : `${source.spec}, ${source.section}`;
  return [code(id), level, rule, from, faults.map((fault) => code(fault.id)).join(', ')];
}

export function cataloguePage(): string {
  return document(
    SOURCE,
    '# Checks',
    `There are ${CATALOGUE.checks.length} checks, each proven by a fault. \`seamline explain <id>\` adds advice and the command that shows the fault.`,
    ...PROTOCOLS.flatMap(({ id: prefix, title }) => {
      const rows = CATALOGUE.checks.filter(({ id }) => id.startsWith(`${prefix}/`)).map(checkRow);
      return rows.length > 0 ? [`## ${title}`, table(['Check', 'Level', 'Rule', 'Source', 'Faults'], rows)] : [];
    }),
  );
}

function tally(title: string, requirements: readonly Requirement[]): string[] {
  const checked = requirements.filter(({ check }) => check).length;
  const unseen = requirements.filter((one) => one.unseen).length;
  return [title, ...[requirements.length, checked, unseen, requirements.length - checked - unseen].map(String)];
}

function requirementRow(section: string, { must, should = '', check, unseen }: Requirement): string[] {
  const covered = check?.map(code).join(', ') ?? (unseen ? `None can exist. ${unseen}` : '**Not checked yet**');
  return [section, must ? 'MUST' : 'SHOULD', must ?? should, covered];
}

/** The MUSTs in a page's text beside its rows, and what makes the difference. */
function countRow({ page, musts, withoutRow, sections }: Page): string[] {
  const rows = mustRows(sections);
  const reasons = Object.entries({
    'Further MUSTs in a row that stands for several': rows.reduce((sum, { times }) => sum + Math.max(times - 1, 0), 0),
    ...withoutRow,
    'Rows for a part of a MUST, or from a schema or unmarked prose': rows.filter(({ times }) => times === 0).length,
  }).filter(([, count]) => count > 0);
  return [page, String(musts), String(rows.length), reasons.map(([reason, count]) => `${reason}: ${count}.`).join(' ')];
}

export function coveragePage({ title, scope }: Spec, pages: readonly Page[]): string {
  const counted = pages.filter(({ musts }) => musts !== undefined);
  const all = pages.flatMap(({ sections }) => Object.values(sections).flat());
  const musts = all.filter(({ must }) => must);
  const shoulds = all.filter(({ should }) => should);
  return document(
    SOURCE,
    `# Coverage of ${title}`,
    "The spec's requirements in our own words, each with the [check](../checks.md) that judges it or the reason why none can.",
    ...(scope ? [scope] : []),
    table(
      ['Level', 'Listed', 'Checked', 'No check can exist', 'Not checked yet'],
      [tally('MUST', musts), tally('SHOULD', shoulds)],
    ),
    ...(counted.length > 0 ? [table(['Page', 'MUSTs in the text', 'Rows', 'Difference'], counted.map(countRow))] : []),
    ...pages
      .filter(({ sections }) => Object.keys(sections).length > 0)
      .flatMap(({ page, sections }) => [
        `## ${page}`,
        table(
          ['Section', 'Level', 'Requirement', 'Check'],
          Object.entries(sections).flatMap(([section, listed]) => listed.map((one) => requirementRow(section, one))),
        ),
      ]),
  );
}
