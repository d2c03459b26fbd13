import { isLoopback } from '@seamline/protocols/http';
import * as z from 'zod';
import { typedUrl, URL_ADVICE } from './url.ts';

/** What is wrong with a port and the URL that it leads to, if anything. */
export function tapProblem(port: string, text: string): string | undefined {
  if (!/^[1-9]\d{0,4}$/.test(port) || Number(port) > 65_535) return 'A port is a whole number from 1 to 65535.';
  const url = URL.parse(typedUrl(text) ?? '');
  if (!url) return `This is no HTTP URL. ${URL_ADVICE}`;
  if (url.href !== `${url.origin}/`)
    return `A tap passes each path on as it came, so give the origin alone: ${url.origin}`;
  return isLoopback(url) && url.port === port ? 'The tap would lead to itself. Give it a port of its own.' : undefined;
}

/** The origin behind each port. */
export const TAPS = z.record(z.string(), z.string()).transform((given, context) => {
  for (const [port, url] of Object.entries(given)) {
    const message = tapProblem(port, url);
    if (message) context.addIssue({ code: 'custom', path: [port], message });
  }
  return Object.fromEntries(
    Object.entries(given).map(([port, url]) => [port, URL.parse(typedUrl(url) ?? '')?.origin ?? '']),
  );
});
