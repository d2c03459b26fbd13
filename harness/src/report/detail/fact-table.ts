import { type JsonPath, pointer, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { ACCOUNT_MEMBERS } from '../../checks/handoff/buyer-preserved.ts';
import { tokenOf } from '../../checks/readings/identity/tokens.ts';
import { type Statement, statements } from '../../core/trace/facts.ts';
import type { Trace } from '../../core/trace/trace.ts';
import type { FactCell, FactLine } from '../model/parts.ts';

/** Who is signed in on the page, or whose token a call bears. */
function accountOf(trace: Trace, { call, value }: Statement): string | undefined {
  if (!call) return ACCOUNT_MEMBERS.map((member) => stringAt(value, member, 'email')).find(Boolean);
  const token = tokenOf(trace, call.exchange);
  return token?.personal ? (token.email ?? token.subject ?? token.holder) : undefined;
}

function cellsOf(trace: Trace, statement: Statement): FactCell[] {
  const { currency, amounts, status, value } = statement;
  const money = (amount: number): string => (currency ? formatMoney(amount, currency.value) : String(amount));
  const cell = (name: string, text: string | undefined, ...paths: JsonPath[]): FactCell[] =>
    text ? [{ name, text, pointers: paths.map((path) => pointer([...statement.path, ...path])) }] : [];
  const lines = [...(statement.lines ?? [])].sort(([a], [b]) => a.localeCompare(b));
  const items = lines.map(([id, { quantity }]) => `${quantity.value} × ${id}`);
  const prices = lines.flatMap(([, { price }]) => price ?? []);
  return [
    ...cell('items', items.join('\n'), ...lines.map(([, { quantity }]) => quantity.path)),
    ...cell('unit price', prices.map((one) => money(one.value)).join('\n'), ...prices.map(({ path }) => path)),
    ...cell('currency', currency?.value, ['currency']),
    ...[...amounts].flatMap(([type, amount]) => cell(type, money(amount.value), amount.path)),
    ...cell('buyer', stringAt(value, 'buyer', 'email'), ['buyer', 'email']),
    ...cell('account', accountOf(trace, statement)),
    ...cell('status', status, ['status']),
  ];
}

export function factTable(trace: Trace): FactLine[] {
  return statements(trace)
    .map((statement) => ({ exchange: statement.exchange.id, side: statement.side, cells: cellsOf(trace, statement) }))
    .filter(({ cells }) => cells.length > 0);
}
