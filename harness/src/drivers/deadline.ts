/** Rejects with `explain()` unless the work settles in time. */
export async function within<Result>(
  timeoutMs: number,
  work: Promise<Result>,
  explain: () => string | Promise<string>,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const expired = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), timeoutMs);
  });
  const done = await Promise.race([work.then((result) => ({ result })), expired]).finally(() => clearTimeout(timer));
  if (!done) throw new Error(await explain());
  return done.result;
}
