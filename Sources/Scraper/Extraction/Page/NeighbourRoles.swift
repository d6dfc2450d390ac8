import Markup
import Money

/// Corrects what an amount is for in the light of the amounts beside it.
struct NeighbourRoles {
  let layout: Layout
  let storefront: Storefront
  /// The amounts that the page's data offers the product at.
  let stated: Set<Amount>

  func corrected(_ found: [VisibleAmount]) -> [VisibleAmount] {
    var amounts = found
    markQuantityPrices(in: &amounts)
    markRepeats(in: &amounts)
    let near = amounts.indices.filter { !amounts[$0].isOnDistantCard }
    for index in near { inferSaving(from: index, in: &amounts) }
    for index in near { inferRole(of: index, in: &amounts) }
    for index in near { keepLoneListPrice(index, in: &amounts) }
    for index in near { keepLoneNetPrice(index, in: &amounts) }
    for index in near { keepLoneUnitPrice(index, in: &amounts) }
    for index in near {
      amounts[index].isWellPlaced = isWellPlaced(amounts[index])
      guard amounts[index].hasUnknownLabel else { continue }
      let rivals = neighbours(of: index, in: amounts, within: 150)
      amounts[index].hasRivalBesideIt = rivals.contains { amounts[$0].isPlain }
    }
    return amounts
  }

  private func isWellPlaced(_ amount: VisibleAmount) -> Bool {
    guard amount.isPlain, amount.place.isOwn, amount.looksLikeAPrice else { return false }
    if !layout.isFarFromTitle(amount.range, beyond: 2200) { return true }
    guard let distance = storefront.distanceFromButton(amount.range) else { return false }
    return distance <= 400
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
    for index in amounts.indices {
      amounts[index].isRepeated = values[shapes[index], default: []].count >= 3
    }
  }

  /// The amounts that stand in the same price box.
  private func neighbours(of index: Int, in amounts: [VisibleAmount], within reach: Int) -> [Int] {
    let own = amounts[index]
    let titleStart = layout.titleStart
    let nearby = max(0, index - 4)..<min(amounts.count, index + 5)
    return nearby.filter { position in
      let other = amounts[position]
      guard position != index, own.gap(to: other) <= reach else { return false }
      let isOnSameSide =
        (other.range.lowerBound < titleStart) == (own.range.lowerBound < titleStart)
      return isOnSameSide && other.place.subtracting([.choice, .prose]).isSubset(of: own.place)
    }
  }

  /// Two amounts that add up to the former price beside them are the price and the saving.
  private func inferSaving(from index: Int, in amounts: inout [VisibleAmount]) {
    let former = amounts[index]
    guard former.objections == .former else { return }
    let parts = neighbours(of: index, in: amounts, within: 60).filter { amounts[$0].isPlain }
    guard let small = parts.min(by: { amounts[$0].amount < amounts[$1].amount }) else { return }
    let large = parts.first { amounts[$0].amount + amounts[small].amount == former.amount }
    guard let large, amounts[large].amount != amounts[small].amount else { return }
    if showsDiscount(amounts[large].amount.share(of: former.amount), near: former) {
      amounts[large].roles.insert(.saving)
    } else if amounts[large].hasPriceName || !amounts[small].hasPriceName {
      amounts[small].roles.insert(.saving)
    }
  }

  /// A price is a former one when a lower one beside it is called the sale price, or a badge states
  /// the difference.
  private func inferRole(of index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.isPlain, !own.isRangeEnd else { return }
    for position in neighbours(of: index, in: amounts, within: 60) {
      let lower = amounts[position]
      guard lower.isPlain, lower.amount < own.amount, lower.mention.mark != nil else { continue }
      guard lower.currency == own.currency || own.mention.mark == nil else { continue }
      if undercuts(lower, own) { amounts[index].isUndercut = true }
      let discount = 1 - lower.amount.share(of: own.amount)
      if isCalledSalePrice(lower, beside: own) || showsDiscount(discount, near: own) {
        amounts[index].roles.insert(.former)
      }
    }
  }

  /// Two prices with nothing between them are the old one and the new one.
  private func undercuts(_ lower: VisibleAmount, _ higher: VisibleAmount) -> Bool {
    guard lower.amount.share(of: higher.amount) >= 0.3, lower.gap(to: higher) <= 2 else {
      return false
    }
    if lower.hasUnknownLabel || lower.isLink || higher.isRepeated { return false }
    return higher.roles.isDisjoint(with: [.current, .withTax])
  }

