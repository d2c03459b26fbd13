import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const ASSETS = {
  script: 'src/client/main.tsx',
  styles: 'src/client/shop.css',
  embeddedScript: 'src/client/embedded/main.tsx',
  embeddedStyles: 'src/client/embedded/frame.css',
};

// The assets become a module, so that the service needs no files beside it once it is bundled.
const { outputFiles } = await build({
  entryPoints: Object.values(ASSETS),
  tsconfig: '../../tsconfig.base.json',
  outdir: 'dist',
  bundle: true,
  minify: true,
  write: false,
});
const lines = Object.keys(ASSETS).map(
  (name, index) => `export const ${name} = ${JSON.stringify(outputFiles[index]?.text)};\n`,
);
mkdirSync('dist', { recursive: true });
writeFileSync('dist/assets.js', lines.join(''));
