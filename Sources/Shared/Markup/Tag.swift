/// The elements that readers tell apart. `Element.name` has the name of any other.
public enum Tag: String, CaseIterable, Sendable {
  case a, b, big, button, del, em, font, i, img, input, ins, label, link, meta, s, small, span,
    strike, strong, sub, sup
  case script, style, other
  case article, aside, body, br, dd, dialog, div, dl, dt, footer, form, h1, h2, h3, h4, h5, h6,
    head, header, hr, html
  case iframe, li, main, nav, noscript, ol, option, p, section, select, table, td, template,
    textarea, th, title, tr, ul

  /// Whether its text stands on lines of its own.
  var isBlock: Bool {
    switch self {
    case .a, .b, .big, .del, .em, .font, .i, .img, .input, .ins, .label, .link, .meta, .s, .small,
      .span, .strike,
      .strong, .sub, .sup, .script, .style, .other:
      false
    default: true
    }
  }

  /// A name of up to eight bytes is its own key. The commonest come first, and last the names that
  /// `Skeleton` gives.
  private static let keyed =
    (([Tag.div, .span, .a, .li, .td, .p] + allCases).map { ($0.rawValue, $0) } + [
      ("s-", .s), ("strike-", .strike),
    ])
    .map { name, tag in (key: name.utf8.reduce(0) { $0 << 8 | UInt64($1) }, tag: tag) }

  init(name: UnsafeBufferPointer<UInt8>) {
    let key = name.count > 8 ? 0 : name.reduce(0) { $0 << 8 | UInt64($1) }
    self = Self.keyed.first { $0.key == key }?.tag ?? .other
  }
}
