import { afterAll, expect, test } from 'vitest';
import { beginMystery, MYSTERIES } from '../src/features/studio/mystery.ts';
import { lessons } from '../src/features/studio/workshop/lessons.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { solutionOf, startStudio, visit } from './studio.ts';

const printed = [];
const studio = await startStudio({ onFinding: (finding) => printed.push(finding) });
const me = await visit(studio);
afterAll(() => studio.close());

// The lesson on checks is verified in a browser, and tested with the studio's page.
test.each(lessons().filter(({ language }) => language === 'yaml'))(
  '$id: the starting state fails, and the solution passes',
  async ({ id: lesson, starter, goals }) => {
    expect((await me.act('exercise', { lesson, text: starter })).passed).toBe(false);
    const text = solutionOf(lesson);
    expect(await me.act('exercise', { lesson, text })).toEqual({ passed: true, goals: goals.map(() => true) });
  },
);

test.each([
  ['3-negotiation', '{ $..code: version_unsupported }', '{}', 'When the business serves a release that it does not'],
  ['5-identity', '{ $.line_items: { $absent: true } }', '{}', 'When the business shows the order to buyer-2'],
  ['6-mandates', 'amount: 2000', 'amount: 2001', 'When the shipping is dearer, and the total is $20.01'],
  ['7-write-a-scenario', '$.order: { $absent: true }', '', 'When the shop reports the decline and makes an order'],
  ['7-write-a-scenario', '$.order: { $absent: true }', '$.status: incomplete', 'and makes an order all the same'],
  ['7-write-a-scenario', '$.status: completed', '$.currency: JPY', 'When the shop declines the good card too'],
  ['4-drift', /findings:\n.*\n/, '', 'The check ucp/response-schema fails with the agent as culprit'],
])('%s: the solution is refused with %s as "%s"', async (lesson, right, wrong, problem) => {
  const marked = await me.act('exercise', { lesson, text: solutionOf(lesson).replace(right, () => wrong) });
  expect(marked).toMatchObject({ passed: false, problem: expect.stringContaining(problem) });
});

test.each([' ', '   ', '      '])('a key that is indented by "%s" is told so', async (indent) => {
  const text = `steps:\n  - agent.send: create_checkout\n${indent}with: {}`;
  await expect(me.act('exercise', { lesson: '4-drift', text })).rejects.toThrow(/^Line [23]: .* Check the indentation/);
});

test('a finding that names no culprit is refused', async () => {
  const text = solutionOf('2-signed-cards').replace(', culprit: agent', '');
  expect((await me.act('exercise', { lesson: '2-signed-cards', text })).goals).toEqual([true, false, null]);
});

test('another answer that behaves rightly is accepted', async () => {
  const text = solutionOf('7-write-a-scenario')
    .replaceAll('agent.send', 'checkout.call')
    .replace(/expect:\n.*\n.*/, () => 'expect: { $.order: { $absent: true } }')
    .replace('$.status: completed', () => '$.order.id: { $type: string }');
  expect(await me.act('exercise', { lesson: '7-write-a-scenario', text })).toMatchObject({ passed: true });
});

test.each(MYSTERIES)('the mystery %s stays on the server until the learner has guessed', async (id) => {
  const { culprit, summary, check } = CATALOGUE.faultNamed(id);
  printed.length = 0;
  await beginMystery(studio.state, id);
  const hidden = await me.view();
  for (const clue of [id, summary, check]) expect(JSON.stringify(hidden)).not.toContain(clue);
  expect([hidden.run.findings, hidden.run.checks, hidden.run.injections, printed]).toEqual([[], [], [], []]);
  for (const { message } of studio.state.session.steps.filter((step) => step.message))
    expect(JSON.stringify(hidden)).not.toContain(JSON.stringify(message));
  await expect(me.act('fault', { id, on: false })).rejects.toThrow('during a mystery');

  await me.act('guess', { between: ['identity', 'page'], culprit });
  const { mystery, run } = await me.view();
  expect(mystery.solved).toMatchObject({ id, right: { handoff: false, culprit: true } });
  expect(run.findings.map((finding) => finding.check)).toEqual([check]);
  expect(mystery.solved.answer.between).toEqual([run.findings[0].from, run.findings[0].to]);
  await expect(me.act('guess', { between: ['agent', 'page'], culprit })).rejects.toThrow('No mystery is open');
});
