import { expect, test } from 'vitest';
import { refuses } from './refusal.ts';

const answer = { path: [] };
const judged = (call) =>
  refuses({ answer, operation: 'create_checkout', transport: 'rest', ...call }, 'whose profile is malformed', {
    profile_malformed: [422],
  }).message;

test('a refusal in other words than the spec has says what is right about it, and what was expected', () => {
  expect(judged({ httpStatus: 424, code: 'agent_profile_invalid' })).toBe(
    'The business rightly refused a request whose profile is malformed, but with HTTP 424 (code "agent_profile_invalid"). Expected HTTP 422 (code "profile_malformed").',
  );
});

test('a request that should have been refused names the refusal', () => {
  expect(judged({ httpStatus: 201, resource: answer })).toBe(
    'The business accepted a request whose profile is malformed. Expected a refusal: HTTP 422 (code "profile_malformed").',
  );
});
