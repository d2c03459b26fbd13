import { inspect } from 'node:util';
import { SetupError, UsageError } from '../core/errors.ts';
import { redactText } from '../report/secrets/redact.ts';
import { printable } from '../report/text/terminal.ts';
import { printError } from './output.ts';

/** Says why a command gave up, and gives the exit code. Only a bug of our own shows its stack. */
export function reportFailure(error: unknown): number {
  const message = error instanceof UsageError || error instanceof SetupError ? error.message : inspect(error);
  const shown = redactText(message).split('\n').map(printable).join('\n');
  const code = error instanceof UsageError ? 2 : 3;
  console.error(shown);
  printError(shown, code);
  return code;
}
