// Strings become text nodes here, never markup, so words from a user's file are safe to pass.

export function byId<E extends Element = HTMLElement>(id: string): E {
  return document.getElementById(id) as Element as E;
}

export function setText(id: string, text: string): void {
  byId(id).textContent = text;
}

/** An element that holds words of any script, written in their own direction. */
export function words(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, dir: "auto" });
}

export function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: string[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export const whole = (value: number): string => Math.round(value).toLocaleString("en");
