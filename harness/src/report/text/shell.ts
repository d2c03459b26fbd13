function forPosix(arg: string): string {
  return /^[\w@%+=:,./-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`;
}

/** Double quotes serve cmd and PowerShell alike, unless either expands something in them. Then PowerShell's form is used. */
function forWindows(arg: string): string {
  if (/^[\w+=:./\\-]+$/.test(arg)) return arg;
  return /["“”„$`%!]|\\$/.test(arg) ? `'${arg.replace(/['‘’‚‛]/g, '$&$&')}'` : `"${arg}"`;
}

/** A command to copy, in which each argument stays one word whatever it holds. */
export function commandLine(...args: string[]): string {
  return ['seamline', ...args].map(process.platform === 'win32' ? forWindows : forPosix).join(' ');
}