  private func isCalledSalePrice(_ lower: VisibleAmount, beside higher: VisibleAmount) -> Bool {
    guard lower.amount.share(of: higher.amount) >= 0.1 else { return false }
    if higher.roles.contains(.withTax) { return false }
    if higher.roles.contains(.regular), !lower.roles.contains(.regular) { return true }
    guard lower.roles.contains(.current) else { return false }
    // Of "our price" and then "sale price", the later one holds.
    let isLater = lower.range.lowerBound > higher.range.lowerBound
    return !higher.roles.contains(.current) || (isLater && lower.roles.contains(.price))
  }

  /// Whether a badge such as `-20%` states that discount, give or take a point.
  private func showsDiscount(_ discount: Double, near amount: VisibleAmount) -> Bool {
    let text = layout.document.text
    let start = max(0, amount.range.lowerBound - 40)
    let end = min(text.count, amount.range.upperBound + 40)
    let window = text[start..<end]
    for index in window.indices where window[index].is("%") {
      let before = window[..<index].trimmed
      let digits = before.suffix(2).drop { !$0.isDigit }
      guard let percent = Double(digits.string), abs(percent - discount * 100) <= 1 else {
        continue
      }
      let sign = before[..<digits.startIndex].trimmed
      if sign.ends(with: "-") || sign.suffix(3).is("−") || sign.suffix(4).is("save") { return true }
      if window[index...].prefix(7).mentions("off") { return true }
    }
    return false
  }

  /// A list price is the price after all, when it is not struck out and the page gives no other.
  private func keepLoneListPrice(_ index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.roles.contains(.former) else { return }
    let rivals = neighbours(of: index, in: amounts, within: 150).filter { other in
      guard amounts[other].objections == .beforeTax else {
        return amounts[other].isPlain
      }
      // A price before tax is no rival to the same price with tax.
      return own.roles.contains(.beforeTax) || own.amount.share(of: amounts[other].amount) > 1.28
    }
    for rival in rivals
    where amounts[rival].amount < own.amount && own.distance(to: amounts[rival]) < 120 {
      amounts[rival].isBesideFormerPrice = true
    }
    if !own.isStruck, rivals.allSatisfy({ amounts[$0].amount == own.amount }) {
      amounts[index].excuse(.former)
    }
  }

  /// A price before tax is the price, in a shop that shows none with tax.
  private func keepLoneNetPrice(_ index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.roles.contains(.beforeTax) else { return }
    let hasGross = neighbours(of: index, in: amounts, within: 250).contains { position in
      let other = amounts[position]
      guard other.isPlain, other.amount != own.amount else { return false }
      let isCalledPrice = other.hasPriceName || other.roles.contains(.withTax)
      let isAdjacent = isCalledPrice && own.distance(to: other) < 40
      let likelyShares = isAdjacent ? 0.3...1.3 : 1...1.3
      return likelyShares.contains(other.amount.share(of: own.amount))
    }
    guard !hasGross, !stated.contains(where: { $0.addsTax(to: own.amount) }) else { return }
    amounts[index].excuse(.beforeTax)
  }

  /// A price per unit is the price, for goods that are sold loose.
  private func keepLoneUnitPrice(_ index: Int, in amounts: inout [VisibleAmount]) {
    let own = amounts[index]
    guard own.objections == .perUnit, own.hasPriceName else { return }
    let isInBrackets = layout.document.text[..<own.range.lowerBound].suffix(own.lineLength).has("(")
    let hasRival = neighbours(of: index, in: amounts, within: 400).contains { amounts[$0].isPlain }
    if !isInBrackets, !hasRival { amounts[index].excuse(.perUnit) }
  }

  /// In a table of prices by quantity, one item costs the most.
  private func markQuantityPrices(in amounts: inout [VisibleAmount]) {
    let rows = amounts.indices.filter { index in
      let amount = amounts[index]
      return amount.isInQuantityTable && amount.isPlain && !amount.place.isElsewhere
    }
    guard let single = rows.first.map({ amounts[$0].amount }) else { return }
    for row in rows where amounts[row].amount < single { amounts[row].roles.insert(.conditional) }
  }
}

extension VisibleAmount {
  fileprivate mutating func excuse(_ role: Role) {
    roles.remove(role)
    excusedRoles.insert(role)
  }
}
