// The parts of Apache Arrow's JavaScript library that the conversions read.

/** Values of Arrow's `Type` enumeration. */
export const DICTIONARY = -1;
export const INT = 2;
export const FLOAT = 3;
export const BOOL = 6;
/** `List`, `FixedSizeList` and `LargeList`. */
export const LISTS = [12, 16, 21];

/** One chunk of a vector. A slice's `values` start at its first row, except that bitmaps start `offset` bits earlier. */
export interface ArrowChunk {
  readonly type: ArrowType;
  readonly length: number;
  readonly offset: number;
  readonly nullCount: number;
  readonly values: unknown;
  /** Of a list with no fixed size: where each row starts in the child, which a slice leaves whole. */
  readonly valueOffsets: ArrayLike<number | bigint>;
  readonly children: readonly ArrowChunk[];
  readonly dictionary?: ArrowVector | undefined;
  getValid(row: number): boolean;
  slice(start: number, length: number): ArrowChunk;
}

export interface ArrowType {
  readonly typeId: number;
  /** Of a float: 0 is half precision. */
  readonly precision?: number;
  readonly listSize?: number;
}

/** An Arrow `Vector`, such as a column of a table. */
export interface ArrowVector<Label = unknown> {
  readonly type: ArrowType;
  readonly length: number;
  readonly data: readonly ArrowChunk[];
  get(row: number): Label | null;
}
