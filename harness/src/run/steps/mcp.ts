import { isSuccess } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import * as z from 'zod';
import { deliberate, input, type StepKind, stepKind } from './step.ts';

export const mcpSend: StepKind = stepKind(
  {
    'mcp.send': z.string().describe("Sends a JSON-RPC request, such as tools/list, to the business's MCP endpoint"),
    with: input.optional().describe('Its params, as written'),
    deliberate,
  },
  async (step, { assistant }) => {
    const { status, body } = await assistant.mcp(step['mcp.send'], step.with, step);
    const error = stringAt(body, 'error', 'message') ?? (isSuccess(status) ? undefined : `HTTP ${status}`);
    return { value: body, problem: error && !step.deliberate ? `${step['mcp.send']} failed: ${error}` : undefined };
  },
);
