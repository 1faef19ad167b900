// A transformation gives its function a copy of the tree of arguments, with stand-ins for the arrays. A method sees that
// copy as `this`. An arrow function in a field, such as `forward = () => sum(this.w)`, still sees the original.
import { fail } from "./errors";
import { isTraced } from "./tracer";
import { asOperand, isBranch, mapChildren, type Visit } from "./tree";

type Branch = Record<string, unknown>;
type Method = (...args: unknown[]) => unknown;

/** Whether a function has a `this` of its own making: it is bound, or an arrow function that uses one. */
function holdsThis(f: unknown): f is Method {
  if (typeof f !== "function") return false;
  const source = Function.prototype.toString.call(f);
  return (
    f.name.startsWith("bound ") ||
    /\b(_this\d*|self)\./.test(source) ||
    (!("prototype" in f) && /\bthis\b/.test(source))
  );
}

/** `f`, with the fields of `copy` showing through the original for as long as it runs. */
function seeingCopy(verb: string, path: string, f: Method, original: Branch, copy: Branch): Method {
  return (...args) => {
    const fields = Object.getOwnPropertyDescriptors(original);
    let isSeen = false;
    try {
      for (const key of Object.keys(copy)) {
        const get = () => {
          isSeen = true;
          return copy[key];
        };
        const set = (value: unknown) =>
          Reflect.set(fields[key], "value", value) && Reflect.set(copy, key, value);
        if (Object.hasOwn(fields, key)) Reflect.defineProperty(original, key, { get, set });
      }
      const result = f(...args);
      if (isSeen || asOperand(verb, result) === undefined) return result;
    } finally {
      for (const key of Object.keys(fields)) Reflect.defineProperty(original, key, fields[key]);
    }
    return fail(
      "autodiff",
      verb,
      `the function at ${path} is tied to another object, whose arrays are not traced; make it a method`,
    );
  };
}

/** Makes the functions in the fields of `copy` see it in place of the `original`, if that is a class's instance. */
export function withOwnFunctions(verb: string, path: string, original: Branch, copy: Branch): Branch {
  const isInstance = !Array.isArray(original) && Object.getPrototypeOf(original) !== Object.prototype;
  for (const key of isInstance && copy !== original ? Object.keys(copy) : []) {
    const field = copy[key];
    if (holdsThis(field)) copy[key] = seeingCopy(verb, `${path}.${key}`, field, original, copy);
  }
  return copy;
}

/** As `mapLeaves`, for the arguments of a function that is about to be traced. */
export function withStandIns(verb: string, tree: unknown, visit: Visit, twin?: unknown): unknown {
  const walk: Visit = (given, other, path) => {
    const node = isTraced(given) && given.items ? given.items() : given;
    if (!isBranch(node)) return visit(node, other, path);
    return withOwnFunctions(
      verb,
      `params${path}`,
      node,
      mapChildren(verb, node, other, path, walk) as Branch,
    );
  };
  return walk(tree, twin, "");
}
