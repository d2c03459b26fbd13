import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { BUNDLING } from './bundling.ts';
import { writeDeclarations } from './declarations.ts';
import { CATALOGUE } from './src/setup/catalogue.ts';
import { listing } from './src/setup/listing.ts';
import { LISTING_PATH } from './src/setup/saved-listing.ts';
import { jsonSchemas } from './src/setup/schemas.ts';

/** The licence of each package that the bundle holds code from. */
function notices(inputs: Metafile['inputs']): string {
  const folders = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...folders]
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
    })
    .join('\n\n');
}

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  ...BUNDLING,
  entryPoints: {
    cli: 'src/cli/main.ts',
    thread: 'src/cli/worker.ts',
    proxies: 'src/cli/proxies.ts',
    index: 'src/api/index.ts',
    playwright: 'src/api/playwright.ts',
  },
  outdir: 'dist',
  splitting: true,
  sourcemap: true,
  metafile: true,
});
writeFileSync(LISTING_PATH, JSON.stringify(listing(CATALOGUE)));
const pages = readdirSync('viewer').map((folder) => ({ in: `viewer/${folder}/main.tsx`, out: folder }));
const viewer = await build({
  entryPoints: pages.filter((page) => existsSync(page.in)),
  tsconfig: '../tsconfig.base.json',
  outdir: 'dist/viewer',
  bundle: true,
  minify: true,
  metafile: true,
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices({ ...metafile.inputs, ...viewer.metafile.inputs }));
for (const [name, schema] of Object.entries(jsonSchemas()))
  writeFileSync(`dist/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
writeDeclarations(['harness/src/api/index', 'harness/src/api/playwright'], 'dist/types');
