import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

// The assets become a module, so that the service needs no files beside it once it is bundled.
const { outputFiles } = await build({
  entryPoints: ['src/client/main.tsx', 'src/client/shop.css', 'src/client/embedded/main.tsx'],
  tsconfig: '../../tsconfig.base.json',
  outdir: 'dist',
  bundle: true,
  minify: true,
  write: false,
});
const [script, styles, embeddedScript] = outputFiles.map(({ text }) => JSON.stringify(text));
mkdirSync('dist', { recursive: true });
writeFileSync(
  'dist/assets.js',
  `export const script = ${script};\nexport const styles = ${styles};\nexport const embeddedScript = ${embeddedScript};\n`,
);
