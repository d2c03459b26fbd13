import { expect, test } from 'vitest';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed, lines } from './bed.ts';
import { folderWith, seamline } from './cli.ts';

const fields = (headers) => Object.entries(headers).map(([name, value]) => ({ name: name.toUpperCase(), value }));

function entry({ request, response, at, start, end }) {
  return {
    startedDateTime: new Date(at + start).toISOString(),
    time: end - start,
    request: { ...request, headers: fields(request.headers), postData: request.body && { text: request.body } },
    response: {
      status: response.status,
      headers: fields(response.headers),
      content: { size: response.body.length, encoding: 'base64', text: Buffer.from(response.body).toString('base64') },
    },
  };
}

const UNRELATED = {
  request: { method: 'GET', url: 'https://api.example/orders/7', headers: {} },
  response: { status: 200, headers: {}, body: '{"order": 7}' },
};

/** A purchase through the agent, as a proxy in front of every party would have saved it. */
async function recorded(...faults) {
  const { a2a, testbed } = await bed({ faults: faults.map(CATALOGUE.faultNamed) });
  await a2a('create_checkout', lines({ 'the-menthe': 2 }));
  await a2a('complete_checkout');
  await testbed.settle();
  const { exchanges } = testbed.trace();
  const all = [...exchanges, { ...UNRELATED, start: 0, end: 1 }];
  return { log: { entries: all.map((one) => entry({ ...one, at: exchanges[0].at })) } };
}

async function checked(text) {
  const { code, stdout, stderr } = await seamline(
    ['check', 'traffic.har', '--json'],
    folderWith({ 'traffic.har': text }),
  );
  return { code, stdout, stderr, run: stdout && JSON.parse(stdout).runs?.[0] };
}

test('a clean recording passes, without its secrets, and what nobody watched is untested', async () => {
  const { code, run, stdout } = await checked(
    `\ufeff${JSON.stringify(await recorded(), null, 1).replaceAll('\n', '\r\n')}`,
  );
  const status = (id) => run.checks.find((check) => check.id === id).status;
  expect([code, run.findings]).toEqual([0, []]);
  expect(['a2a/card-signature', 'handoff/total-preserved', 'handoff/order-approved'].map(status)).toEqual([
    'passed',
    'passed',
    'untested',
  ]);
  expect(stdout).not.toMatch(/api\.example|mockpay_approve/);
});

test('a recording of both hops blames the agent for what it changed', async () => {
  const { code, run } = await checked(JSON.stringify(await recorded('quantity-changed')));
  expect(run.findings).toMatchObject([
    { check: 'handoff/items-preserved', culprit: 'agent', from: 'agent', to: 'checkout' },
  ]);
  expect(code).toBe(1);
});

test('a recording without its bodies says so, and blames nobody', async () => {
  const har = await recorded();
  for (const { response } of har.log.entries) delete response.content.text;
  expect(await checked(JSON.stringify(har))).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('Save it with its content.'),
  });
});

test('a recording that was cut off names its line', async () => {
  expect(await checked('{"log": {\n"entries": [{]')).toMatchObject({
    code: 2,
    stderr: 'traffic.har:2: This is not valid JSON.\n',
  });
});
