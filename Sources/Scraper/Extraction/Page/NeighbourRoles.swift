import Markup
import Money

/// Corrects what an amount is for in the light of the amounts beside it.
extension AmountRanking {
  /// The amounts that stand in the same price box.
  private func neighbours(of index: Int, in amounts: [VisibleAmount], within reach: Int) -> [Int] {
    let own = amounts[index]
    let title = layout.titles.first?.textRange.lowerBound ?? 0
    return (max(0, index - 4)..<min(amounts.count, index + 5)).filter { other in
      let range = amounts[other].range
      return other != index && (range.lowerBound < title) == (own.range.lowerBound < title)
        && max(range.lowerBound - own.range.upperBound, own.range.lowerBound - range.upperBound) <= reach
        && amounts[other].place.subtracting([.choice, .prose]).isSubset(of: own.place)
    }
  }

  /// Two amounts that add up to the former price beside them are the price and the saving.
  func inferSaving(from index: Int, in amounts: inout [VisibleAmount]) {
    let former = amounts[index]
    guard former.objections == .former else { return }
    let parts = neighbours(of: index, in: amounts, within: 60).filter { amounts[$0].objections.isEmpty }
    guard let small = parts.min(by: { amounts[$0].amount < amounts[$1].amount }),
      let large = parts.first(where: { amounts[$0].amount + amounts[small].amount == former.amount }),
      amounts[large].amount != amounts[small].amount
    else { return }
    if showsDiscount(amounts[large].amount.share(of: former.amount), near: former) {
      amounts[large].roles.insert(.saving)
    } else if amounts[large].hasPriceName || !amounts[small].hasPriceName {
      amounts[small].roles.insert(.saving)
    }
  }

  /// A price is a former one when a lower one beside it is called the sale price, or a badge states the difference.
  func inferRole(of index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.objections.isEmpty, !own.isRangeEnd else { return }
    for other in neighbours(of: index, in: amounts, within: 60).map({ amounts[$0] })
    where other.objections.isEmpty && other.amount < own.amount && other.mention.mark != nil
      && other.currency == own.currency
    {
      let share = other.amount.share(of: own.amount)
      let between =
        min(own.range.upperBound, other.range.upperBound)..<max(own.range.lowerBound, other.range.lowerBound)
      if share >= 0.3, between.count <= 2, !other.hasUnknownLabel, !own.roles.contains(.current),
        !own.roles.contains(.withTax), !own.isRepeated
      {
        amounts[index].isUndercut = true
      }
      // Of "our price" and then "sale price", the later one holds.
      let isLastWord = other.roles.contains(.price) && other.range.lowerBound > own.range.lowerBound
      let isCalledSale = other.roles.contains(.current) && (!own.roles.contains(.current) || isLastWord)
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

  /// A list price is the price after all, when it is not struck out and the page gives no other.
  func acquitListPrice(_ index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.roles.contains(.former) else { return }
    let rivals = neighbours(of: index, in: amounts, within: 150).filter {
      amounts[$0].objections.isEmpty || amounts[$0].objections == .beforeTax && own.roles.contains(.beforeTax)
    }
    for rival in rivals
    where amounts[rival].amount < own.amount && abs(amounts[rival].range.lowerBound - own.range.lowerBound) < 120 {
      amounts[rival].isBesideFormerPrice = true
    }
    if !own.isStruck, rivals.allSatisfy({ amounts[$0].amount == own.amount }) {
      amounts[index].roles.remove(.former)
      amounts[index].isLastResort = true
      amounts[index].standing.add(-20, "called a list price, but the only one")
    }
  }

  /// So is a price before tax, in a shop that shows none with tax.
  func acquitNetPrice(_ index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.roles.contains(.beforeTax) else { return }
    let hasGross = neighbours(of: index, in: amounts, within: 250).map { amounts[$0] }.contains {
      let isAdjacent =
        abs($0.range.lowerBound - own.range.lowerBound) < 40 && ($0.hasPriceName || $0.roles.contains(.withTax))
      return $0.objections.isEmpty && $0.amount != own.amount
        && ((isAdjacent ? 0.3 : 1)...1.3).contains($0.amount.share(of: own.amount))
    }
    guard !hasGross else { return }
    amounts[index].roles.remove(.beforeTax)
    amounts[index].isLastResort = true
    amounts[index].standing.add(-6, "before tax, but the only price")
  }

  /// And a price per unit, for goods that are sold loose.
  func acquitUnitPrice(_ index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.objections == .perUnit, own.hasPriceName,
      !layout.document.text[..<own.range.lowerBound].suffix(own.lineLength).contains(where: { $0.is("(") }),
      neighbours(of: index, in: amounts, within: 400).allSatisfy({ !amounts[$0].objections.isEmpty })
    else { return }
    amounts[index].roles.remove(.perUnit)
    amounts[index].isLastResort = true
    amounts[index].standing.add(-20, "per unit, but the only price")
  }

  /// No vocabulary knows every word for a fee or an instalment, but the price itself seldom needs a label.
  func doubtUnknownLabel(of index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.hasUnknownLabel, own.lineLength <= 40 else { return }
    let isInDoubt =
      layout.distanceFromTitle(own.range) ?? 0 > 350
      || neighbours(of: index, in: amounts, within: 150).contains { amounts[$0].objections.isEmpty }
    amounts[index].standing.add(isInDoubt ? -11 : -3, "after words that do not call it a price")
  }

  /// In a table of prices by quantity, one item costs the most.
  func markQuantityPrices(in amounts: inout [VisibleAmount]) {
    let rows = amounts.indices.filter {
      amounts[$0].isInQuantityTable && amounts[$0].objections.isEmpty && !amounts[$0].place.isElsewhere
    }
    guard let single = rows.first.map({ amounts[$0].amount }) else { return }
    for row in rows where amounts[row].amount < single { amounts[row].roles.insert(.conditional) }
  }
}
