/** A mistake in the arguments or in a file that the user wrote. Exit code 2. */
export class UsageError extends Error {}

/** The machine or the target is not set up, so nothing could be judged. Exit code 3. */
export class SetupError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
