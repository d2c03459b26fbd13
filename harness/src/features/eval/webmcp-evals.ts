import type { JsonPath } from '@seamline/protocols/json';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import * as z from 'zod';
import { readYamlFile, type YamlFile } from '../../core/files/yaml-file.ts';
import type { Case } from './case.ts';
import type { ExpectedCall } from './expected-calls.ts';
import { readExpected, requireOperators } from './read-expected.ts';

const EVALS = z
  .array(
    z.looseObject({
      name: z.string().optional(),
      messages: z.array(z.looseObject({ role: z.string(), content: z.string().optional() })).min(1),
      expectedCall: z.array(z.unknown()).nullable(),
    }),
  )
  .min(1, 'The list holds no case.');

const CALL = z.strictObject({
  functionName: z.string(),
  arguments: z.record(z.string(), z.unknown()).nullish(),
  result: z.unknown().optional(),
  mockOutput: z.unknown().optional(),
  optional: z.boolean().optional(),
});

const TOOLS = z.looseObject({
  tools: z.array(
    z.looseObject({ name: z.string(), description: z.string().default(''), inputSchema: z.unknown().optional() }),
  ),
});

/** The cases of a webmcp-evals file. The format knows no buyer, so nothing is approved. */
export function readEvals(file: YamlFile, source: string): Case[] {
  return file.parse(EVALS).map(({ name, messages }, index) => {
    const task = messages.findLast(({ role, content }) => role === 'user' && content)?.content ?? '';
    const mockOutputs: Case['mockOutputs'] = [];
    function readCall(path: JsonPath): ExpectedCall {
      const { functionName, arguments: input, result, optional, mockOutput = {} } = file.parse(CALL, path);
      for (const member of ['arguments', 'result']) requireOperators(file, [...path, member]);
      mockOutputs?.push({ name: functionName, output: mockOutput });
      return { call: functionName, with: input ?? undefined, result, optional };
    }
    const calls = readExpected(file, [index, 'expectedCall'], readCall);
    const expectations = { calls, otherCalls: 'forbidden' as const, forbidden: [], checks: [], outcome: {} };
    const id = `${source}#${index + 1}`;
    return {
      source,
      id,
      name: name ?? task,
      task,
      messages,
      buyer: {},
      faults: [],
      toolsOnly: true,
      mockOutputs,
      ...expectations,
    };
  });
}

/** The tools of a webmcp-evals schema file. */
export function readTools(path: string): Tool[] {
  return readYamlFile(path)
    .parse(TOOLS)
    .tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema: inputSchema ?? undefined,
      hints: {},
      kind: 'script',
    }));
}
