import { SOURCES, type Source } from '../../checks/readings/audit/claim.ts';
import { type Comparison, comparisons, type Reading } from '../../checks/readings/audit/compare.ts';
import type { Trace } from '../../core/trace/trace.ts';
import type { AuditCell, AuditTable } from '../model/audit.ts';

const WORST_FIRST = ['differs', 'basis', 'agrees', 'unsure'] as const;

/** A source may speak of a product several times, and then a difference is what is shown. */
function chosen(readings: readonly Reading[], source: Source): Reading | undefined {
  const own = readings.filter(({ claim }) => claim.source === source);
  return WORST_FIRST.flatMap((status) => own.filter((one) => one.status === status))[0];
}

function cellOf({ price, availability }: Comparison, source: Source): AuditCell | null {
  const [cost, stock] = [chosen(price, source), chosen(availability, source)];
  if (!cost && !stock) return null;
  const isPlain = cost && availability.every(({ shown }) => shown === 'in stock');
  const status = (['differs', 'unsure'] as const).find((one) => cost?.status === one || stock?.status === one);
  return { text: [cost?.shown, !isPlain && stock?.shown].filter(Boolean).join(', '), status: status ?? 'agrees' };
}

/** Undefined unless the trace is that of an audit which found products. */
export function auditTable(trace: Trace): AuditTable | undefined {
  const all = comparisons(trace);
  const sources = SOURCES.filter((source) => all.some((one) => cellOf(one, source)));
  if (sources.length === 0) return undefined;
  const products = all.map((one) => ({
    title: one.product.title,
    cells: sources.map((source) => cellOf(one, source)),
  }));
  return { sources, products, matched: products.filter(({ cells }) => cells.filter(Boolean).length > 1).length };
}
