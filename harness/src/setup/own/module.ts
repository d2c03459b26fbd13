import { at, isObject, type JsonPath } from '@seamline/protocols/json';
import { messageOf, UsageError } from '../../core/errors.ts';
import { readUserFile, shownPath } from '../../core/files/user-file.ts';
import { valueWithLines, type YamlFile } from '../../core/files/yaml-file.ts';
import { packagePath } from '../../core/paths.ts';

const LIMIT_BYTES = 4 * 1024 * 1024;

/** A place in a stack trace, or at the end of the compiler's message. */
const FRAME = /(?:^\s*(?:at (?:async )?)?|\()(?:file:\/\/)?((?:\/|[A-Za-z]:[\\/]).*?):(\d+):\d+\)?$/gm;

/** What an error says, behind the innermost `file:line` of a team's own code that it passed through. */
export function thrownAt(error: unknown, otherwise: string): string {
  const frames = [...String(Object(error).stack).matchAll(FRAME)];
  const [, path, line] =
    frames.find(([, one = '']) => !/[\\/]node_modules[\\/]/.test(one) && !one.startsWith(packagePath('harness'))) ?? [];
  const [said = ''] = messageOf(error).split(/\s*\n/);
  return `${path ? `${shownPath(path)}:${line}` : otherwise}: ${said.replace(/^ParseError: /, 'This is not valid code. ')}`;
}

/** Code has no map from its values to its lines. This finds the nearest `id` above a place, and from there its keys. */
function lineIn(source: string, exported: unknown, path: JsonPath): number {
  let offset = Math.max(0, source.search(/\bexport\s+default\b|\bmodule\.exports\b/));
  for (let depth = 0; depth <= path.length; depth++) {
    const [key, value] = [path[depth - 1], at(exported, ...path.slice(0, depth))];
    const ids = isObject(value) ? [...`'"\``].map((quote) => `${quote}${value.id}${quote}`) : [];
    const named = Math.max(-1, ...ids.map((id) => source.lastIndexOf(id)));
    const keyed =
      typeof key === 'string' ? source.slice(offset).search(`\\b${key.replace(/\W/g, '.')}['"]?\\s*[:(]`) : -1;
    if (named >= 0) offset = source.lastIndexOf('{', named) + 1;
    else if (keyed >= 0) offset += keyed;
  }
  return source.slice(0, offset + Math.max(0, source.slice(offset).search(/\S/))).split('\n').length;
}

/**
 * The default export of a module in JavaScript or TypeScript, whatever the `type` of its package. It is read afresh each
 * time, and its `seamline` is the one that is running, even where that is not installed beside it.
 */
export async function readModule(path: string): Promise<YamlFile> {
  const source = readUserFile(path, LIMIT_BYTES).replace(/\r\n?/g, '\n');
  const { createJiti } = await import('jiti');
  const alias = { seamline: packagePath('harness/dist/index.js') };
  const jiti = createJiti(path, { alias, moduleCache: false, fsCache: false, interopDefault: false });
  try {
    const module = Object(await jiti.evalModule(source, { filename: path, async: true, forceTranspile: true }));
    const exported: unknown = module.__esModule ? module.default : module;
    return valueWithLines(path, exported, (keys) => lineIn(source, exported, keys));
  } catch (error) {
    const [, missing] = /^Cannot find (?:module|package) '(.+?)'/.exec(messageOf(error)) ?? [];
    const line = source.slice(0, Math.max(0, missing ? source.indexOf(missing) : 0)).split('\n').length;
    throw new UsageError(thrownAt(error, `${shownPath(path)}:${line}`));
  }
}
