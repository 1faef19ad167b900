import { checkLabelCount, fail, timeOf } from "@structured-arrays/core/protocol";

/** The class of each label, and −1 for padding. Labels are equal as the keys of a `Map` are, and dates by their time. */
export class Classes {
  private readonly byLabel = new Map<unknown, number>();
  private readonly byTime = new Map<number | undefined, number>();

  constructor(private readonly verb: string) {}

  get size(): number {
    return this.byLabel.size + this.byTime.size;
  }

  get(label: unknown): number | undefined {
    return this.byLabel.get(label) ?? (this.byTime.size ? this.byTime.get(timeOf(label)) : undefined);
  }

  has(label: unknown): boolean {
    return this.get(label) !== undefined;
  }

  set(label: unknown, index: number): void {
    checkLabelCount(this.verb, this.size + 1);
    const time = timeOf(label);
    if (time === undefined) this.byLabel.set(label, index);
    else this.byTime.set(time, index);
  }
}

/** Of equal labels the first wins. */
export function classesOf(verb: string, labels: ArrayLike<unknown>): Classes {
  checkLabelCount(verb, labels.length);
  const classes = new Classes(verb);
  for (let i = labels.length - 1; i >= 0; i--) classes.set(labels[i], i);
  if (classes.has(undefined))
    fail("label", verb, "undefined stands for no label, so it cannot be one; use null");
  return classes;
}
