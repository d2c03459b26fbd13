import { WEBMCP_FLAG } from '../assistant/browser/pool.ts';

/** Chromium heeds only the last `--enable-features`, so ours repeats the features of a team's own. */
export function withWebMcp(args: readonly string[] = []): string[] {
  const own = args.flatMap((arg) => /^--enable-features=(.+)/.exec(arg)?.[1] ?? []);
  return [...args, [WEBMCP_FLAG, ...own].join()];
}
