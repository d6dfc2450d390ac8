import Markup

/// Weighs the visible amounts against their neighbours, and scores each by its place.
struct AmountRanking {
  let layout: Layout
  let storefront: Storefront

  func ranked(_ found: [VisibleAmount]) -> [VisibleAmount] {
    var amounts = found
    for index in amounts.indices { inferRole(of: index, in: &amounts) }
    for index in amounts.indices { acquit(index, in: &amounts) }
    let titleStart = layout.titles.first?.textRange.lowerBound ?? 0
    let first = amounts.firstIndex {
      $0.objections.isEmpty && $0.place.subtracting([.prose, .choice]).isEmpty && $0.range.lowerBound >= titleStart
        && ($0.hasPriceName || $0.lineLength < 40) && $0.mention.mark != nil
    }
    for index in amounts.indices { score(&amounts[index], isFirst: index == first) }
    return amounts
  }

  /// The amounts that stand in the same price box.
  private func neighbours(of index: Int, in amounts: [VisibleAmount], within reach: Int) -> [Int] {
    let own = amounts[index]
    return (max(0, index - 4)..<min(amounts.count, index + 5)).filter { other in
      let range = amounts[other].range
      return other != index
        && max(range.lowerBound - own.range.upperBound, own.range.lowerBound - range.upperBound) <= reach
        && amounts[other].place.subtracting([.choice, .prose]).isSubset(of: own.place)
    }
  }

  /// A price is a former one when a lower one beside it is called the sale price, or a badge states the difference.
  private func inferRole(of index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.objections.isEmpty, !own.isRangeEnd else { return }
    for other in neighbours(of: index, in: amounts, within: 60).map({ amounts[$0] })
    where other.objections.isEmpty && other.amount < own.amount && other.mention.mark != nil
      && other.currency == own.currency
    {
      let share = other.amount.share(of: own.amount)
      let isCalledSale = other.roles.contains(.current) && !own.roles.contains(.current)
      let isCalledRegular = own.roles.contains(.regular) && !other.roles.contains(.regular)
      if share >= 0.1 && (isCalledSale || isCalledRegular) && !own.roles.contains(.withTax)
        || showsDiscount(1 - share, near: own)
      {
        amounts[index].roles.insert(.former)
      }
    }
  }

  private func showsDiscount(_ discount: Double, near amount: VisibleAmount) -> Bool {
    let text = layout.document.text
    let window = text[max(0, amount.range.lowerBound - 40)..<min(text.count, amount.range.upperBound + 40)]
    return window.indices.contains { index in
      guard window[index].is("%") else { return false }
      let before = window[..<index].trimmed
      let digits = before.suffix(2).drop { !$0.isDigit }
      let sign = before[..<digits.startIndex].trimmed
      let isReduction =
        sign.last?.is("-") == true || sign.suffix(3).is("−") || sign.suffix(4).is("save")
        || window[index...].prefix(7).mentions("off")
      return isReduction && Double(digits.string).map { abs($0 - discount * 100) <= 1 } == true
    }
  }

  /// A list price or a price before tax is the price after all, when the page gives no other.
  private func acquit(_ index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard !own.objections.isDisjoint(with: [.former, .beforeTax]) else { return }
    let rivals = neighbours(of: index, in: amounts, within: 250).filter {
      amounts[$0].objections.isSubset(of: .beforeTax)
    }
    let lower = rivals.filter { amounts[$0].amount < own.amount }
    if own.roles.contains(.former) {
      for rival in lower { amounts[rival].isBesideFormerPrice = true }
      if lower.isEmpty, !own.isStruck, rivals.allSatisfy({ amounts[$0].amount == own.amount }) {
        amounts[index].roles.remove(.former)
        amounts[index].standing.add(-20, "called a list price, but the only one")
      }
    }
    if !rivals.contains(where: { (1.01...1.3).contains(amounts[$0].amount.share(of: own.amount)) }),
      own.roles.contains(.beforeTax)
    {
      amounts[index].roles.remove(.beforeTax)
      amounts[index].standing.add(-6, "before tax, but the only price")
    }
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
    score.add(-18, "inside a sentence", if: amount.lineLength > 90 && !amount.hasPriceName)
    score.add(-12, "the dear end of a range", if: amount.isRangeEnd)
    score.add(8, "the first after the title", if: isFirst)
    let isEmphasized = amount.element.lineage.prefix(3).contains {
      [.h1, .h2, .h3, .b, .strong, .big].contains($0.tag)
    }
    score.add(3, "emphasized", if: isEmphasized)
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
      (.furniture, -28, "in a menu, header, footer or cart"), (.overlay, -20, "in a pop-up"), (.hidden, -24, "hidden"),
      (.prose, -5, "in a description or review"), (.choice, -8, "one of several options"),
    ]
    for (place, points, reason) in penalties { score.add(points, reason, if: amount.place.contains(place)) }
    amount.standing = score
  }

  private static func points(_ distance: Int, _ steps: [(limit: Int, points: Int)]) -> Int {
    steps.first { distance <= $0.limit }?.points ?? 0
  }
}
