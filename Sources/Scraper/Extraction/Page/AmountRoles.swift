import Markup
import Money

/// Reads what each amount is for from the class names and the words round it.
extension VisibleAmounts {
  /// A wrapper's names speak for one amount only while it holds no other.
  func readNames(of index: Int, in amounts: inout [VisibleAmount]) {
    var own = amounts[index]
    let nearby = amounts[max(0, index - 2)..<min(amounts.count, index + 3)]
    let otherDigits = nearby.filter { $0.amount != own.amount }.map(\.mention.digits)
    for element in own.element.lineage.prefix(5) where element.textRange.count < 300 {
      let hint = layout.hint(of: element)
      if hint.contains(.price) { own.hasPriceName = true }
      if hint.contains(.quantities) { own.isInQuantityTable = true }
      if hint.contains(.struck) { own.isStruck = true }
      guard element.textRange.count < 140, !layout.holdsTitle(element) else { continue }
      guard !otherDigits.contains(where: element.textRange.overlaps) else { continue }
      own.roles.formUnion(hint.roles.subtracting(.price))
    }
    if own.isStruck { own.roles.insert(.former) }
    own.isLink = own.element.isInside(levels: 3, where: layout.leadsAway)
    own.namedRoles = own.roles
    amounts[index] = own
  }

  func readLabels(of index: Int, in amounts: inout [VisibleAmount]) {
    var own = amounts[index]
    let around = surroundings(of: index, in: amounts)
    let before = around.before
    own.lineLength = around.line.count - own.range.count
    own.labelledRoles.formUnion(Labels.after.meaning(of: around.caption).intersection(.qualifying))

    var leading = leadingRoles(before, of: own, after: around.previous)
    if leading.isEmpty, around.previous == nil, !own.hasPriceName {
      let isOnItsLine = before.startIndex >= around.line.lowerBound
      let letters = before.count { byte in byte.isLetter || !byte.isASCII }
      own.hasUnknownLabel = isOnItsLine && letters > 4
    }
    let cheaperBefore = around.previous.flatMap { $0.amount < own.amount ? $0 : nil }
    if let start = cheaperBefore, PriceText.joinsRange(before) {
      own.isRangeEnd = true
      leading = start.objections
      if start.mention.mark == nil {
        amounts[index - 1].mention.mark = own.mention.mark
        amounts[index - 1].currency = own.currency
      }
    } else if hasMinusSign(own, around) {
      leading.insert(.saving)
    }
    // `3,990円（税込4,389円）`: the bracket says that the first amount lacks the tax.
    let opensBracket = before.begins("(") || before.begins("（")
    if leading.contains(.withTax), opensBracket, cheaperBefore != nil {
      amounts[index - 1].roles.insert(.beforeTax)
    }
    own.labelledRoles.formUnion(leading)
    own.labelledRoles.formUnion(trailingRoles(around.after, of: own, before: around.next))
    own.roles.formUnion(own.labelledRoles)
    if own.lineLength > 20, !own.hasPriceName {
      own.rolesOnLine = Labels.before.meaning(of: text[around.line])
    }
    amounts[index] = own
  }

  /// A dash right after the title only parts it from the price.
  private func hasMinusSign(_ amount: VisibleAmount, _ around: Surroundings) -> Bool {
    let before = around.before
    guard PriceText.joinsRange(before) || before.suffix(2).is("(-") else { return false }
    guard before.endIndex == amount.range.lowerBound else { return false }
    return before.startIndex > around.titleEnd + 4 || around.line.lowerBound > around.titleEnd
  }

  private func leadingRoles(
    _ words: Bytes,
    of own: VisibleAmount,
    after previous: VisibleAmount?
  ) -> Role {
    let reach = words.allSatisfy(\.isASCII) ? 36 : 56
    var roles = Labels.before.meaning(of: words.suffix(reach))
    // In "Save 20% €40" the saving has been named already.
    if words.has("%") { roles.remove(.saving) }
    // `+ €3` is a surcharge, but `10+` is a quantity.
    if words.suffix(2).has("+"), !words.suffix(2).hasDigit { roles.insert(.extra) }
    // `4 x €30`
    let endsInTimes = words.suffix(1).is("x") || words.suffix(2).is("×")
    if endsInTimes, words.suffix(5).hasDigit { roles.insert(.instalment) }
    if let previous {
      roles.subtract(previous.roles.intersection([.perUnit, .instalment]))
      // Of two amounts with a tax label between them, the lower one is before tax.
      roles.remove(previous.amount < own.amount ? .beforeTax : .withTax)
    }
    return roles
  }

  private func trailingRoles(
    _ words: Bytes,
    of own: VisibleAmount,
    before next: VisibleAmount?
  ) -> Role {
    // Letters outside the Latin script take two or three bytes.
    let isWide = words.prefix(4).contains(where: \.startsNonLatinLetter)
    var roles = Labels.after.meaning(of: words.prefix(isWide ? 40 : 24))
    // `€30 x 4`
    let beginsWithTimes = words.begins("x") || words.begins("×")
    if beginsWithTimes, next == nil, words.count <= 5 {
      let digits = words.drop { !$0.isDigit }
      if let count = Int(digits.string), count > 2 { roles.insert(.instalment) }
    }
    // "Free UK delivery" and "delivery in 2 days" follow the product's price, not the postage.
    if roles.contains(.shipping),
      words.hasDigit || Phrase.vocabulary.meaning(of: words).contains(.free)
    {
      roles.remove(.shipping)
    }
    // Only "per kg" and the like stay with the first of two amounts; a label between them
    // introduces the second.
    let isInOwnElement = text[own.range.upperBound..<words.startIndex].contains(.seam)
    let isSeparateSentence = words.count > 28 && isInOwnElement
    if next != nil || isSeparateSentence {
      // `$40 off` is one phrase, whatever follows.
      let isSaving = words.prefix(while: \.isLetter).is("off")
      roles.formIntersection(isSaving ? [.qualifying, .saving] : .qualifying)
    }
    guard let next else { return roles }
    if next.range.lowerBound - words.endIndex < 4, next.amount != own.amount {
      roles.remove(next.amount < own.amount ? .beforeTax : .withTax)
    }
    return words.ends(with: ":") ? [] : roles
  }

}

extension Role {
  /// What words after an amount can say of it, even when another amount follows.
  fileprivate static let qualifying: Role = [.perUnit, .instalment, .beforeTax, .withTax]
}

extension UInt8 {
  /// In UTF-8, Greek starts at 0xCE. 0xE2 starts dashes and currency signs.
  fileprivate var startsNonLatinLetter: Bool { self >= 0xCE && self != 0xE2 }
}
