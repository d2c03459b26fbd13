import { afterAll, expect, test } from 'vitest';
import { createCamera } from '../src/assistant/browser/camera.ts';
import { createBrowserPool } from '../src/assistant/browser/pool.ts';
import { detailOf } from '../src/report/detail/detail.ts';

const browser = createBrowserPool();
afterAll(() => browser.close());

const TOKEN = 'tok_4f9a1c77e0b2d356';
const request = { method: 'GET', url: 'http://shop.test/', headers: { authorization: `Bearer ${TOKEN}` } };
const exchange = { kind: 'http', protocol: 'oauth', from: 'assistant', to: 'identity', start: 0, end: 1, request };
const trace = { exchanges: [exchange], readers: [], published: new Map() };

async function screenshotsOf(html, moments = ['failure']) {
  const tab = await browser.take();
  await tab.page.setContent(html);
  const camera = createCamera(browser, 30_000);
  camera.aim(tab, { step: 2 });
  for (const moment of moments) await camera.shoot(moment);
  await browser.release(tab, true);
  return (await detailOf(trace, camera.shots)).screenshots;
}

test('a run keeps three confirmations and its failure, as JPEG', async () => {
  const taken = await screenshotsOf('<p>Hello', [...Array(4).fill('confirmation'), 'failure']);
  expect(taken).toEqual(
    [...Array(3).fill('confirmation'), 'failure'].map((moment) => ({
      moment,
      step: 2,
      image: expect.stringMatching(/^\/9j\//),
    })),
  );
});

test.each([
  ['its text', `<p>${TOKEN.slice(0, 9)}<b>${TOKEN.slice(9)}</b>`],
  ['a field', `<input value="${TOKEN}">`],
  [
    'a shadow root',
    `<div></div><script>document.querySelector('div').attachShadow({ mode: 'closed' }).append('${TOKEN}')</script>`,
  ],
])('a page with a secret in %s is not pictured', async (_, html) => {
  expect(await screenshotsOf(html)).toEqual([{ moment: 'failure', step: 2 }]);
});
