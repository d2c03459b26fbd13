import type { Check } from '../../core/check/check.ts';

export type Rule = Pick<Check, 'level' | 'rule' | 'source' | 'advice'>;

/** What there is to say about each check, by its id. */
export type Rules = Record<string, Rule>;

export function rulesOf(checks: readonly Check[]): Rules {
  return Object.fromEntries(checks.map(({ id, level, rule, source, advice }) => [id, { level, rule, source, advice }]));
}

export function sourceOf({ source }: Pick<Rule, 'source'>): string {
  return source.spec === 'Seamline' ? "Seamline's own rule" : `${source.spec}, ${source.section}`;
}
