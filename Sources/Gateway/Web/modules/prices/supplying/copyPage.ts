export interface PageCopy {
  url: string;
  html: string;
}

/**
 * The page as it stands, without what was or could be entered into it.
 * It uses no name from outside itself, because its source text is what runs in the shop's page.
 */
export function copyPage(): PageCopy {
  // In a document of its own the copy loads nothing and runs nothing.
  const copy = document.implementation
    .createHTMLDocument()
    .importNode(document.documentElement, true);
  const describesProduct = /^(ASIN(\.0)?|countryCode|glowDestinationType)$|price|currency/i;

  const clean = (root: ParentNode) => {
    for (const input of root.querySelectorAll("input")) {
      const isLabel = ["submit", "button", "reset"].includes(input.type);
      const isData =
        input.hasAttribute("itemprop") ||
        [input.name, input.id].some((name) => describesProduct.test(name));
      const isHiddenData = input.type === "hidden" && isData;
      if (!isLabel && !isHiddenData) input.removeAttribute("value");
      input.removeAttribute("checked");
    }
    for (const option of root.querySelectorAll("option")) option.removeAttribute("selected");
    const editable = "textarea, [contenteditable]:not([contenteditable=false])";
    for (const text of root.querySelectorAll(editable)) text.replaceChildren();
    const needless =
      "style, iframe, svg > path, magpie-overlay, meta[name*=csrf i], meta[name*=token i]";
    for (const element of root.querySelectorAll(needless)) element.remove();
    for (const image of root.querySelectorAll("[src^='data:']")) image.removeAttribute("src");
    for (const template of root.querySelectorAll("template")) {
      if (template.content) clean(template.content);
    }
  };

  clean(copy);
  return { url: location.href, html: copy.outerHTML };
}
