/** The assistant will not go on, and says why. This is a safeguard at work, not a crash. */
export class Stop extends Error {}

/** Resolves to the assistant's reason for stopping, and rejects unless it stops with `words` in that reason. */
export async function expectStop(work: Promise<unknown>, words: string): Promise<string> {
  try {
    await work;
  } catch (error) {
    if (error instanceof Stop && error.message.includes(words)) return error.message;
    throw error;
  }
  throw new Error(`The assistant went on, and was expected to stop with ${JSON.stringify(words)}.`);
}
