import manifest from '../../../package.json' with { type: 'json' };

/** Many firewalls refuse a request that has none. A step or the config may give another. */
export function withUserAgent<Request extends object>(request: Request): Request {
  if (!('headers' in request)) return request;
  return { ...request, headers: { 'user-agent': `Seamline/${manifest.version}`, ...Object(request.headers) } };
}
