export interface Marked {
  passed: boolean;
  /** Whether each of the lesson's goals is met, or `null` for one that was not tried. */
  goals: (boolean | null)[];
  /** What stood in the way, if that is known. */
  problem?: string;
}

export function marked(goals: Marked['goals'], problem?: string): Marked {
  return { passed: goals.every(Boolean), goals, problem };
}
