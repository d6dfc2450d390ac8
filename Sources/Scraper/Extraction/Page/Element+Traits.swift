import Markup

extension Element {
  private static let hidingClasses: [StaticString] = [
    "hidden", "hide", "d-none", "is-hidden", "aok-hidden", "a-hidden", "ng-hide",
    "a-popover-preload", "-hide", "-hidden", "u-hide", "u-hidden", "js-hide", "js-hidden",
    "is-hide",
  ]
  /// Parts of the utility classes that show an element again on wider screens.
  private static let showingClassParts: [StaticString] = [
    "-block", "-flex", "-inline", ":block", ":flex", ":inline", ":grid", ":table",
  ]

  /// Hidden by its own markup. Text for screen readers does not count, nor what is hidden on phones
  /// only.
  var isHidden: Bool {
    switch tag {
    case .template, .noscript, .textarea, .title: true
    default: self["hidden"] != nil || isHiddenByStyle || isHiddenByClass
    }
  }

  /// Of a script.
  var isJSON: Bool { attribute("type", mentions: "json") }
  var isLinkedData: Bool { attribute("type", mentions: "ld+json") }

  func attribute(_ name: StaticString, is value: StaticString) -> Bool {
    self[name]?.is(value) ?? false
  }

  func attribute(_ name: StaticString, mentions part: StaticString) -> Bool {
    self[name]?.mentions(part) ?? false
  }

  /// Whether it or an ancestor passes the test. `levels` counts the element itself.
  func isInside(levels: Int, where test: (Element) -> Bool) -> Bool {
    lineage.prefix(levels).contains(where: test)
  }

  /// Its text on one line, and nil if it has none.
  func line(limit: Int) -> String? { ProductDetails.line(text, limit: limit) }

  private var isHiddenByStyle: Bool {
    guard let style = self["style"] else { return false }
    guard style.mentions("none") || style.mentions("hidden") else { return false }
    let rules = Bytes(style.filter { !$0.isBlank })
    return rules.mentions("display:none") || rules.mentions("visibility:hidden")
  }

  private var isHiddenByClass: Bool {
    // This quick test rules out nearly every element.
    guard classes.holds("hid") || classes.holds("-none") || classes.holds("preload") else {
      return false
    }
    return Self.hidingClasses.contains(where: hasClass)
      && !Self.showingClassParts.contains(where: classes.holds)
  }
}
