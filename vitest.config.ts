import { defineConfig } from 'vitest/config';

const shared = { globalSetup: 'harness/test/browser-setup.ts', testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: 'product', include: ['{protocols,services,harness}/**/*.test.ts'] } },
      { test: { ...shared, name: 'spec', include: ['harness/test/spec/**/*.spec.ts'] } },
    ],
  },
});
