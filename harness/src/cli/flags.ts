import type { Command } from 'commander';

/** These say how a result is shown or stored, and never what it is. */
const OUTPUT = ['out', 'reporter', 'json', 'verbose', 'updateBaseline', 'watch', 'workers'];
/** These say which runs take place. The command that repeats one run names that run's own. */
const SELECTION = [
  'shard',
  'repeat',
  'passRate',
  'runs',
  'maxFailures',
  'browser',
  'probe',
  'step',
  'case',
  'seed',
  'fault',
  'transport',
];

/** The options that were given and hold for every run, as arguments. A new option is among them unless listed above. */
export function flagsOf(command: Command): string[] {
  return command.options.flatMap((option) => {
    const name = option.attributeName();
    if (!option.long || command.getOptionValueSource(name) !== 'cli' || [...OUTPUT, ...SELECTION].includes(name))
      return [];
    return option.required ? [option.long, String(command.getOptionValue(name))] : [option.long];
  });
}
