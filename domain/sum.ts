// Adds up a list of numbers.

/** Returns 0 for an empty list. */
export function sumOf(numbers: readonly number[]): number {
  return numbers.reduce((sum, each) => sum + each, 0);
}
