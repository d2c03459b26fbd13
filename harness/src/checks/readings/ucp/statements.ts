import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import type { LineFacts, Statement, UcpCall } from '../../../core/trace/facts.ts';
import { statementOf } from '../../../core/trace/facts.ts';
import type { Located } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { ucpCalls } from './calls.ts';

/** Money is the business's to state. A price in a request binds nobody. */
function withoutMoney(request: Statement): Statement {
  const lines = request.lines && new Map([...request.lines].map(([id, line]) => [id, { ...line, price: undefined }]));
  return { ...request, lines, currency: undefined, amounts: new Map() };
}

function* statementsIn(call: UcpCall): Iterable<Statement> {
  const { resource: kind } = OPERATIONS[call.operation];
  if (kind === 'catalog') return;
  const id = stringAt(call.resource?.value, 'id');
  if (call.request) yield withoutMoney(statementOf(call.request, { call, [`${kind}Id`]: call.id ?? id }));
  if (call.resource) yield statementOf(call.resource, { call, [`${kind}Id`]: id });
}

/** What a catalog answer says that each variant costs, by the variant's id. */
export function* listings(answer: Located): Iterable<[string, Statement]> {
  const products = [['product'], ...listAt(answer.value, 'products').map((_, index) => ['products', index])];
  for (const product of products) {
    for (const [index, variant] of listAt(answer.value, ...product, 'variants').entries()) {
      const [id, amount] = [stringAt(variant, 'id'), numberAt(variant, 'price', 'amount')];
      const currency = stringAt(variant, 'price', 'currency');
      if (id === undefined || amount === undefined || currency === undefined) continue;
      const path = [...product, 'variants', index, 'price'];
      const stock = [...product, 'variants', index, 'availability', 'available'];
      const available = at(answer.value, ...stock);
      const line: LineFacts = {
        quantity: { value: 1, path },
        price: { value: amount, path },
        incidental: false,
        available: typeof available === 'boolean' ? { value: available, path: stock } : undefined,
      };
      const facts = { lines: new Map([[id, line]]), currency: { value: currency, path }, amounts: new Map() };
      yield [id, { ...answer, ...facts }];
    }
  }
}

/** What is said in UCP's operations over these bindings. */
export function statementsOver(...transports: UcpCall['transport'][]): (trace: Trace) => Statement[] {
  return (trace) =>
    ucpCalls(trace).flatMap((call) => (transports.includes(call.transport) ? [...statementsIn(call)] : []));
}
