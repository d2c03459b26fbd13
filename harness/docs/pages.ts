import type { Check } from '../src/core/check/check.ts';
import { CATALOGUE, PROTOCOLS } from '../src/setup/catalogue.ts';
import type { Page, Requirement } from './requirements.ts';

const GENERATED = '<!-- Written by `npm run docs`. Edit the checks or harness/coverage/ instead. -->';

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replace(/[|<]/g, '\\$&')).join(' | ')} |`;
  return [head, head.map(() => '---'), ...rows].map(line).join('\n');
}

function document(...blocks: string[]): string {
  return `${[GENERATED, ...blocks].join('\n\n')}\n`;
}

const code = (text: string): string => `\`${text}\``;

function checkRow({ id, level, rule, source, faults }: Check): string[] {
  const from = source.spec === 'Seamline' ? 'Our own rule' : `${source.spec}, ${source.section}`;
  return [code(id), level, rule, from, faults.map((fault) => code(fault.id)).join(', ')];
}

export function cataloguePage(): string {
  return document(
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

/** What a protocol's table holds, where its title does not say. */
const SCOPES: Readonly<Record<string, string>> = {
  UCP: 'This table covers release 2026-04-08. Release 2026-08-25 has many further MUSTs, which are not in it, and most of which [have no check](../ucp-releases.md#2026-08-25). A row counts as a MUST also where a schema or the prose states it as a fact.',
  WebMCP:
    "The levels are ours. WebMCP's requirements are addressed to browsers, so MUST here marks what a page has to do for its tools to work, and SHOULD what the spec advises.",
};

export function coveragePage(title: string, pages: readonly Page[]): string {
  const all = pages.flatMap(({ sections }) => Object.values(sections).flat());
  const musts = all.filter(({ must }) => must);
  const shoulds = all.filter(({ should }) => should);
  return document(
    `# Coverage of ${title}`,
    "The spec's requirements in our own words, each with the [check](../checks.md) that judges it or the reason why none can.",
    ...(SCOPES[title] ? [SCOPES[title]] : []),
    table(
      ['Level', 'Listed', 'Checked', 'No check can exist', 'Not checked yet'],
      [tally('MUST', musts), tally('SHOULD', shoulds)],
    ),
    ...pages.flatMap(({ page, sections }) => [
      `## ${page}`,
      table(
        ['Section', 'Level', 'Requirement', 'Check'],
        Object.entries(sections).flatMap(([section, listed]) => listed.map((one) => requirementRow(section, one))),
      ),
    ]),
  );
}
