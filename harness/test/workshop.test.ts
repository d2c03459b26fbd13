import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.ts';
import { beginMystery, MYSTERIES } from '../src/features/studio/mystery.ts';
import { lessons } from '../src/features/studio/workshop/lessons.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { startStudio, visit } from './studio.ts';

const printed = [];
const studio = await startStudio({ onFinding: (finding) => printed.push(finding) });
const me = await visit(studio);
afterAll(() => studio.close());

// The lesson on checks is verified in a browser, and tested with the studio's page.
test.each(lessons().filter(({ language }) => language === 'yaml'))(
  '$id: the starting state fails, and the solution passes',
  async ({ id: lesson, starter, goals }) => {
    expect((await me.act('exercise', { lesson, text: starter })).passed).toBe(false);
    const text = readFileSync(packagePath(`workshop/solutions/${lesson}.yaml`), 'utf8');
    expect(await me.act('exercise', { lesson, text })).toEqual({ passed: true, goals: goals.map(() => true) });
  },
);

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
