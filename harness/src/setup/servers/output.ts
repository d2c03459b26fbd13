import { stripVTControlCharacters } from 'node:util';
import { redactText } from '../../report/secrets/redact.ts';
import { credential, keepSecret, secretUnder } from '../../report/secrets/secret.ts';
import { printable } from '../../report/text/terminal.ts';

const SHOWN_LINES = 30;
const LONGEST_LINE = 500;

/** A name with its value, as a log prints a header, a setting or a member. */
const NAMED_VALUE = /(?<![\w-])([\w-]{1,64})\\?["']?\s?[:=]\s?(?=\\?["']?(?:(?:Bearer|Basic) )?([\w.~+/=-]{8,}))/gi;
const COOKIES = /\bcookie["']?\s?[:=].*/gi;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g;

/** A server inherits the whole environment and logs its traffic, so it may print secrets that no config has named. */
function secretsShownBy(output: string, env: NodeJS.ProcessEnv): string[] {
  const isCredential = (name: string): boolean => secretUnder(name, '').kind === 'credential';
  const inherited = Object.entries(env).filter(([name, value = '']) => isCredential(name) && value.length >= 6);
  // Without a digit it is more likely a word of an error message, as after "KeyError:".
  const logged = [...output.matchAll(NAMED_VALUE)].filter(
    ([, name = '', value = '']) => isCredential(name) && (/\d/.test(value) || value.length >= 20),
  );
  const cookies = (output.match(COOKIES) ?? []).flatMap((line) => line.match(/(?<==)[^\s;"',]{8,}/g) ?? []);
  return [
    ...inherited.map(([, value = '']) => value),
    ...logged.map(([, , value = '']) => value),
    ...cookies,
    ...[...output.matchAll(URL_PASSWORD)].map(([, password = '']) => password),
  ];
}

/** The last lines of what a server printed, without secrets, and as text that no terminal or CI runner acts on. */
export function outputLines(output: string, env: NodeJS.ProcessEnv): string[] {
  const plain = stripVTControlCharacters(output).trimEnd();
  if (!plain) return ['It printed nothing.'];
  keepSecret(secretsShownBy(plain, env).map((value) => credential(value)));
  const lines = redactText(plain.replace(URL_PASSWORD, '://[secret]@'))
    .split(/\r?\n|\r/)
    .slice(-SHOWN_LINES);
  const cut = (line: string): string => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);
  return ['The end of its output:', ...lines.map((line) => printable(`  | ${cut(line)}`).trimEnd())];
}
