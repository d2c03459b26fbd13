import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// The files of a worker share their modules, since loading those takes longer than most tests do. So a test uses
// `vi.spyOn` and never `vi.mock`.
const shared = {
  isolate: false,
  setupFiles: 'harness/test/forget-secrets.ts',
  restoreMocks: true,
  unstubEnvs: true,
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

export default defineConfig({
  test: {
    // A browser test spends much of its time waiting.
    maxWorkers: availableParallelism() + 1,
    projects: [
      { test: { ...shared, name: 'product', include: ['{protocols,services,harness}/**/*.test.ts'] } },
      { test: { ...shared, name: 'spec', include: ['harness/test/spec/**/*.spec.ts'] } },
    ],
  },
});
