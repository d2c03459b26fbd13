import type { MiddlewareHandler } from 'hono';
import { bodyLimit as countingLimit } from 'hono/body-limit';

/**
 * Hono's limit, skipped where the headers already show that the body is small enough. It reads `request.body`, which
 * makes the Node adapter build a whole web `Request` and its stream for every call.
 */
export function bodyLimit(options: Parameters<typeof countingLimit>[0]): MiddlewareHandler {
  const limit = countingLimit(options);
  return (c, next) =>
    !c.req.header('transfer-encoding') && Number(c.req.header('content-length') ?? 0) <= options.maxSize
      ? next()
      : limit(c, next);
}
