/// A CSS selector: names, ids, classes, attributes, the four combinators, positions, `:not()` and
/// lists.
public struct Selector: Sendable {
  enum Combinator {
    case descendant, child, next, later
  }

  enum Test {
    case name(String)
    case attribute(name: Bytes, comparison: UInt8?, value: Bytes)
    /// The element is number `step * n + offset` among its siblings.
    case position(step: Int, offset: Int, ofType: Bool, fromEnd: Bool)
    case not(Selector)
  }

  typealias Step = (combinator: Combinator, tests: [Test])
  let alternatives: [[Step]]

  /// Elements visited and bytes compared. A selector from `--explain` takes a small part of this.
  private static let allowedWork = 20_000_000

  /// The matching elements in document order. Each step is one pass over the page, so nothing
  /// backtracks. Throws when a long selector meets a large page, since one user's selector must not
  /// hold up other checks.
  public func matches(in document: HTMLDocument) throws(SelectorError) -> [Element] {
    var workLeft = Self.allowedWork
    let matched = marks(in: document, workLeft: &workLeft)
    guard workLeft > 0 else {
      throw SelectorError(description: "The selector is too slow on this page. Shorten it.")
    }
    return document.root.descendants.filter { matched[$0.index] }
  }

  private func marks(in document: HTMLDocument, workLeft: inout Int) -> [Bool] {
    var any = [Bool](repeating: false, count: document.elementCount)
    for steps in alternatives where workLeft > 0 {
      var matched = any.indices.map { $0 == 0 }
      for (combinator, tests) in steps where workLeft > 0 {
        workLeft -= matched.count
        matched = Self.reach(from: matched, by: combinator, in: document)
        for test in tests where workLeft > 0 {
          Self.narrow(&matched, by: test, in: document, workLeft: &workLeft)
        }
      }
      any = zip(any, matched).map { $0 || $1 }
    }
    return any
  }

  private static func reach(
    from matched: [Bool],
    by combinator: Combinator,
    in document: HTMLDocument
  ) -> [Bool] {
    var reached = [Bool](repeating: false, count: matched.count)
    for element in document.root.descendants {
      let parent = element.parent?.index ?? 0
      switch combinator {
      case .descendant: reached[element.index] = matched[parent] || reached[parent]
      case .child: reached[element.index] = matched[parent]
      case .next, .later:
        guard let next = element.nextSibling else { continue }
        reached[next.index] =
          matched[element.index] || combinator == .later && reached[element.index]
      }
    }
    return reached
  }

  private static func narrow(
    _ matched: inout [Bool],
    by test: Test,
    in document: HTMLDocument,
    workLeft: inout Int
  ) {
    let elements = document.root.descendants
    workLeft -= matched.count
    switch test {
    case .name(let name):
      for element in elements where matched[element.index] {
        matched[element.index] = element.name == name
      }
    case .attribute(let name, let comparison, let wanted):
      for element in elements where matched[element.index] {
        let value = element.value(ofAttribute: name)
        workLeft -= element.attributeCount + (value?.count ?? 0)
        matched[element.index] = value.map { compare($0, comparison, wanted) } ?? false
      }
    case .position(let step, let offset, let ofType, let fromEnd):
      let parents = elements.filter { matched[$0.index] }.compactMap(\.parent?.index)
      for parent in Set(parents) {
        var counts: [String: Int] = [:]
        let children = Array(Element(document: document, index: parent).children)
        // Counting siblings by name costs about ten plain visits.
        workLeft -= 10 * children.count
        for child in fromEnd ? children.reversed() : children {
          let kind = ofType ? child.name : ""
          counts[kind, default: 0] += 1
          let position = counts[kind, default: 0]
          if !fits(position, step: step, offset: offset) { matched[child.index] = false }
        }
      }
    case .not(let selector):
      matched = zip(matched, selector.marks(in: document, workLeft: &workLeft)).map { $0 && !$1 }
    }
  }

  /// Whether the position is `step` × n + `offset`, for some n from zero up.
  private static func fits(_ position: Int, step: Int, offset: Int) -> Bool {
    let distance = position - offset
    if step == 0 { return distance == 0 }
    return distance.isMultiple(of: step) && distance / step >= 0
  }

  private static func compare(_ value: Bytes, _ comparison: UInt8?, _ wanted: Bytes) -> Bool {
    guard let comparison else { return true }
    return switch comparison {
    case "~": value.split(whereSeparator: \.isBlank).contains(wanted)
    case "^": value.starts(with: wanted)
    case "$": value.suffix(wanted.count) == wanted
    case "*": value.find(bytes: wanted) != nil
    case "|": value == wanted || value.starts(with: wanted + "-".utf8)
    default: value == wanted
    }
  }
}
