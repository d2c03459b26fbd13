import module from 'node:module';
import { setFlagsFromString } from 'node:v8';

/**
 * Suits V8 to many short runs. Only the command line does this, since the process is its own. Both flags are
 * thresholds that V8 reads each time it needs them, so they are safe to set after the start.
 */
export function tuneEngine(): void {
  // On a large machine the heap would grow to four times what is in use before it is collected.
  setFlagsFromString('--heap-growing-percent=100');
  // Node 20 optimises so early that its compiler takes a fifth of the time. It has no cache of compiled code either.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1000000');
  else Reflect.get(module, 'enableCompileCache')?.();
}
