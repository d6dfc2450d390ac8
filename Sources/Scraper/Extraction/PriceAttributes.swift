import Markup

extension AttributeFilter {
  /// All that is read for an answer without details, selectors or candidates. A debug build checks
  /// this.
  static let forPrices = AttributeFilter(keeping: [
    "alt", "aria-label", "class", "content", "disabled", "hidden", "href", "id", "lang", "name",
    "onclick", "rel",
    "style", "title", "type", "value",
    // Microdata and RDFa.
    "itemprop", "itemtype", "property", "resource", "typeof",
    // Names for tests, and shop platforms.
    "data-hook", "data-test", "data-test-id", "data-testid", "data-price-amount", "data-price-type",
    "data-product",
    "data-product_variations",
    // Amazon.
    "data-a-accordion-row-name", "data-a-state", "data-a-strike", "data-asin", "data-defaultasin",
    "data-csa-c-delivery-condition", "data-csa-c-delivery-price",
  ])
}
