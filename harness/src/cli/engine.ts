import module from 'node:module';
import { setFlagsFromString } from 'node:v8';

/** Suits V8 to a command that runs much code for a few seconds. Only the command line does this, as the process is its own. */
export function tuneEngine(): void {
  if (process.versions.node.startsWith('20.')) {
    // By default Node 20 optimises so early that its compiler takes a fifth of the time, for code that hardly runs again.
    setFlagsFromString('--interrupt-budget=1000000');
  } else Reflect.get(module, 'enableCompileCache')?.();
}
