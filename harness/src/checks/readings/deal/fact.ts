import type { JsonPath } from '@seamline/protocols/json';
import type { Details, Verdict } from '../../../core/check/check.ts';
import type { Fact, Link, Statement } from '../../../core/trace/facts.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import type { Notice } from './notices.ts';

/** A fact's values in one statement: by item, by type of total, by member, or under '' if there is only one. */
export type Values<Value> = ReadonlyMap<string, Fact<Value>>;

/** One value of a fact at both ends of a link. */
export interface Change<Value = unknown> {
  trace: Trace;
  link: Link;
  key: string;
  was: Value;
  is: Value;
}

/** One row of the table of facts. */
export interface DealFact<Value = unknown> {
  /** Its column in the report. Without one, each key has its own. */
  column?: string;
  /** Undefined if the statement says nothing of it. */
  read(statement: Statement): Values<Value> | undefined;
  /** What it means that a key is left out. Without this, it means nothing. */
  absent?: Value;
  /** As in "The … differs". */
  title(key: string): string;
  show(value: Value, statement: Statement, key: string): string;
  /** Whether the two ends of a link have to agree on it. By default they do. */
  crosses?(link: Link, key: string, trace: Trace): boolean;
  /** For values that are not identical. */
  same?(change: Change<Value>): boolean;
  /** Whether a change is to the buyer's harm. By default any is. It is untested where that cannot be known. */
  harms?(change: Change<Value>): boolean | Verdict;
  /** Whether a message of the business accounts for a change. */
  isAbout?(notice: Notice, key: string): boolean;
  /** The facts that it is computed from. An announced change in one of them accounts for a change in this one. */
  follows?: readonly DealFact[];
  /** What a finding has to add. */
  details?(change: Change<Value>): Details & { note?: string };
}

/** The values that are there. */
export function valuesOf<Value>(
  entries: Iterable<[key: string, value: Value | undefined, path: JsonPath]>,
): Values<Value> {
  const values = new Map<string, Fact<Value>>();
  for (const [key, value, path] of entries) if (value !== undefined) values.set(key, { value, path });
  return values;
}

/** A party only carries the deal here, so it may change nothing, for better or worse. */
export function isCarried({ kind }: Link): boolean {
  return kind === 'relay' || kind === 'unasked';
}

/** The links that hold all of a checkout, and not only its prices. */
export function holdsAll({ kind }: Link): boolean {
  return kind !== 'quote' && kind !== 'catalog' && kind !== 'update';
}
