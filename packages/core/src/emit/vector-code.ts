// Formulas as WebAssembly SIMD. Each node is computed once, into a local.
import type { Expr } from "../scalar/expression";
import type { Instruction } from "../scalar/lower";
import { type Lanes, splat } from "./lanes";
import { type Code, type FunctionBuilder, get, int, set, simd, when } from "./module";

export const NOT = 0x4d;
export const AND = 0x4e;
export const AND_NOT = 0x4f;
export const OR = 0x50;
export const BIT_SELECT = 0x52;
export const ANY_TRUE = 0x53;

/** An opcode on its operands' values, for each kind of lanes. 0 means that these lanes have none. */
type Opcodes = readonly [float32: number, float64: number, int32: number];
type Writer = (code: VectorCode, args: readonly Expr[]) => Code;

/** Where the exponent starts in a float's bits, the integer opcodes of that width, and a float with the lower half of its bits set. */
const BITS = {
  float32: { fraction: 23, bias: 127, shiftUp: 0xab, shiftDown: 0xad, lowerHalf: 2 ** -137 - 2 ** -149 },
  float64: {
    fraction: 52,
    bias: 1023,
    shiftUp: 0xcb,
    shiftDown: 0xcd,
    lowerHalf: 2 ** -1047 - Number.MIN_VALUE,
  },
};

/** Takes two vectors, and joins two of their four halves. */
const halves = (...chosen: number[]): Code => [
  simd(0x0d),
  Array.from({ length: 16 }, (_, i) => 8 * chosen[i >> 3] + (i % 8)),
];

const choose: Writer = (code, [condition, a, b]) => {
  if (Object.is(b.constant, 0)) return [code.value(a), code.mask(condition), simd(AND)];
  if (Object.is(a.constant, 0)) return [code.value(b), code.mask(condition), simd(AND_NOT)];
  return [code.value(a), code.value(b), code.mask(condition), simd(BIT_SELECT)];
};

const INSTRUCTIONS: Record<Exclude<Instruction, "byPrecision">, Opcodes | Writer> = {
  add: [0xe4, 0xf0, 0xae],
  sub: [0xe5, 0xf1, 0xb1],
  mul: [0xe6, 0xf2, 0xb5],
  div: [0xe7, 0xf3, 0],
  neg: [0xe1, 0xed, 0xa1],
  abs: [0xe0, 0xec, 0xa0],
  sqrt: [0xe3, 0xef, 0],
  minimum: [0xe8, 0xf4, 0xb6],
  maximum: [0xe9, 0xf5, 0xb8],
  atMost: [0xea, 0xf6, 0xb6],
  atLeast: [0xeb, 0xf7, 0xb8],
  ceil: [0x67, 0x74, 0],
  floor: [0x68, 0x75, 0],
  trunc: [0x69, 0x7a, 0],
  round: [0x6a, 0x94, 0],
  fround: (code, [x]) => [code.value(x), code.opcode([0, 0x5e, 0]), simd(0x5f)],
  equal: [0x41, 0x47, 0x37],
  notEqual: [0x42, 0x48, 0x38],
  less: [0x43, 0x49, 0x39],
  greater: [0x44, 0x4a, 0x3b],
  lessEqual: [0x45, 0x4b, 0x3d],
  greaterEqual: [0x46, 0x4c, 0x3f],
  bitwiseAnd: [0, 0, 0x4e],
  bitwiseOr: [0, 0, 0x50],
  bitwiseXor: [0, 0, 0x51],
  shiftDown: (code, [x, count]) => [
    code.value(x),
    int(count.constant ?? code.refuse()),
    code.opcode([0, 0, 0xad]),
  ],
  // There is no division of integers, so each half goes through float64.
  quotient(code, args) {
    if (code.lanes !== "int32") code.refuse();
    const [widen, divide, narrow] = [simd(0xfe), simd(0xf3), simd(0xfc)];
    const half = (i: number) => [
      args.map((x) => [code.value(x), code.value(x), halves(i, i), widen]),
      divide,
      narrow,
    ];
    return [half(0), half(1), halves(0, 2)];
  },
  isnan: (code, [x]) => [code.value(x), code.value(x), code.instruction("notEqual")],
  logicalAnd: (code, [a, b]) => [code.mask(a), code.mask(b), simd(AND)],
  logicalOr: (code, [a, b]) => [code.mask(a), code.mask(b), simd(OR)],
  logicalNot: (code, [x]) => [code.mask(x), simd(NOT)],
  select: choose,
  rarely: (code, [condition, a, b]) => code.branch(condition, a, b),
  assume: (code, [condition, x]) => [code.check(condition), code.value(x)],
  copysign: (code, [a, b]) => [code.value(b), code.value(a), code.bits(-0), simd(BIT_SELECT)],
  // Adding 1.5·2^fraction leaves a small whole number in the low bits.
  powerOfTwo(code, [n]) {
    const { fraction, bias, shiftUp } = code.layout();
    const shifter = code.bits(1.5 * 2 ** fraction + bias);
    return [code.value(n), shifter, code.instruction("add"), int(fraction), simd(shiftUp)];
  },
  exponent(code, [x]) {
    const { fraction, bias, shiftDown } = code.layout();
    const biased = [code.value(x), int(fraction), simd(shiftDown), code.bits(2 ** fraction), simd(OR)];
    return [biased, code.bits(2 ** fraction + bias), code.instruction("sub")];
  },
  mantissa: (code, [x]) => [code.bits(1), code.value(x), code.bits(-Infinity), simd(BIT_SELECT)],
  leadingBits: (code, [x]) => [code.value(x), code.bits(code.layout().lowerHalf), simd(AND_NOT)],
};

