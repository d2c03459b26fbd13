import type { ErrorName } from '@seamline/protocols/a2a/errors';

/** A reason for which an agent has to refuse a request. */
export interface Ground {
  /** What is wrong with the request, to follow "which". */
  flaw: string;
  /** The right error first, then those that the spec also allows. Without any, every error is right. */
  errors: readonly ErrorName[];
  /** The spec can also be read as allowing the request. */
  optional?: boolean;
  /** To serve the request is only a warning. */
  mild?: boolean;
  /** The member of the parameters in which the flaw lies. */
  member?: string;
}
