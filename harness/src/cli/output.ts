/** Whether `--json` is still owed its one document. */
let owed = false;

/** Read from the arguments as given, since a mistake in them has to be reported as JSON too. */
export function beginOutput(): void {
  const words = process.argv.slice(2);
  owed = words.slice(0, words.includes('--') ? words.indexOf('--') : undefined).includes('--json');
}

/** Prints the document of `--json`, in pieces. */
export function printJson(pieces: Iterable<string>): void {
  owed = false;
  for (const piece of pieces) process.stdout.write(piece);
}

/** Prints what a command has to say: as a line of JSON under `--json`, and otherwise as text. */
export function printResult({ json }: { json?: boolean }, value: unknown, text: string): void {
  if (json) printJson([`${JSON.stringify(value)}\n`]);
  else process.stdout.write(`${text}\n`);
}

/** A report that has been printed already says by itself why it is no pass. */
export function printError(error: string, exitCode: number): void {
  if (owed) printResult({ json: true }, { ok: false, exitCode, error }, '');
}
