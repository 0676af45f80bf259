// Encodes whole numbers as bytes, and decodes them.

/** Reads bytes in order. Throws on reading past their end. */
export interface ByteReader {
  readonly done: () => boolean;
  readonly take: (length: number) => Buffer;
  readonly rest: () => Buffer;
  readonly fixed: (length: number) => number;
}

const MAX_VARINT_BYTES = 7;

export function byteReader(bytes: Buffer): ByteReader {
  let offset = 0;
  const advance = (length: number): number => {
    offset += length;
    if (offset > bytes.length) throw new RangeError("The bytes end too soon.");
    return offset - length;
  };
  return {
    done: () => offset === bytes.length,
    take: (length) => bytes.subarray(advance(length), offset),
    rest: () => bytes.subarray(advance(bytes.length - offset)),
    fixed: (length) => bytes.readUIntBE(advance(length), length),
  };
}

/** Returns `value` in exactly `length` bytes, the most significant first. */
export function fixed(value: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntBE(value, 0, length);
  return bytes;
}

/** Returns `value` in as few bytes as possible: seven bits in each, the least significant first (LEB128). */
export function varint(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))];
}

export function readVarint(reader: ByteReader): number {
  let value = 0;
  for (let place = 0; place < MAX_VARINT_BYTES; place++) {
    const byte = reader.fixed(1);
    value += (byte % 128) * 128 ** place;
    if (byte < 128) return value;
  }
  throw new RangeError("A number is too long.");
}
