import { pointer, stringAt } from '@seamline/protocols/json';
import { ACCOUNT_MEMBERS } from '../../checks/handoff/buyer-preserved.ts';
import type { DealFact } from '../../checks/readings/deal/fact.ts';
import { FACTS } from '../../checks/readings/deal/table.ts';
import { tokenOf } from '../../checks/readings/identity/tokens.ts';
import { type Statement, statements } from '../../core/trace/facts.ts';
import { grouped } from '../../core/trace/lookup.ts';
import type { Trace } from '../../core/trace/trace.ts';
import type { FactCell, FactLine } from '../model/parts.ts';

/** Who is signed in on the page, or whose token a call bears. */
function accountOf(trace: Trace, { call, value }: Statement): string | undefined {
  if (!call) return ACCOUNT_MEMBERS.map((member) => stringAt(value, member, 'email')).find(Boolean);
  const token = tokenOf(trace, call.exchange);
  return token?.personal ? (token.email ?? token.subject ?? token.holder) : undefined;
}

/** The totals have a column each, which is where a discount and the tax show. */
const SHOWN: readonly DealFact[] = Object.values(FACTS).filter((fact) => fact !== FACTS.discount && fact !== FACTS.tax);

function cellsOf(trace: Trace, statement: Statement, currency: Statement['currency']): FactCell[] {
  const cells = SHOWN.flatMap((fact) => {
    // That an item is for sale goes without saying.
    const values = [...(fact.read(statement) ?? [])].filter(([, { value }]) => fact !== FACTS.availability || !value);
    const sorted = fact.column ? values.sort(([a], [b]) => a.localeCompare(b)) : values;
    return [...grouped(sorted, ([key]) => fact.column ?? key)].map(([name, entries]) => ({
      name,
      text: entries.map(([key, { value }]) => fact.show(value, { ...statement, currency }, key)).join('\n'),
      pointers: entries.map(([, { path }]) => pointer([...statement.path, ...path])),
    }));
  });
  const account = accountOf(trace, statement);
  return account ? [...cells, { name: 'account', text: account, pointers: [] }] : cells;
}

export function factTable(trace: Trace): FactLine[] {
  // A message that names no currency is written in that of the one before, so that equal amounts look equal.
  let currency = statements(trace).find((statement) => statement.currency)?.currency;
  return statements(trace).flatMap((statement) => {
    currency = statement.currency ?? currency;
    const cells = cellsOf(trace, statement, currency);
    return cells.length > 0 ? { exchange: statement.exchange.id, side: statement.side, cells } : [];
  });
}