/** Writes lowered formulas. Its methods give code that leaves one vector on the stack, and must be used in order. */
export class VectorCode {
  /** Sets the constants. It must run before the rest. */
  readonly prelude: Code[] = [];
  /** Whether the lanes lack an instruction or cannot hold a constant, in which case the code is of no use. */
  isRefused = false;
  /** The local whose lanes are set once an assumption has failed, if any is made. */
  failed: number | undefined;
  /** Gives the mask of the lanes that hold elements. The others are not checked. */
  inUse: Code | undefined;
  private locals = new Map<Expr, number>();
  private readonly spare: number[] = [];
  /** The mask of the lanes that take the branch which is being written. */
  private taking: Code | undefined;
  private readonly constants = new Map<number | string, number>();

  /** `input` gives the code for an input's vector. */
  constructor(
    private readonly builder: FunctionBuilder,
    readonly lanes: Lanes,
    private readonly input: (index: number) => Code,
  ) {}

  /** The lanes of a formula as numbers. */
  value(node: Expr): Code {
    return node.op?.isTruth ? [this.held(node), this.constant(1), simd(AND)] : this.held(node);
  }

  /** All ones in the lanes where a formula is true, and zeros in the others. */
  mask(node: Expr): Code {
    return node.op?.isTruth
      ? this.held(node)
      : [this.held(node), this.constant(0), this.instruction("notEqual")];
  }

  /** Computes a formula for later, and leaves nothing on the stack. Doing so in order keeps the recursion shallow. */
  prepare(node: Expr): Code {
    if (node.constant !== undefined || this.locals.has(node)) return [];
    const writer = node.op && INSTRUCTIONS[node.op.name as keyof typeof INSTRUCTIONS];
    let code: Code;
    if (!writer) code = this.input(node.input as number);
    else if (typeof writer === "function") code = writer(this, node.args);
    else code = [node.args.map((arg) => this.value(arg)), this.opcode(writer)];
    const local = this.spare.pop() ?? this.builder.local();
    this.locals.set(node, local);
    return [code, set(local)];
  }

  /** Lets a later formula have the local of one that nothing will read again. Long code otherwise fills the stack. */
  release(node: Expr): void {
    if (this.locals.has(node)) this.spare.push(this.locals.get(node) as number);
  }

  /** Forgets what has been computed, for code in another loop. */
  forget(): void {
    this.locals = new Map();
  }

  constant(value: number): Code {
    if (this.lanes === "int32" && value !== (value | 0)) this.refuse();
    const key = Object.is(value, -0) ? "-0" : value;
    if (!this.constants.has(key)) {
      this.constants.set(key, this.builder.local());
      this.prelude.push([splat(value, this.lanes), set(this.constants.get(key) as number)]);
    }
    return get(this.constants.get(key) as number);
  }

  /** The opcode of an instruction that is a single one. */
  instruction(name: keyof typeof INSTRUCTIONS): Code {
    return this.opcode(INSTRUCTIONS[name] as Opcodes);
  }

  opcode([float32, float64, int32]: Opcodes): Code {
    return simd({ float32, float64, int32 }[this.lanes] || this.refuse());
  }

  /** A float constant that is wanted for its bits. */
  bits(value: number): Code {
    this.layout();
    return this.constant(value);
  }

  layout(): (typeof BITS)["float32"] {
    if (this.lanes === "int32") this.refuse();
    return this.lanes === "float32" ? BITS.float32 : BITS.float64;
  }

  refuse(): number {
    this.isRefused = true;
    return 0;
  }

  /** Notes the lanes in which a condition fails, and leaves nothing on the stack. */
  check(condition: Expr): Code {
    this.failed ??= this.builder.local();
    const only = [this.inUse, this.taking].map((mask) => (mask ? [mask, simd(AND)] : []));
    return [this.mask(condition), simd(NOT), only, get(this.failed), simd(OR), set(this.failed)];
  }

  /** What is computed for `a` alone is forgotten afterwards, as that code may not have run. */
  branch(condition: Expr, a: Expr, b: Expr): Code {
    const [result, taken] = [this.builder.local(), this.builder.local()];
    const { taking } = this;
    const usual = [
      this.value(b),
      set(result),
      this.mask(condition),
      taking ? [taking, simd(AND)] : [],
      set(taken),
    ];
    const outside = this.locals;
    this.locals = new Map(outside);
    this.taking = get(taken);
    const rare = [this.value(a), get(result), get(taken), simd(BIT_SELECT), set(result)];
    this.locals = outside;
    this.taking = taking;
    return [usual, when([get(taken), simd(ANY_TRUE)], rare), get(result)];
  }

  private held(node: Expr): Code {
    if (node.constant !== undefined) return this.constant(node.constant);
    return [this.prepare(node), get(this.locals.get(node) as number)];
  }
}
