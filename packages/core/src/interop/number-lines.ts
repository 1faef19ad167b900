// Reading lines of numbers from a text without making a string of each line or, mostly, of each number.
import { fail } from "../protocol/errors";

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const PERCENT = 37;
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LETTER_E = 101;
const LOWER_CASE = 32;
/** The powers of ten that a double holds exactly. */
const POWERS = /* @__PURE__ */ Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([ed][+-]?\d+)?$/i;

const isLineEnd = (code: number) => code === LINE_FEED || code === RETURN;

/** A cursor in a text of numbers separated by white space. A comment runs from `%` to the end of its line. */
export class NumberLines {
  constructor(
    private readonly verb: string,
    private readonly text: string,
    public at = 0,
  ) {}

  /** The character at a position, with the end of the text as the end of a line. */
  private codeAt(at: number): number {
    return at < this.text.length ? this.text.charCodeAt(at) : LINE_FEED;
  }

  /** Moves to the next word of this line, and says whether there is one. */
  private toWord(): boolean {
    let code = this.codeAt(this.at);
    while (code <= SPACE && !isLineEnd(code)) code = this.codeAt(++this.at);
    return code > SPACE && code !== PERCENT;
  }

  skipLine(): void {
    while (!isLineEnd(this.codeAt(this.at))) this.at++;
  }

  /** Moves past blank lines and comments to the next word, and says whether there is one. */
  nextLine(): boolean {
    while (!this.toWord()) {
      this.skipLine();
      if (this.at >= this.text.length) return false;
      this.at++;
    }
    return true;
  }

  /** Refuses anything more on this line than `form` describes. */
  endLine(form: string): void {
    if (this.toWord()) this.refuse(`${JSON.stringify(this.word().slice(0, 40))} follows the ${form}`);
  }

  /** The next number on this line, correctly rounded. `form` describes the line, for messages. */
  number(form: string): number {
    if (!this.toWord()) this.refuse(`expected the ${form}, and the line ends early`);
    const start = this.at;
    let at = start;
    let code = this.codeAt(at);
    const sign = code === MINUS ? -1 : 1;
    if (code === MINUS || code === PLUS) code = this.codeAt(++at);
    let digits = 0;
    let count = 0;
    let exponent = 0;
    for (; (code - ZERO) >>> 0 < 10; code = this.codeAt(++at), count++) digits = digits * 10 + (code - ZERO);
    if (code === POINT) {
      for (
        code = this.codeAt(++at);
        (code - ZERO) >>> 0 < 10;
        code = this.codeAt(++at), count++, exponent--
      ) {
        digits = digits * 10 + (code - ZERO);
      }
    }
    if ((code | LOWER_CASE) === LETTER_E) {
      code = this.codeAt(++at);
      const direction = code === MINUS ? -1 : 1;
      if (code === MINUS || code === PLUS) code = this.codeAt(++at);
      const first = at;
      let power = 0;
      for (; (code - ZERO) >>> 0 < 10; code = this.codeAt(++at)) power = power * 10 + (code - ZERO);
      if (at === first) return this.unusualNumber(form);
      exponent += direction * power;
    }
    if (code > SPACE || count === 0) return this.unusualNumber(form);
    this.at = at;
    // One operation on two exact doubles rounds correctly. Anything else is left to the engine.
    if (digits > Number.MAX_SAFE_INTEGER || Math.abs(exponent) >= POWERS.length)
      return +this.text.slice(start, at);
    return sign * (exponent < 0 ? digits / POWERS[-exponent] : digits * POWERS[exponent]);
  }

  /** What C and Fortran also write: infinities, NaN and exponents after a `D`. */
  private unusualNumber(form: string): number {
    const word = this.word();
    if (DECIMAL.test(word)) return Number(word.replace(/d/i, "e"));
    if (/^[+-]?inf(inity)?$/i.test(word)) return word[0] === "-" ? -Infinity : Infinity;
    if (/^[+-]?nan(\(\w*\))?$/i.test(word)) return Number.NaN;
    return this.refuse(
      `${JSON.stringify(word.slice(0, 40))} is not a number; expected the ${form}, separated by spaces`,
    );
  }

  private word(): string {
    const start = this.at;
    for (let code = this.codeAt(start); code > SPACE && code !== PERCENT; ) code = this.codeAt(++this.at);
    return this.text.slice(start, this.at);
  }

  /** Throws a `format` error that names the line of the cursor. Lines are counted only here. */
  refuse(problem: string): never {
    let line = 1;
    for (let at = 0; at < Math.min(this.at, this.text.length - 1); at++) {
      const code = this.codeAt(at);
      if (code === LINE_FEED || (code === RETURN && this.codeAt(at + 1) !== LINE_FEED)) line++;
    }
    return fail("format", this.verb, `line ${line}: ${problem}`);
  }
}
