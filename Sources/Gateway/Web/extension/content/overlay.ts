/**
 * An element whose content the shop's scripts and styles cannot reach.
 * Copies of the page leave it out.
 */
export function overlay(style: string, ...content: HTMLElement[]): HTMLElement {
  const host = document.createElement("magpie-overlay");
  host.style.cssText = `all: initial; display: block; ${style}`;
  host.attachShadow({ mode: "closed" }).append(...content);
  return host;
}

export function styled<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  style: string,
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.style.cssText = style;
  return element;
}
