/** What a record counts for in a bounded store: one for every 4 KiB, so that a few large ones cannot fill the memory. */
export function weight(record: unknown): { size: number } {
  return { size: Math.ceil(JSON.stringify(record).length / 4096) };
}
