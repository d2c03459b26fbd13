import { parentPort, workerData } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { type BrowserPool, createBrowserPool } from '../assistant/browser/pool.ts';
import { pack } from '../report/model/packed.ts';
import { keepSecret } from '../report/secrets/secret.ts';
import {
  type MainCalls,
  posted,
  received,
  receivedPlan,
  type ThreadCalls,
  type WorkerOptions,
} from '../run/batch/worker-messages.ts';
import { runScenario, withBrowserAlive } from '../run/play/run.ts';
import { CATALOGUE } from '../setup/catalogue.ts';
import { loadCatalogue } from '../setup/project.ts';

// What a further thread runs: the plans that it is posted, on testbeds and a browser of its own.

const { settings, secrets, config }: WorkerOptions = workerData;
keepSecret(secrets);
const catalogue = config ? await loadCatalogue({ config }) : CATALOGUE;

const browser: BrowserPool = createBrowserPool({
  ...settings,
  executable: async () => received(await main.executable()),
});

const calls: ThreadCalls = {
  run: (plan) =>
    posted(async () => {
      const run = await withBrowserAlive(browser, runScenario(receivedPlan(plan), { ...settings, browser, catalogue }));
      return { run: pack(run), environment: browser.environment };
    }),
  close: () => browser.close(),
};

const main: BirpcReturn<MainCalls, ThreadCalls> = createBirpc<MainCalls, ThreadCalls>(calls, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on('message', listener),
  timeout: -1,
});

await main.ready();
