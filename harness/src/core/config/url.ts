import { isIP } from 'node:net';

/** Nobody has a certificate for these, so a URL without a scheme means plain HTTP there. */
export function isLocalName(hostname: string): boolean {
  return /(^|\.)localhost$/.test(hostname) || isIP(hostname.replace(/^\[|\]$/g, '')) !== 0;
}

/** A URL as people type it, with or without its scheme. */
export function typedUrl(text: string): string | undefined {
  const typed = text.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(typed);
  if (!hasScheme && /^(\W(?<!\[)|https?\b[:/])/i.test(typed)) return undefined;
  const url = URL.parse(hasScheme ? typed : `http://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  if (hasScheme) return url.href;
  return isLocalName(url.hostname) ? url.href : new URL(`https://${typed}`).href;
}

export const URL_ADVICE =
  'Write it as https://shop.example or localhost:3000. A password goes under "headers" in the config.';
