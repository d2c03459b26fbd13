import type { BuildOptions } from 'esbuild';

/** Node takes several times as long to load the same code from a thousand files. */
export const BUNDLING: BuildOptions = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: ['playwright-core', '@playwright/test', 'jiti'],
  minifyWhitespace: true,
  minifySyntax: true,
  // The CommonJS packages in the bundle need `require` for Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
};
