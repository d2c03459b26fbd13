import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { createCatalogue } from '../src/core/check/catalogue.ts';
import { holds, OWN_RULE } from '../src/core/check/check.ts';
import { parseYaml } from '../src/core/files/yaml-file.ts';
import { statementOf, statements } from '../src/core/trace/facts.ts';
import { locate } from '../src/core/trace/message.ts';
import { htmlReport } from '../src/report/reporters/html.ts';
import { listReport } from '../src/report/reporters/list.ts';
import { PLAIN } from '../src/report/text/terminal.ts';
import { runAll } from '../src/run/batch/run-all.ts';
import { scenarioIn } from '../src/run/scenario/load.ts';
import { PROTOCOLS } from '../src/setup/catalogue.ts';
import { folderWith } from './cli.ts';
import { serve } from './stand-ins/serve.ts';

const SLIPS = {
  id: 'slips',
  title: 'Packing slips',
  recogniser: () => (request) => (request.url.endsWith('/slip') ? { operation: 'get_slip', to: 'courier' } : undefined),
  reader: {
    statements: ({ exchanges }) =>
      exchanges
        .filter(({ protocol }) => protocol === 'slips')
        .map((exchange) => {
          const { value, ...place } = locate(exchange, 'response');
          return statementOf({ ...place, value: { line_items: [{ item: { id: value.sku }, quantity: value.boxes }] } });
        }),
  },
  checks: [
    {
      id: 'handoff/slip-matches-checkout',
      level: 'error',
      rule: 'The courier packs as many as were bought.',
      source: OWN_RULE,
      advice: 'Count again.',
      faults: [],
      *judge(trace) {
        const [bought, packed] = statements(trace).slice(-2);
        const [wanted, got] = [bought, packed].map(({ lines }) => lines.get('assam').quantity.value);
        yield holds(got === wanted, packed, `The slip lists ${got}, and the checkout ${wanted}.`);
      },
    },
  ],
};

test('a protocol that is handed to the engine has its party, its facts and its finding in the terminal and the HTML', async () => {
  const courier = await serve(() => [200, { sku: 'assam', boxes: 3 }]);
  const catalogue = createCatalogue([...PROTOCOLS, SLIPS]);
  const steps = [
    { 'checkout.call': 'create_checkout', with: { line_items: [{ item: { id: 'assam' }, quantity: 2 }] } },
    { 'http.send': 'GET', url: `${courier.url}/slip` },
  ];
  const scenario = scenarioIn(parseYaml('slip.yaml', JSON.stringify({ name: 'Packing', steps })), catalogue);
  const batch = await runAll([{ scenario, faults: [], seed: 1 }], { catalogue });
  const report = { ...batch, formatVersion: 1, ok: false, durationMs: 0, protocols: catalogue.titles };
  const message = 'The slip lists 3, and the checkout 2.';

  const terminal = listReport(report, { paint: PLAIN });
  expect(terminal).toContain('✗ handoff/slip-matches-checkout   courier → assistant   culprit: courier');
  expect(terminal).toContain(message);

  const browser = await chromium.launch({ executablePath: ensureBrowser() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const folder = folderWith({ 'report.html': [...htmlReport(report, catalogue)].join('') });
  await page.goto(pathToFileURL(join(folder, 'report.html')).href);
  await page.getByText(message).first().waitFor();
  await page.getByText('get_slip').first().waitFor();
  expect(await page.innerText('body')).toMatch(/courier[\s\S]*Packing slips/i);
});
