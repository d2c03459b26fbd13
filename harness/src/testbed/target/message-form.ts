import { walk } from '@seamline/protocols/json';
import { pathOf, referencesIn } from '../../core/variables.ts';

/** Whether the config's form drops a value of the request. The agent could then be blamed for ignoring what it never got. */
export function loses(form: unknown, body: unknown): boolean {
  if (form === undefined) return false;
  const named = referencesIn(form).map(({ reference }) => pathOf(reference));
  const carried = [['with', 'id'], ['with', 'currency'], ...named];
  let lost = false;
  walk(
    body,
    (value, path) => {
      if (value === undefined || value instanceof Object) return;
      lost ||= !carried.some((start) => start.every((step, index) => step === String(path[index])));
    },
    ['with'],
  );
  return lost;
}
