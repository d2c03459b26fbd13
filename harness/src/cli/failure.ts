import { inspect } from 'node:util';
import { SetupError, UsageError } from '../errors.ts';
import { redactText } from '../report/redact.ts';

/** Says why a command gave up, and gives the exit code. Only a bug of our own shows its stack. */
export function reportFailure(error: unknown): number {
  console.error(
    redactText(error instanceof UsageError || error instanceof SetupError ? error.message : inspect(error)),
  );
  return error instanceof UsageError ? 2 : 3;
}
