/** A command to copy, in which each argument stays one word whatever it holds. */
export function commandLine(...args: string[]): string {
  return ['seamline', ...args]
    .map((arg) => (/^[\w@%+=:,./-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`))
    .join(' ');
}
