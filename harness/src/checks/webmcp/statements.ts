import { reportsFailure, toolValue } from '@seamline/protocols/webmcp/tool';
import type { Statement } from '../../core/trace/facts.ts';
import { statementOf } from '../../core/trace/facts.ts';
import { locate } from '../../core/trace/message.ts';
import type { ToolCall, Trace } from '../../core/trace/trace.ts';
import { toolCalls } from '../../core/trace/trace.ts';

function* readTool(call: ToolCall, trace: Trace): Iterable<Statement> {
  const output = call.response?.output;
  const statement = statementOf({
    ...locate(call, 'response'),
    value: trace.readTool?.(call.operation, output) ?? toolValue(output),
  });
  if (!reportsFailure(output) && (statement.lines?.size || statement.amounts.size)) yield statement;
}

export function toolStatements(trace: Trace): Statement[] {
  return toolCalls(trace).flatMap((call) => [...readTool(call, trace)]);
}
