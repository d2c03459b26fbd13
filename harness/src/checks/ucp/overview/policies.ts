import { at, type JsonPath, pointer, stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import type { Edit } from '../../../core/faults/edits.ts';
import type { Fault } from '../../../core/faults/fault.ts';
import { isJsonPath, isSingular, selection } from '../../../core/json-path.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { view } from '../../../core/trace/trace.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { subjectsOf } from '../../readings/business/changes.ts';
import { messagesOf, parts, textAt, texts } from '../../readings/business/parts.ts';
import { dotted } from '../../schemas/conforms.ts';
import { descriptions } from '../checkout/measures.ts';

function policyFault(id: string, summary: string, response: readonly Edit[]): Fault {
  const rules = [{ on: { operation: 'create_checkout' }, response }];
  return { id, summary, culprit: 'checkout', scenario: 'releases/august-policies', rules };
}

/** The policies of one type that name a node most precisely. A target by name and index outranks a filter. */
interface Contest {
  path: JsonPath;
  singular: boolean;
  policies: Set<Located>;
}

/** By type and node [overview > Precedence]. */
const contestsIn = view((resource: Located): Map<string, Contest> => {
  const contests = new Map<string, Contest>();
  for (const policy of parts(resource, 'policies')) {
    for (const query of at(policy.value, 'applies_to') === undefined ? ['$'] : texts(policy, 'applies_to')) {
      for (const { path } of selection(query, resource.value) ?? []) {
        const [key, singular] = [`${textAt(policy.value, 'type')} ${pointer(path)}`, isSingular(query)];
        const contest = contests.get(key);
        if (contest?.singular === singular) contest.policies.add(policy);
        else if (!contest?.singular) contests.set(key, { path, singular, policies: new Set([policy]) });
      }
    }
  }
  return contests;
});

function governing(resource: Located, type: string, path: JsonPath): Located[] {
  const nodes = [path, ...path.map((_, up) => path.slice(0, -1 - up))];
  const contest = nodes.map((node) => contestsIn(resource).get(`${type} ${pointer(node)}`)).find(Boolean);
  return [...(contest?.policies ?? [])];
}

const unambiguous: Check = {
  id: 'ucp/policies-unambiguous',
  level: 'error',
  rule: "From 2026-08-25, a policy's targets are JSONPath queries, and no two policies of one type tie for a node.",
  source: ucp('overview > Policies > Precedence'),
  advice: 'Fold the two into one policy, or give one a narrower target. A platform cannot tell which holds.',
  judge: onEachSince(AUGUST, descriptions, ({ resource }) => [
    parts(resource, 'policies', 'applies_to').map((target) =>
      holds(isJsonPath(textAt(target.value)), target, `The target ${quoted(target.value)} is no JSONPath.`),
    ),
    [...contestsIn(resource).values()].map(({ path, policies: [first = resource, second] }) => {
      const node = path.length > 0 ? dotted(path) : 'the whole answer';
      const message = `Two policies of the type ${quoted(at(first.value, 'type'))} apply equally to ${node}.`;
      return holds(!second, second ?? first, message);
    }),
  ]),
  faults: [
    policyFault('policies-tie', 'The business states two return policies for the whole checkout.', [
      { remove: '$.policies[*].applies_to' },
    ]),
  ],
};

const paired: Check = {
  id: 'ucp/disclosure-pairs-with-policy',
  level: 'error',
  rule: "From 2026-08-25, a disclosure that repeats a policy's text has that policy's type for its code, and the policy governs its node. One without a policy behind it only warns.",
  source: ucp('overview > Presenting policies'),
  advice:
    "Set code to the policy's type and path to the item, and take the text from the policy that governs that item.",
  judge: onEachSince(AUGUST, descriptions, ({ resource }) =>
    messagesOf(resource, 'warning').map((warning) => {
      if (at(warning.value, 'presentation') !== 'disclosure') return undefined;
      const [code, policies] = [textAt(warning.value, 'code'), parts(resource, 'policies')];
      const isRepeated = ({ value }: Located): boolean =>
        stringAt(value, 'description', 'plain') === textAt(warning.value, 'content');
      const types = policies.filter(isRepeated).map(({ value }) => textAt(value, 'type'));
      if (types.length > 0 && !types.includes(code))
        return fail(
          inside(warning, 'code'),
          `A disclosure renders a policy of the type ${types[0]}, and has the code ${quoted(code)}.`,
        );
      if (!code.startsWith('dev.ucp.shopping.policy.') && !texts(resource, 'policies', 'type').includes(code))
        return undefined;
      const nodes = at(warning.value, 'path') === undefined ? [{ path: [] }] : subjectsOf(warning, resource);
      return nodes.map(({ path }) => {
        const rulers = governing(resource, code, path);
        if (rulers.length === 0)
          return fail(warning, `No policy of the type ${code} covers what this disclosure is about.`, {
            level: 'warning',
          });
        const message =
          'A disclosure has the text of one policy, while another policy governs the item that its path names.';
        return holds(types.length === 0 || rulers.some(isRepeated), inside(warning, 'content'), message);
      });
    }),
  ),
  faults: [
    policyFault('disclosure-of-other-policy', 'The business discloses free returns on an item that is a final sale.', [
      { set: "$.messages[?@.presentation=='disclosure'].content", to: 'Returns are free for 30 days.' },
    ]),
  ],
};

export const POLICY_CHECKS: readonly Check[] = [unambiguous, paired];
