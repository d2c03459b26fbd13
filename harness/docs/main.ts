import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { packagePath } from '../src/core/paths.ts';
import { PROTOCOLS } from '../src/setup/catalogue.ts';
import { cataloguePage, coveragePage } from './pages.ts';
import { readPages } from './requirements.ts';

const generated = new Map([['docs/checks.md', cataloguePage()]]);
for (const { id, title } of PROTOCOLS.filter(({ id }) => existsSync(packagePath(`harness/coverage/${id}`)))) {
  generated.set(`docs/coverage/${id}.md`, coveragePage(title, readPages(id)));
}

for (const [name, text] of generated) {
  const path = packagePath(name);
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`${name} is out of date. Run "npm run docs".`);
    process.exitCode = 1;
  }
}
