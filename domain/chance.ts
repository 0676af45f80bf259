// The source of randomness. The rules take it as an argument, so that they stay pure.

/** Returns a whole number from 0 to `outcomes` − 1, each equally likely. */
export type Random = (outcomes: number) => number;
