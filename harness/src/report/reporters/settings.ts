import { stringAt } from '@seamline/protocols/json';
import * as z from 'zod';
import { CONFIG_FORMAT } from '../../core/config/format.ts';
import { grouped } from '../../core/trace/lookup.ts';
import type { Untested } from '../verdict/untested.ts';

/** What went untested for want of one setting, or else for one reason. */
export interface Gap extends Pick<Untested, 'checks' | 'runs'> {
  setting?: string;
  /** What to put there, and why. */
  notes: string[];
  /** The other settings that some of these checks and runs need. */
  alsoNeeded: string[];
}

/** What the config's format says of each of these keys, or of the nearest key above it. */
export function meaningsOf(settings: readonly string[]): Record<string, string | undefined> {
  if (settings.length === 0) return {};
  const format = z.toJSONSchema(CONFIG_FORMAT, { io: 'input', unrepresentable: 'any' });
  const meaning = (keys: string[]): string | undefined =>
    stringAt(format, ...keys.flatMap((key) => ['properties', key]), 'description') ??
    (keys.length > 2 ? meaning(keys.slice(0, -1)) : undefined);
  return Object.fromEntries(settings.map((setting) => [setting, meaning(setting.split('.'))]));
}

export function sentencesOf(reason: string): string[] {
  return reason.split(/(?<=\.) (?=[A-Z])/);
}

/** A reason may ask for several settings. Each part of it ends with the sentence that names one. */
function partsAbout(setting: string, { settings, reasons }: Untested): string[] {
  if (settings.length === 1) return reasons;
  return reasons.flatMap((reason) => {
    const sentences = sentencesOf(reason);
    const end = sentences.findLastIndex((sentence) => sentence.includes(setting)) + 1;
    const earlier = sentences.slice(0, end - 1);
    const start = earlier.findLastIndex((sentence) => settings.some((other) => sentence.includes(other))) + 1;
    return sentences.slice(start, end).join(' ');
  });
}

/** Each sentence stays only in the first note that has it. */
function withoutRepeats(notes: readonly string[]): string[] {
  const said = new Set<string>();
  return notes.flatMap((note) => {
    const fresh = sentencesOf(note).filter((sentence) => !said.has(sentence));
    for (const sentence of fresh) said.add(sentence);
    return fresh.length > 0 ? fresh.join(' ') : [];
  });
}

/** One gap for each setting, with the most needed first, and then those that no setting would close. */
export function gapsOf(untested: readonly Untested[]): Gap[] {
  const needs = untested.flatMap((group) => group.settings.map((setting) => ({ setting, group })));
  const meanings = meaningsOf(needs.map(({ setting }) => setting));
  const gaps = [...grouped(needs, ({ setting }) => setting)].map(([setting, alike]): Gap => {
    const groups = alike.map(({ group }) => group);
    const meaning = meanings[setting];
    const said = groups.flatMap((group) => partsAbout(setting, group));
    const notes = meaning ? [`${meaning}.`, ...said.filter((part) => part !== `Set ${setting} in the config.`)] : said;
    return {
      setting,
      notes: withoutRepeats(notes),
      alsoNeeded: [...new Set(groups.flatMap(({ settings }) => settings))].filter((other) => other !== setting),
      checks: groups.flatMap(({ checks }) => checks),
      runs: groups.flatMap(({ runs }) => runs),
    };
  });
  const size = ({ checks, runs }: Gap): number => checks.length + runs.length;
  const others = untested.filter(({ settings }) => settings.length === 0);
  return [
    ...gaps.sort((a, b) => size(b) - size(a)),
    ...others.map(({ reasons, checks, runs }) => ({ notes: reasons, alsoNeeded: [], checks, runs })),
  ];
}
