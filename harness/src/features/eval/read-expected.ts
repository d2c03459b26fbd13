import { at, type JsonPath, listAt } from '@seamline/protocols/json';
import * as z from 'zod';
import type { YamlFile } from '../../core/files/yaml-file.ts';
import { flawedOperator } from '../../run/scenario/expectations.ts';
import { type Expected, type ExpectedCall, isCall, MOST_NESTED } from './expected-calls.ts';

type ReadCall = (path: JsonPath) => ExpectedCall;

export function requireOperators(file: YamlFile, path: JsonPath): void {
  const flaw = flawedOperator(at(file.value, ...path));
  if (flaw) throw file.mistake([...path, ...flaw.path], flaw.message);
}

function readMembers(file: YamlFile, path: JsonPath, readCall: ReadCall): Expected[] {
  return listAt(file.value, ...path).map((member, index) => {
    const place = [...path, index];
    const kind = ['ordered', 'unordered'].find((key) => at(member, key) !== undefined);
    if (!kind) return readCall(place);
    file.parse(z.strictObject({ [kind]: z.array(z.unknown()) }), place);
    const members = readMembers(file, [...place, kind], readCall);
    if (kind === 'ordered') return { ordered: members };
    if (members.length > MOST_NESTED && !members.every(isCall))
      throw file.mistake(place, `An unordered group that holds groups has at most ${MOST_NESTED} members.`);
    return { unordered: members };
  });
}

/** Reads a list of calls and groups, which both formats write alike but for the calls themselves. */
export function readExpected(file: YamlFile, path: JsonPath, readCall: ReadCall): Expected {
  return { ordered: readMembers(file, path, readCall) };
}
