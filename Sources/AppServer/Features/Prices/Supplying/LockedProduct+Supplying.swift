import API
import Database
import Jobs
import Money
import ScraperContract
import ShopLink

extension LockedProduct {
  /// Records a user's page in their own history. Returns why not, if it tells nothing about this
  /// product.
  func supply(_ answer: SuppliedPageReader.Answer, by user: User.ID) async throws -> CheckFailure? {
    guard answer.reading.isOfProduct else { return CheckFailure(answer.reading) }
    if let other = record.otherASIN(in: answer.reading) { return .otherProduct(other) }
    var own = try await ownHistory(of: user)
    let isNewMethod = !answer.method.readsLike(answer.usual)
    if isNewMethod {
      try await retractMisreading(shownBy: answer, in: &own)
      try await setMethod(answer.method, of: &own)
    }
    // The name comes first, because an alert has it in its title.
    if !own.hasReading { try await describe(from: answer.page, for: user) }
    let isVouched = isNewMethod && own.hasReading
    let before = own
    do {
      try await extend(&own) {
        try $0.supply(answer.page, isVouched: isVouched, of: record, now: now)
      }
    } catch let failure as CheckFailure {
      return failure
    }
    let page = CheckedPage(first: answer.page, isSupplied: true)
    if let offers = try await recordFacts(of: page, in: own, replacing: before) {
      _ = try await recordOffers(of: page, after: offers, in: &own, isFirst: !before.hasReading)
    }
    try await tx.execute("DELETE FROM browser_check WHERE user_id = \(user) AND product_id = \(id)")
    return nil
  }

  /// The last price was wrong if the old method still reads it on this page, where the user points
  /// at another.
  private func retractMisreading(
    shownBy answer: SuppliedPageReader.Answer,
    in history: inout PriceHistory
  ) async throws {
    guard let misread = answer.usual.reading(of: answer.page).price?.amount,
      misread != answer.reading.price?.amount,
      let last = try await spans(of: history).entries(1).first, last.entry.price.amount == misread,
      last.entry.origin != .imported
    else { return }
    try await setRetracted(true, where: "id = ANY(\(last.spans.map(\.id)))", in: &history)
  }

  /// Anyone can write such a page, so what it says stays with the user who sent it.
  private func describe(from reading: Reading, for user: User.ID) async throws {
    try await tx.execute(
      """
      UPDATE product_access SET name = coalesce(name, \(reading.title?.storable(500))),
        brand = \(reading.brand?.storable(200)), gtin = \(reading.paddedGTIN)
      WHERE user_id = \(user) AND product_id = \(id)
      """
    )
    guard let url = reading.images?.first?.storable(ShopLink.maximumLength) else { return }
    try await OwnPicture.job.enqueue(
      OwnPicture(user: user, product: id, url: url),
      key: "\(user) \(id)",
      in: tx
    )
  }
}
