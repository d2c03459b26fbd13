import { expect, test } from 'vitest';
import { withWebMcp } from './launch-arguments.ts';

test("switching WebMCP on keeps the features that a team's config has switched on", () => {
  expect(withWebMcp()).toEqual(['--enable-features=WebMCP']);
  expect(withWebMcp(['--enable-features=A,B', '--mute-audio']).slice(1)).toEqual([
    '--mute-audio',
    '--enable-features=WebMCP,A,B',
  ]);
});
