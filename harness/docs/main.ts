import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { packagePath } from '../src/core/paths.ts';
import { cataloguePage, coveragePage } from './pages.ts';
import { readPages } from './requirements.ts';

const SPECS = { webmcp: 'WebMCP', a2a: 'A2A', ucp: 'UCP' };

const generated = new Map([['docs/checks.md', cataloguePage({ ...SPECS, handoff: 'Handoffs' })]]);
for (const [protocol, title] of Object.entries(SPECS)) {
  generated.set(`docs/coverage/${protocol}.md`, coveragePage(title, readPages(protocol)));
}

for (const [name, text] of generated) {
  const path = packagePath(name);
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`${name} is out of date. Run "npm run docs".`);
    process.exitCode = 1;
  }
}
