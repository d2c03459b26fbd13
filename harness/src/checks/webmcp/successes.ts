import { listAt, stringAt } from '@seamline/protocols/json';
import { holdsFailure, toolValue } from '@seamline/protocols/webmcp/tool';
import { grouped } from '../../core/trace/lookup.ts';
import { type ToolCall, type Trace, toolCalls, view } from '../../core/trace/trace.ts';
import { answerTo } from './tools.ts';
import { siteOf } from './writes.ts';

/** A match casts doubt on a success. No match proves nothing. */
const REFUSAL =
  /^\W*(error|errore|erro|fout)\s*([:!.-]|$)|not (found|in stock|available|allowed|signed in)|no such|unknown|invalid|cannot|could ?n.t|failed|declined|nicht (gefunden|verfügbar|vorrätig)|unbekannt|ungültig|fehler|introuvable|inconnu|erreur|no encontrad|desconocid|inválid|non trovat|niet gevonden|не найден|ошибка|見つかりません|エラー|未找到|错误/i;

/** The answer to a call, if it is only words. */
export function proseOf({ response }: ToolCall): string | undefined {
  const value = toolValue(response?.output);
  const texts = listAt(value, 'content').flatMap((part) => stringAt(part, 'text') ?? []);
  return typeof value === 'string' ? value : texts.length > 0 ? texts.join('\n') : undefined;
}

export function soundsRefused(call: ToolCall): boolean {
  const prose = proseOf(call) ?? '';
  return prose.length <= 200 && REFUSAL.test(prose);
}

/** A call threw, gave no answer, shows a failure in its structure, or had all its requests to the shop refused. */
export function surelyFailed({ request, response }: ToolCall): boolean {
  const requests = (response?.observed?.effects ?? []).flatMap((effect) =>
    effect.kind === 'request' && siteOf(effect.url) === siteOf(request.url) ? effect : [],
  );
  const unserved = requests.length > 0 && requests.every(({ status = 0, refused }) => status >= 400 || refused);
  return response?.status !== 'completed' || holdsFailure(response.output) || unserved;
}

/** The tool answered, the buyer had not refused, and nothing in the answer tells of a failure. */
export function seemsToSucceed(call: ToolCall): boolean {
  const approved = (answerTo(call) ?? 'approve') === 'approve';
  return approved && !surelyFailed(call) && !soundsRefused(call);
}

/** Words that stay the same whatever text is sent, valid or not, may as well be a refusal in any language. */
function answersAllAlike(calls: readonly ToolCall[]): boolean {
  const values = calls.flatMap(({ request }) => Object.values(Object(request.input)));
  const echoes = [...new Set([...values.map(String), 'undefined'])].filter(Boolean).sort((a, b) => b.length - a.length);
  const wording = (call: ToolCall): string | undefined =>
    echoes.reduce((text, echo) => text?.replaceAll(echo, ''), proseOf(call));
  const wordings = new Set(calls.map(wording));
  const sentText = calls.some(
    ({ deliberate, request }) =>
      !deliberate && Object.values(Object(request.input)).some((one) => typeof one === 'string'),
  );
  const acted = calls.some(({ response }) => response?.observed?.effects.length);
  return (
    sentText && !acted && calls.some(({ deliberate }) => deliberate) && wordings.size === 1 && !wordings.has(undefined)
  );
}

/** For each tool that was called, the calls in which it was seen to work. */
export const successes = view((trace: Trace): Map<string, ToolCall[]> => {
  const byTool = grouped(toolCalls(trace), ({ operation }) => operation);
  return new Map(
    [...byTool].map(([name, calls]) => [
      name,
      answersAllAlike(calls) ? [] : calls.filter((call) => !call.deliberate && seemsToSucceed(call)),
    ]),
  );
});
