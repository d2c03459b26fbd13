import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';

const RUN = ['run', 'journeys/agent-alone'];
const BASELINE = ['--baseline', 'known.json'];

test('a baseline accepts a known finding, and neither a new one nor its own stale entry', async () => {
  const folder = folderWith();
  const run = (...args) => seamline([...RUN, ...BASELINE, ...args], folder);
  expect((await run('--fault', 'quantity-changed', '--update-baseline')).code).toBe(0);
  expect(await run('--fault', 'quantity-changed')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('accepts 1 known finding'),
  });
  expect(await run('--fault', 'quantity-changed,field-dropped')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('✗ ucp/response-schema'),
  });
  expect(await run()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('lists handoff/items-preserved against the agent, which no longer happens'),
  });
  expect((await seamline(['run', 'journeys/rest-alone', ...BASELINE], folder)).code).toBe(0);
  await run('--update-baseline');
  expect(JSON.parse(readFileSync(join(folder, 'known.json'), 'utf8'))).toEqual({ formatVersion: 1, findings: [] });
});

test("the config sets a check's level, and a check that is off hides nothing that followed from it", async () => {
  const found = async (levels, fault) => {
    const { code, stdout } = await seamline(
      [...RUN, '--fault', fault, '--json'],
      folderWith({ 'seamline.yaml': `levels: { ${levels} }` }),
    );
    return [code, ...JSON.parse(stdout).runs[0].findings.map(({ check, level }) => `${level} ${check}`)];
  };
  expect(await found('a2a/card-signed: error', 'card-unsigned')).toEqual([1, 'error a2a/card-signed']);
  expect(await found('handoff/items-preserved: warning', 'quantity-changed')).toEqual([
    0,
    'warning handoff/items-preserved',
  ]);
  expect(await found('handoff/total-preserved: off', 'amounts-times-100')).toContain('error handoff/price-preserved');
});

test('shards merge into the result of one whole run, and a missing one is no pass', async () => {
  const folder = folderWith();
  const args = ['run', 'journeys/rest-alone', 'journeys/no-stock', 'faults/field-renamed', '--seed', '0', '--json'];
  const outline = ({ stdout }) =>
    JSON.parse(stdout).runs.map(({ scenario, ok, seed, checks }) => ({ scenario, ok, seed, checks }));
  for (const index of [1, 2]) await seamline([...args, '--shard', `${index}/2`, '--out', `part-${index}`], folder);
  expect(outline(await seamline(['report', 'part-2', 'part-1', '--json'], folder))).toEqual(
    outline(await seamline(args, folder)),
  );
  expect(await seamline(['report', 'part-2'], folder)).toMatchObject({
    code: 3,
    stderr: 'Of 2 shards, these are missing: 1.\n',
  });
});

test('a rerun carries the options that decided the result', async () => {
  const given = '--fail-on warning --transport mcp --fault card-unsigned --seed 7';
  const { stdout } = await seamline([...RUN, ...given.split(' '), '--json']);
  expect(JSON.parse(stdout).runs[0]).toMatchObject({ ok: false, rerun: `seamline ${RUN.join(' ')} ${given}` });
});

test("the CI reporters point at the scenario's line, and keep outside text as text", async () => {
  const scenario =
    'name: "<img src=x> | a\\n::error::b"\nsteps:\n  - agent.send: create_checkout\n    with: { line_items: [{ item: { id: assam }, quantity: 1 }] }\n';
  const folder = folderWith({ 'a,b.yaml': scenario, 'c.yaml': `${scenario}    expect: { $.status: completed }\n` });
  const summary = join(folder, 'job.md');
  const report = (...args) =>
    seamline(['run', ...args, '--reporter', 'github'], folder, { GITHUB_STEP_SUMMARY: summary });

  const { stderr } = await report('a,b.yaml', '--fault', 'quantity-changed');
  expect(stderr).toMatch(
    /^::error title=handoff\/items-preserved,file=a%2Cb.yaml,line=3::[^\n]+Rerun: seamline run a,b.yaml[^\n]+\n$/,
  );
  expect((await report('c.yaml')).stderr.trim().split('\n')).toHaveLength(1);
  expect(readFileSync(summary, 'utf8')).toContain('- \\<img src\\=x\\> \\| a \\:\\:error\\:\\:b');
});
