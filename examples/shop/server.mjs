import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { failure, invalid } from './answers.mjs';
import { search } from './catalog.mjs';
import { act, save } from './checkout.mjs';
import { page } from './page.mjs';
import { meetPlatform, ownProfile } from './profiles.mjs';
import { signatureProblem, signedHeaders } from './signatures.mjs';

/** Each platform has checkouts and idempotency keys of its own. */
const platforms = new Map();

function operate({ method, url }, caller, body) {
  if (url === '/ucp/catalog/search') return search(body);
  if (url === '/ucp/checkout-sessions') return save(caller, body);
  const [, id, action = method] = /^\/ucp\/checkout-sessions\/([^/]+)(?:\/(cancel|complete))?$/.exec(url) ?? [];
  return act(caller, id, action, body);
}

/** A retry has the key of its first attempt, and gets the same answer. */
function once(request, caller, sent) {
  const key = request.headers['idempotency-key'];
  const asked = `${request.method} ${request.url} ${sent}`;
  const first = caller.answers.get(key);
  if (first) return first.asked === asked ? first.answer : failure(409, 'conflict', 'That key is taken.');
  const answer = structuredClone(operate(request, caller, { ...JSON.parse(sent || '{}') }));
  if (key) caller.answers.set(key, { asked, answer });
  return answer;
}

async function answer(request) {
  const { url, headers } = request;
  const origin = `http://${headers.host}`;
  if (url === '/.well-known/ucp') return ownProfile(origin);
  if (!url.startsWith('/ucp/')) return failure(404, 'not_found', 'There is nothing here.');
  const sent = await text(request);
  const platform = await meetPlatform(headers['ucp-agent'], url.includes('/catalog/') ? 'catalog.search' : 'checkout');
  const problem = platform.problem ?? signatureProblem(request, sent, platform.keys);
  if (problem) return problem;
  if (!platforms.has(platform.url)) platforms.set(platform.url, { checkouts: new Map(), answers: new Map() });
  return once(request, { origin, ...platforms.get(platform.url) }, sent);
}

const port = process.env.PORT ?? 3000;

createServer(async (request, response) => {
  if (request.url === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(page);
  const [status, document] = await answer(request).catch(() => invalid('We cannot read that request.'));
  const body = JSON.stringify(document);
  const cache = request.url === '/.well-known/ucp' ? 'public, max-age=300' : 'no-store';
  response.writeHead(status, { ...signedHeaders(status, body), 'cache-control': cache }).end(body);
}).listen(port, 'localhost', () => console.log(`The bike shop is at http://localhost:${port}`));
