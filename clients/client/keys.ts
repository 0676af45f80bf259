// Makes idempotency keys, with whatever randomness the platform has.

const KEY_BYTES = 16;

/**
 * Returns an unguessable key, or undefined on a platform without secure randomness, such as bare React Native.
 */
export function secretKey(): string | undefined {
  if (typeof crypto === "undefined" || !crypto.getRandomValues) return undefined;
  return hex(Array.from(crypto.getRandomValues(new Uint8Array(KEY_BYTES))));
}

/**
 * Returns a key that is unique but may be guessable. That is enough for a request that changes something,
 * because the server derives no tokens from such a request's key.
 */
export function uniqueKey(): string {
  const weak = (): number[] => Array.from({ length: KEY_BYTES }, () => Math.floor(Math.random() * 256));
  return secretKey() ?? `${Date.now().toString(16)}-${hex(weak())}`;
}

function hex(bytes: readonly number[]): string {
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
