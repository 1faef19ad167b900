import { fail } from "@structured-arrays/core/protocol";

/** The class of each label, and −1 for padding. */
export type Classes = ReadonlyMap<unknown, number>;

/** Labels are equal as the keys of a `Map` are, and the first of equal ones wins. */
export function classesOf(verb: string, labels: ArrayLike<unknown>): Map<unknown, number> {
  const classes = new Map<unknown, number>();
  for (let i = labels.length - 1; i >= 0; i--) classes.set(labels[i], i);
  if (classes.has(undefined))
    fail("label", verb, "undefined stands for no label, so it cannot be one; use null");
  return classes;
}

const SLOTS = 256;

function slotOf(text: string): number {
  const { length } = text;
  return (
    (length * 61 + text.charCodeAt(0) * 17 + text.charCodeAt(length - 2) * 11 + text.charCodeAt(length - 1)) &
    (SLOTS - 1)
  );
}

/**
 * A faster `classes.get` for many values of few labels. It guesses a string's label from its ends and confirms the
 * guess, which spares hashing the whole string and takes half the time; a wrong guess goes to the map.
 */
export function lookupFor(classes: Classes, count: number): Pick<Classes, "get"> {
  if (count < 4 * SLOTS || classes.size > SLOTS / 4) return classes;
  const guesses = new Array<string>(SLOTS).fill("");
  const guessed = new Int32Array(SLOTS);
  for (const [label, index] of classes) {
    if (typeof label !== "string" || label.length < 2) continue;
    guesses[slotOf(label)] = label;
    guessed[slotOf(label)] = index;
  }
  return {
    get(value) {
      if (typeof value !== "string" || value.length < 2) return classes.get(value);
      const slot = slotOf(value);
      return guesses[slot] === value ? guessed[slot] : classes.get(value);
    },
  };
}
