import { join, win32 } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { readJsonFile, shownPath } from './user-file.ts';

test.each([
  ['C:\\shop\\tests\\mine.yaml', 'tests/mine.yaml'],
  ['c:\\SHOP\\..mine.yaml', '..mine.yaml'],
  ['C:\\other\\mine.yaml', 'C:/other/mine.yaml'],
  ['D:\\shop\\mine.yaml', 'D:/shop/mine.yaml'],
  ['\\\\server\\share\\mine.yaml', '//server/share/mine.yaml'],
])('on Windows %s is shown as %s', (path, shown) => {
  expect(shownPath(path, 'C:\\shop', win32)).toBe(shown);
});

test.each([
  ['a comma too many in an object', '{\n"a": 1,\n}\n', 3],
  ['a comma too many in a list', '{\r\n"a": [1,\r\n],\r\n"b": 2\r\n}', 3],
  ['a word of Python', '{\n"a": 1,\n"b": None,\n"c": 3\n}', 3],
  ['a word cut short', '{\n"a": tru\n}', 2],
  ['an early end', '{\n"a": [\n\n', 2],
  ['text after the end', '{}\n\nmore\n', 3],
  ['nothing', '', 1],
])('JSON with %s is refused with its line', (_, text, line) => {
  const path = join(folderWith({ 'a.json': text }), 'a.json');
  expect(() => readJsonFile(path, 1000)).toThrow(`a.json:${line}: This is not valid JSON.`);
});
