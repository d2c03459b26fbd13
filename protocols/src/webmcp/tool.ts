import { at, isObject, listAt, numberAt, parseJson, stringAt } from '../json.ts';

export interface ToolHints {
  readOnly?: boolean;
  consequential?: boolean;
  untrustedContent?: boolean;
  autosubmit?: boolean;
}

/** A tool as the browser reports it. */
export interface Tool {
  name: string;
  description: string;
  inputSchema?: unknown;
  hints: ToolHints;
  kind: 'script' | 'form';
  /** Where the page registered it, as `url:line`, if the browser says. */
  source?: string;
  /** The URL of the frame that offers it, unless that is the top one. */
  frame?: string;
}

/** What a tool meant to return, without the MCP wrapping that many pages put around it. */
export function toolValue(output: unknown): unknown {
  const structured = at(output, 'structuredContent');
  if (isObject(structured)) return structured;
  const content = listAt(output, 'content');
  const parsed = content.length === 1 ? parseJson(stringAt(content, 0, 'text')) : undefined;
  return isObject(parsed) ? parsed : output;
}

/** The browser gives no meaning to a result. These are the ways in which real pages say "failed". */
export function reportsFailure(output: unknown): boolean {
  return [output, toolValue(output)].some(
    (value) => at(value, 'isError') === true || at(value, 'success') === false || at(value, 'status') === 'error',
  );
}

/** As `reportsFailure`, and also in the ways of an HTTP API, whose answer a tool may pass on. No words are read. */
export function holdsFailure(output: unknown): boolean {
  const value = toolValue(output);
  const status = numberAt(value, 'status') ?? numberAt(value, 'statusCode') ?? 0;
  const errors = [at(value, 'error'), at(value, 'errors')];
  const isGiven = (error: unknown): boolean =>
    Boolean(error) && (typeof error !== 'object' || Object.keys(Object(error)).length > 0);
  return reportsFailure(output) || at(value, 'ok') === false || errors.some(isGiven) || (status >= 400 && status < 600);
}
