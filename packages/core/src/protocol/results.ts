import type { AnyArray, Dense, DeviceArray, HostArray, Traced } from "./kinds";

type Place<X> = X extends number
  ? "number"
  : X extends Traced
    ? "traced"
    : X extends DeviceArray
      ? "device"
      : X extends Dense
        ? "dense"
        : X extends HostArray
          ? "host"
          : "anywhere";

/** `OnHost` when all the operands in `X` are plain, and otherwise the traced or GPU array that they lead to. */
export type Placed<X, OnHost> =
  "traced" extends Place<X>
    ? Traced
    : "anywhere" extends Place<X>
      ? OnHost | AnyArray
      : "device" extends Place<X>
        ? DeviceArray
        : OnHost;

/** The array that a verb gives for operands of the types in `X`. Dense operands give a dense result. */
export type Result<X> = Placed<X, Place<X> extends "dense" | "number" ? Dense : HostArray>;

/** As `Result`, but numbers alone give a number. */
export type ElementwiseResult<X> = [X] extends [number] ? number : Result<X>;

/** What a verb with no derivative sees of its operands: it reads through a traced array, and gives plain values. */
export type Plain<X> = X extends Traced ? HostArray : X;

/** A number, or a 0-d array when an operand is traced or on a GPU. */
export type Scalar<X> = Placed<X, number>;
