extension Element {
  /// A short selector whose first match is this element, made of ids and classes where they
  /// suffice.
  public var selector: String? {
    // Each try is several passes over the page.
    guard document.elementCount <= 40_000 else { return nil }
    var path: [String] = []
    var pathWithPositions: [String] = []
    for element in lineage.prefix(12) where element.index > 0 {
      guard Self.isLasting(Bytes(element.name.utf8)) else { return nil }
      let step = element.selectorStep
      let positioned = step.hasPrefix("#") ? step : "\(step):nth-child(\(element.position))"
      path.insert(step, at: 0)
      pathWithPositions.insert(positioned, at: 0)
      // A bare tag name would match something else as soon as the page changes.
      guard step != element.name else { continue }
      if let found = selector(from: path) { return found }
      if path.count >= 3, let found = selector(from: pathWithPositions) { return found }
    }
    return selector(from: pathWithPositions)
  }

  /// Nil unless its first match is this element.
  private func selector(from steps: [String]) -> String? {
    let text = steps.joined(separator: " > ")
    let matches = try? Selector(text).matches(in: document)
    return matches?.first == self ? text : nil
  }

  private var selectorStep: String {
    if Self.isLasting(id) { return "#\(id.string)" }
    let lastingClasses = classes.split(whereSeparator: \.isBlank).filter(Self.isLasting)
    return ([name] + lastingClasses.prefix(2).map(\.string)).joined(separator: ".")
  }

  /// Among its siblings, from 1.
  private var position: Int {
    guard let parent else { return 1 }
    return parent.children.prefix { $0 != self }.count + 1
  }

  /// A name with a long number in it belongs to one product, or to one build of the shop.
  private static func isLasting(_ name: Bytes) -> Bool {
    guard let first = name.first, first.isLetter else { return false }
    guard name.count < 50, name.count(where: \.isDigit) < 4 else { return false }
    return name.allSatisfy { byte in byte.isLetter || byte.isDigit || byte.is("-") || byte.is("_") }
  }
}
