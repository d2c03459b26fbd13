/** Names are lower case. Repeated fields are joined with ", ". */
export type HttpHeaders = Record<string, string>;

export interface HttpRequest {
  method: string;
  url: string;
  headers: HttpHeaders;
  body?: string;
}

export interface HttpResponse {
  status: number;
  headers: HttpHeaders;
  body: string;
  /** The version of TLS that it came over, such as `TLSv1.3`. */
  tls?: string;
  /** If the body came compressed: the SHA-256, in base64, of the bytes that were sent and of the text in `body`. */
  digests?: { sent: string; decoded: string };
  /** An event stream that its server had not closed when the reading stopped. */
  open?: true;
}

/** Follows an answer that turns out to be an event stream. It is read until the server closes it, or `signal` aborts. */
export interface StreamReader {
  signal: AbortSignal;
  onText?(text: string): void;
  /** For a proxy: like `onText`, and left out where the answer may yet be changed. */
  forward?(head: Omit<HttpResponse, 'body'>, text: string): void;
}

/** How a party calls out. It follows no redirect, and rejects when no answer comes. */
export type Transport = (request: HttpRequest, reader?: StreamReader) => Promise<HttpResponse>;

/** Milliseconds since 1970. Injected, so that a scenario can move time. */
export type Clock = () => number;

/** Runs a task in the background, once that clock has moved on by a delay. The task never rejects. */
export type Later = (delayMs: number, task: () => Promise<void>) => void;

/** The largest body that any party reads. */
export const MAX_BODY_BYTES = 4 * 1024 * 1024;

export function isSuccess(status: number | undefined): boolean {
  return status !== undefined && status >= 200 && status < 300;
}

export function getJson(url: string, headers: HttpHeaders = {}): HttpRequest {
  return { method: 'GET', url, headers: { accept: 'application/json', ...headers } };
}

export function isLoopback(url: URL): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
}

/** HTTPS anywhere, or plain HTTP on loopback. */
export function isSecureUrl(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url)));
}

/** A URL as a server sees it, which is without its fragment and userinfo. */
export function asRequested(url: string): string {
  return URL.parse(url)?.href.replace(/#.*|(?<=\/\/)[^/]*@/g, '') ?? '';
}

/** The URL that a client asks for if it follows the `Location` of the answer to `url`. */
export function redirectTarget(url: string, response: HttpResponse | undefined): string | undefined {
  const target = response?.headers.location && URL.parse(response.headers.location, url);
  return target ? asRequested(target.href) : undefined;
}
