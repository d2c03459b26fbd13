import type { Change } from '../change.ts';
import type { Alternative } from './alternatives.ts';
import type { Schema } from './graph.ts';

/** How a rule asks about subschemas. A change's subject is its path from the schemas that are compared. */
export interface Comparison {
  /** Only which values are accepted counts, and not what a caller means by them. */
  strict: boolean;
  /** The changes from all of `before` to all of `after`, which lie at `path`. */
  changes(path: string, before: readonly Schema[], after: readonly Schema[]): Change[];
  /** Whether every value that meets all of `narrow` can be shown to meet all of `wide`. */
  implies(narrow: readonly Schema[], wide: readonly Schema[]): boolean;
}

/** Yields a breaking change unless it can show that the values of `before` meet its keywords in `after`. */
export type Rule = (before: Alternative, after: Alternative, comparison: Comparison) => Iterable<Change>;
