import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseYaml } from '../../core/files/yaml-file.ts';
import { journeys } from './journey.ts';
import { ownScope } from './scope.ts';
import { scriptOf, yamlOf } from './script.ts';

test.each([false, true])('a saved journey reads back as it was played (browser: %s)', (browser) => {
  const scope = ownScope(browser);
  const readsBack = fc.property(journeys(scope), (journey) => {
    const script = scriptOf(journey, scope, []);
    expect(parseYaml('saved', yamlOf(script, {})).value).toEqual(script);
  });
  fc.assert(readsBack, { seed: 1, numRuns: 100 });
});
