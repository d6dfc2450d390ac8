import Markup
import Money

/// Weighs the visible amounts against their neighbours, and scores each by its place.
struct AmountRanking {
  let layout: Layout
  let storefront: Storefront
  /// The amounts that the page's title and description mention.
  let advertised: Set<Amount>

  func ranked(_ found: [VisibleAmount]) -> [VisibleAmount] {
    var amounts = found
    markQuantityPrices(in: &amounts)
    markRepeats(in: &amounts)
    for index in amounts.indices { inferSaving(from: index, in: &amounts) }
    for index in amounts.indices { inferRole(of: index, in: &amounts) }
    for index in amounts.indices { acquitListPrice(index, in: &amounts) }
    for index in amounts.indices { acquitNetPrice(index, in: &amounts) }
    for index in amounts.indices { acquitUnitPrice(index, in: &amounts) }
    for index in amounts.indices { doubtUnknownLabel(of: index, in: &amounts) }
    let titleStart = layout.titles.first?.textRange.lowerBound ?? 0
    let first = amounts.firstIndex {
      $0.objections.isEmpty && $0.place.subtracting([.prose, .choice]).isEmpty && $0.range.lowerBound >= titleStart
        && ($0.hasPriceName || $0.lineLength < 40) && $0.mention.mark != nil && !$0.isRepeated && !$0.isRangeEnd
        && !$0.isUndercut
    }
    for index in amounts.indices { score(&amounts[index], isFirst: index == first) }
    return amounts
  }

  /// The product's price has markup of its own; the rows of any list share theirs.
  private func markRepeats(in amounts: inout [VisibleAmount]) {
    let shapes = amounts.map { amount in
      var hasher = Hasher()
      for element in amount.element.lineage.prefix(6) {
        hasher.combine(element.tag)
        element.classes.prefix(12).withUnsafeBytes { hasher.combine(bytes: $0) }
      }
      return hasher.finalize()
    }
    var values: [Int: Set<Amount>] = [:]
    for (shape, amount) in zip(shapes, amounts) where amount.objections.isEmpty {
      values[shape, default: []].insert(amount.amount)
    }
    for index in amounts.indices { amounts[index].isRepeated = values[shapes[index], default: []].count >= 3 }
  }

  private func score(_ amount: inout VisibleAmount, isFirst: Bool) {
    var score = amount.standing
    score.add(12, "has a currency", if: amount.mention.mark != nil)
    score.add(15, "in an element named as a price", if: amount.hasPriceName)
    score.add(amount.hasPriceName ? 3 : 12, "labelled as a price", if: amount.roles.contains(.price))
    score.add(5, "called the current price", if: amount.roles.contains(.current))
    score.add(3, "includes tax", if: amount.roles.contains(.withTax))
    score.add(7, "beside a former price", if: amount.isBesideFormerPrice)
    score.add(5, "stands by itself", if: amount.lineLength < 30)
    let isUnnamed = !amount.hasPriceName && !amount.roles.contains(.price)
    score.add(amount.lineLength > 90 ? -18 : -8, "inside a sentence", if: amount.lineLength > 40 && isUnnamed)
    score.add(
      -10, "a link to another page",
      if: !amount.place.isElsewhere && amount.element.lineage.prefix(3).contains(where: layout.leadsAway))
    score.add(-20, "the dear end of a range", if: amount.isRangeEnd)
    score.add(-12, "a lower price stands right beside it", if: amount.isUndercut)
    score.add(8, "the first after the title", if: isFirst)
    score.add(-14, "one of many alike", if: amount.isRepeated)
    score.add(8, "also in the page's title or description", if: advertised.contains(amount.amount))
    score.add(4, "emphasized", if: amount.element.lineage.prefix(3).contains(where: \.isEmphasized))
    if let distance = layout.distanceFromTitle(amount.range) {
      let box = layout.titles.map { $0.commonAncestor(with: amount.element).textRange.count }.min() ?? .max
      let points = max(
        Self.points(distance, [(120, 28), (350, 24), (900, 18), (2200, 11), (5000, 4)]), box < 1500 ? 20 : 0)
      score.add(points > 0 ? points : -8, points > 0 ? "near the title" : "far from the title")
    }
    if let distance = storefront.distanceFromButton(amount.range) {
      score.add(
        Self.points(distance, [(120, 14), (400, 10), (1200, 5)]) * (layout.titles.isEmpty ? 2 : 1),
        "near the buy button")
    }
    let penalties: [(Place, Int, String)] = [
      (.otherProduct, -50, "belongs to another product"), (.showcase, -30, "in a list of products"),
      (.furniture, -34, "in a menu, header or footer"), (.cart, -40, "in the cart"), (.overlay, -20, "in a pop-up"),
      (.hidden, -24, "hidden"),
      (.prose, -5, "in a description or review"), (.choice, -8, "one of several options"),
    ]
    for (place, points, reason) in penalties { score.add(points, reason, if: amount.place.contains(place)) }
    let isAboveTitle = layout.titles.first.map { amount.range.upperBound <= $0.textRange.lowerBound } ?? false
    if isAboveTitle, !amount.place.isElsewhere {
      let box = Array(amount.element.lineage.prefix(3)).last {
        $0.textRange.count < 200 && !layout.titles.contains(where: $0.contains)
      }
      let isTeaser = box.map { layout.picturesOtherPage($0, before: amount.element) } == true
      score.add(-20, "above the product", if: isTeaser || amount.place.contains(.furniture))
    }
    amount.standing = score
  }

  private static func points(_ distance: Int, _ steps: [(limit: Int, points: Int)]) -> Int {
    steps.first { distance <= $0.limit }?.points ?? 0
  }
}

extension Element {
  fileprivate var isEmphasized: Bool {
    let size = self["style"]?.after("font-size:")?.trimmed.prefix(while: \.isDigit).string
    return [.h1, .h2, .h3, .b, .strong, .big].contains(tag) || size.flatMap { Int($0) } ?? 0 >= 18
      || ["large", "big", "xl", "h1", "h2", "h3"].contains(where: classes.holds)
  }
}
