import { isMisdated } from '@seamline/protocols/ucp/authority';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, holds, orPass, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { entriesOf, everyProfile, profiles } from '../../readings/business/profiles.ts';
import { forbiddenFetches } from './forbidden-fetches.ts';
import { rejectedUses } from './rejected-uses.ts';

const dated: Check = {
  id: 'ucp/entries-dated',
  level: 'error',
  rule: "From 2026-08-25, every dev.ucp service and capability in a profile has the profile's date.",
  source: ucp('overview > Component Versioning and Release Snapshots'),
  advice:
    "Give each entry the profile's own version. The other side drops an entry of another date. Offer an older release in a profile of its own.",
  judge: onEachSince(AUGUST, everyProfile, (profile) =>
    [...entriesOf(profile, 'services'), ...entriesOf(profile, 'capabilities')].map((entry) => {
      const version = inside(entry, 'version');
      const message = `${entry.name} has the version ${quoted(version.value)} in a profile of ${profile.release}.`;
      return holds(!isMisdated(entry.name, entry.value, profile.release), version, message);
    }),
  ),
  faults: [
    faultIn(
      'ucp/discovery',
      'entry-of-other-date',
      'The business leaves a capability at the date of an older release.',
      {
        on: { operation: 'profile' },
        response: [{ set: `$.ucp.capabilities['${CAPABILITY.cart}'][0].version`, to: '2026-04-08' }],
      },
    ),
  ],
};

const rejectedUnused: Check = {
  id: 'ucp/rejected-entry-unused',
  level: 'error',
  rule: 'From 2026-08-25, a platform fetches no schema outside its domain, no profile off HTTPS and neither behind a redirect. It uses no service, capability, handler or older profile that it had to reject.',
  source: ucp('overview > Authority Binding > Enforcement'),
  advice:
    "Before anything else, drop each entry whose schema's host does not spell its name backwards, or whose date is not the profile's.",
  judge(trace) {
    const current = profiles(trace).filter(({ release }) => release >= AUGUST);
    if (current.length === 0) return [];
    return orPass([...forbiddenFetches(trace), ...current.flatMap((profile) => [...rejectedUses(trace, profile)])]);
  },
  faults: [
    {
      id: 'assistant-fetches-any-schema',
      summary: 'The assistant fetches a schema from a domain that may not speak for its extension.',
      culprit: 'assistant',
      scenario: 'releases/august-unbound-schema',
      skips: ['check-authority'],
    },
  ],
};

export const ENTRY_CHECKS: readonly Check[] = [dated, rejectedUnused];
