import { listAt, parseJson, stringAt } from '@seamline/protocols/json';
import { quoted } from '../../core/check/check.ts';

/** What a tool threw, without the stack. A validator's list of issues, which Zod writes as indented JSON, is put on one line. */
export function thrown(error: string): string {
  const [text = ''] = error.split(/\n\s+at /);
  const start = text.indexOf(': [');
  const issues = listAt(start < 0 ? undefined : parseJson(text.slice(start + 2))).flatMap((issue) => {
    const [path, message] = [
      listAt(issue, 'path')
        .filter((key) => typeof key !== 'object')
        .join('.'),
      stringAt(issue, 'message'),
    ];
    return message ? quoted(path ? `${path}: ${message}` : message) : [];
  });
  if (issues.length === 0) return quoted(text);
  return `${quoted(text.slice(0, start))} (${issues.slice(0, 3).join(', ')}${issues.length > 3 ? ', and more' : ''})`;
}
