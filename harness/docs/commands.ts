import type { Command, Option } from 'commander';
import { program } from '../src/cli/program.ts';
import { code, document, table } from './markdown.ts';

const help = program.createHelp();

/** An option that this many commands have, in the same words, is listed once. */
const SHARED_FROM = 3;

const row = (option: Option): string[] => [code(option.flags), help.optionDescription(option)];

function holdersOf(option: Option): Command[] {
  return program.commands.filter(({ options }) => options.some((one) => String(row(one)) === String(row(option))));
}

const isShared = (option: Option): boolean => holdersOf(option).length >= SHARED_FROM;

function section(command: Command): string[] {
  const rows = [
    ...command.registeredArguments.map((one) => [code(one.name()), help.argumentDescription(one)]),
    ...command.options.filter((option) => !isShared(option)).map(row),
  ].filter(([, meaning]) => meaning);
  const shared = command.options.filter(isShared).map(({ long = '' }) => code(long));
  return [
    `## ${command.name()}`,
    `${code(help.commandUsage(command))}: ${command.description()}.`,
    ...(rows.length > 0 ? [table(['Argument or option', 'Meaning'], rows)] : []),
    `It also takes ${shared.join(', ')}: see [Shared options](#shared-options).`,
  ];
}

export function commandsPage(): string {
  const shared = new Map(
    program.commands.flatMap(({ options }) => options.filter(isShared).map((one) => [one.flags, one])),
  );
  return document(
    'harness/src/cli/program.ts or options.ts',
    '# Commands',
    '`seamline <command> --help` prints the same. [Formats](formats.md) has the exit codes and the reports.',
    table(
      ['Command', 'Use it to'],
      program.commands.map((one) => [`[${code(one.name())}](#${one.name()})`, one.description()]),
    ),
    ...program.commands.flatMap(section),
    '## Shared options',
    table(['Option', 'Meaning'], [...shared.values()].map(row)),
  );
}
