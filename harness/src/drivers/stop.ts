/** The assistant will not go on, and says why. This is a safeguard at work, not a crash. */
export class Stop extends Error {}
