// Runs in the page, and names each text that does not fit.
() => {
  const isShown = (element) => element.checkVisibility() && !element.closest(".visually-hidden");
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const overflows = (element) => element.scrollWidth > element.clientWidth + 1;

  function brokenWords(element) {
    const texts = [...element.childNodes].filter((node) => node instanceof Text);
    return texts.flatMap((text) => {
      // Addresses and code have no better place to break, so only words between spaces count.
      const words = [...text.data.matchAll(/(?<!\S)\p{L}+(?=[.,:?]?(\s|$))/gu)];
      const isBroken = (word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
      };
      return words.filter(isBroken).map(([word]) => word);
    });
  }

  // The strip of a module's sections scrolls on purpose.
  const labels = shown("h1, .button, .badge, .tabs:not(nav),  .tab-bar, .destination, label, dialog");
  // A screen's title may be a product's or a user's own words, which are shortened on purpose.
  const isOwnTitle = (element) => element.matches("h1") && /\/[\da-f-]{36}/.test(location.pathname);
  const clipped = labels.filter((label) => overflows(label) && !isOwnTitle(label));
  return [
    ...(overflows(document.documentElement) ? ["too wide: the page"] : []),
    ...clipped.map((label) => `clipped: ${label.innerText.replace(/\s+/g, " ").slice(0, 80)}`),
    ...shown("body *").flatMap(brokenWords).map((word) => `broken: ${word}`),
  ];
}
