import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { packagePath } from '../src/core/paths.ts';
import { commandsPage } from './commands.ts';
import { configPage, stepsPage } from './files.ts';
import { cataloguePage, coveragePage } from './pages.ts';
import { readPages, SPECS } from './requirements.ts';

const generated = new Map([
  ['docs/checks.md', cataloguePage()],
  ['docs/reference/commands.md', commandsPage()],
  ['docs/reference/config.md', configPage()],
  ['docs/reference/steps.md', stepsPage()],
]);
for (const spec of SPECS) generated.set(`docs/coverage/${spec.id}.md`, coveragePage(spec, readPages(spec.id)));

for (const [name, text] of generated) {
  const path = packagePath(name);
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`${name} is out of date. Run "npm run docs".`);
    process.exitCode = 1;
  }
}
