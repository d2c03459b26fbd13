import { readFileSync } from 'node:fs';
import { packagePath } from '../src/core/paths.ts';
import { serveStudio } from '../src/features/studio/serve.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';

export const BASKET = { line_items: [{ item: { id: 'assam' }, quantity: 1 }] };

export function startStudio(options = {}) {
  return serveStudio({ port: 0, testbed: { catalogue: CATALOGUE, timeoutMs: 50_000 }, ...options });
}

export function solutionOf(lesson: string): string {
  const file = `workshop/solutions/${lesson}.${lesson.startsWith('8') ? 'md' : 'yaml'}`;
  return readFileSync(packagePath(file), 'utf8').replace(/```\w*\n/g, '');
}

/** What one browser does, without the browser. */
export async function visit({ urls: [url] }) {
  const headers = { 'content-type': 'application/json', cookie: '' };
  const post = (name, input = {}) =>
    fetch(`${url}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) });
  const read = async (response) => (response.ok ? response.json() : Promise.reject(new Error(await response.text())));
  headers.cookie = (await post('seat')).headers.get('set-cookie')?.split(';')[0] ?? '';
  return {
    act: (name, input) => post(name, input).then(read),
    view: (after = -1) => fetch(`${url}/api/view?after=${after}`, { headers }).then(read),
  };
}
