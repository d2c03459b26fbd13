import type { Check, ListedCheck } from '../../core/check/check.ts';

export type Rule = Pick<Check, 'level' | 'rule' | 'source' | 'advice'>;

/** What there is to say about each check, by its id. */
export type Rules = Record<string, Rule>;

export function rulesOf(checks: readonly ListedCheck[]): Rules {
  return Object.fromEntries(checks.map(({ id, level, rule, source, advice }) => [id, { level, rule, source, advice }]));
}

export function sourceOf({ source }: Pick<Rule, 'source'>): string {
  return 'section' in source ? `${source.spec}, ${source.section}` : "Seamline's own rule";
}
