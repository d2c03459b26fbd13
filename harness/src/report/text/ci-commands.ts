/**
 * The last character of what starts a command to a CI runner: `##[`, `##vso[` and `##teamcity[` anywhere, GitHub's `::`
 * and Buildkite's `^^^ +++` at the start of a line, and the markers of GitLab's and Travis's sections.
 */
const COMMAND =
  /(?<=#)#(?=[\w-]{0,20}\[)|:(?<=^[^\S\n]*::|section_(?:start|end):|travis_(?:fold|time):)|\^(?<=^\^)(?=\^\^ )/gim;

/** JSON's escape, so that a JSON text means the same with it. */
export function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function withoutCommands(text: string): string {
  return text.replace(COMMAND, escaped);
}

/** Has all that is written to a stream from now on read as text. A log has no use for control characters either. */
export function guardStream(stream: NodeJS.WriteStream): void {
  stream.write = new Proxy(stream.write, {
    apply(write, self, [chunk, ...rest]: unknown[]): unknown {
      if (typeof chunk !== 'string') return Reflect.apply(write, self, [chunk, ...rest]);
      const text = stream.isTTY ? chunk : chunk.replace(/[^\P{Cc}\n\t]/gu, escaped);
      return Reflect.apply(write, self, [withoutCommands(text), ...rest]);
    },
  });
}

/** Seamline's own commands go as bytes, which the guard leaves alone. */
export function printCommands(text: string): void {
  process.stderr.write(Buffer.from(text));
}
