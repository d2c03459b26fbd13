import { cardChanges } from './card-changes.ts';
import { breaking, type Change, compareEntries, compatible, missingFrom, otherChanges } from './change.ts';
import type { Lock, LockedTool } from './lock.ts';
import { olderProfileChanges, profileChanges } from './profile-changes.ts';
import { schemaChanges } from './schema-changes.ts';

/** Keys are looked up when they are needed, so rotation breaks nobody while one known key stays. */
function keyChanges(owner: string, before: readonly string[], after: readonly string[]): Change[] {
  const kept = before.some((kid) => after.includes(kid));
  return [
    ...missingFrom(before, after).map((kid) =>
      (kept ? compatible : breaking)(
        `${owner} key ${kid}`,
        kept ? 'was retired' : 'is gone, and no locked key remains',
      ),
    ),
    ...missingFrom(after, before).map((kid) => compatible(`${owner} key ${kid}`, 'was added')),
  ];
}

function toolChanges(subject: string, before: LockedTool, after: LockedTool, unseen: readonly string[]): Change[] {
  const hints = (from: LockedTool, against: LockedTool): string[] =>
    missingFrom(from.hints, [...against.hints, ...unseen]);
  return [
    ...hints(before, after).map((hint) => breaking(subject, `lost its ${hint} hint`)),
    ...hints(after, before).map((hint) => compatible(subject, `gained the ${hint} hint`)),
    ...otherChanges(subject, before, after, { compared: ['hints', 'inputSchema'], harmless: ['kind'] }),
    ...schemaChanges(
      `${subject}, input`,
      before.inputSchema ?? { type: 'object' },
      after.inputSchema ?? { type: 'object' },
    ),
  ];
}

/** Every difference between two locks, the breaking ones first. */
export function lockChanges(before: Lock, after: Lock): Change[] {
  const parts = ({ profile, card }: Lock): Record<string, NonNullable<Lock['card']>> => ({
    ...(profile && { profile }),
    ...(card && { card }),
  });
  const unseen = [before.webmcp, after.webmcp].includes('polyfill') ? ['consequential'] : [];
  const changes = [
    ...compareEntries(String, parts(before), parts(after), (part, a, b) => [
      ...(part === 'card' ? cardChanges : profileChanges)(a.document, b.document),
      ...keyChanges(part, a.keyIds, b.keyIds),
    ]),
    ...olderProfileChanges(before, after),
    ...[...new Set(Object.keys({ ...before.tools, ...after.tools }))].flatMap((route) =>
      compareEntries(
        (name) => `tool ${name} on ${route}`,
        before.tools?.[route] ?? {},
        after.tools?.[route] ?? {},
        (name, a, b) => toolChanges(name, a, b, unseen),
      ),
    ),
  ];
  return changes.toSorted((a, b) => Number(b.breaking) - Number(a.breaking));
}
