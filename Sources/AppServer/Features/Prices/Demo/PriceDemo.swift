import API
import Database
import Foundation
import Media
import Money
import Runtime
import ScraperContract
import Service
import ShopLink

/// Made-up products in made-up shops, with a year of made-up prices.
struct PriceDemo: Sendable {
  let context: Context
  let trackings: Trackings
  let comparisons: Comparisons
  let purchases: Purchases
  let recorder: Recorder
  let media: Media

  func fill(for users: [User.ID]) async throws {
    guard let main = users.first else { return }
    try await context.db.transaction { tx in
      var products: [Product.ID] = []
      for index in DemoItem.all.indices { products.append(try await add(index, at: "demo-market.example", in: tx)) }
      let elsewhere = try await add(0, at: "demo-outlet.example", in: tx)
      for (place, user) in users.enumerated() {
        for (index, product) in products.enumerated() where (index + place) % (place + 2) == 0 || index < 2 {
          let rule: AlertRule =
            index == 4 ? .target(Amount(units: 349, decimals: 0) ?? .zero) : index == 2 ? .percent(10) : .always()
          try await trackings.save(
            SaveTracking(rule: rule, tags: [index % 4 == 0 ? "birthday" : "home"]), of: product, for: user, in: tx)
        }
        let text = [
          "A made-up comment: it was cheaper in the autumn.", "A made-up comment: mine arrived in two days.",
        ][place % 2]
        try await tx.execute(
          "INSERT INTO product_comment VALUES (gen_random_uuid(), \(products[0]), \(user), \(text), \(context.clock.now - Double(place + 1) * 86400))"
        )
      }
      _ = try await comparisons.create(NewComparison(productIds: [products[0], elsewhere]), for: main, in: tx)
      let today = Day(context.clock.now, in: .gmt)
      let paid = Money(Amount(units: 12995, decimals: 2) ?? .zero, .euro)
      try await purchases.store(
        .init(
          productID: products[9], paid: paid, boughtOn: today.advanced(by: -5), returnUntil: today.advanced(by: 9),
          createdAt: context.clock.now), for: main, in: tx)
      for index in [0, 2, 6] { try await drop(products[index], in: tx) }
      // These shops do not exist, so nothing is ever due.
      try await tx.execute(
        "UPDATE shop SET closed_until = \(context.clock.now + 3650 * 86400) WHERE name LIKE 'demo-%.example'")
      try await tx.execute(
        "UPDATE product_check SET next_check_at = \(context.clock.now + 365 * 86400) WHERE shop LIKE 'demo-%.example'")
    }
  }

  private func add(_ index: Int, at shop: String, in tx: Transaction) async throws -> Product.ID {
    let (item, now) = (DemoItem.all[index], context.clock.now)
    let start = now - 365 * 86400
    let link = try Catalogue.link("https://\(shop)/items/\(index + 1)")
    let id = try await Catalogue.findOrAdd(link, now: start, in: tx)
    var reading = Reading(url: link.url, status: .inStock)
    (reading.title, reading.category, reading.brand, reading.gtin) = (
      item.title, item.category, "Example", "20000000000\(10 + index)"
    )
    reading.description =
      "A made-up product in a made-up shop. It is here to show what Magpie does with a price history."
    try await Catalogue.describe(id, from: reading, in: tx)
    try await Catalogue.reveal(id, to: nil, link: nil, isPrivate: false, now: start, in: tx)
    let steps = 14 + (index * 5 + shop.count) % 13
    let spans = (0..<steps).map { step in
      let (from, to) = (
        start + Double(step) * 365 * 86400 / Double(steps), start + Double(step + 1) * 365 * 86400 / Double(steps)
      )
      let swing = sin(Double(step * (index + 3) + shop.count)) * 0.09 + cos(Double(step) * 0.7 + Double(index)) * 0.06
      let amount = Amount(units: Int64(Double(item.cents) * (1 + swing)) / 100 * 100 + 99, decimals: 2)
      let isSoldOut = (step + index) % 11 == 7 && step < steps - 1
      return Span(
        firstSeen: from, lastSeen: to - 3600, runs: 2, status: isSoldOut ? .outOfStock : .inStock, amount: amount,
        currency: .euro,
        shipping: shop.contains("outlet") ? Amount(units: 490, decimals: 2) : nil,
        evidenceSource: Evidence.Source.jsonLD.rawValue, evidenceText: amount?.description, origin: .demo)
    }
    try await StoredHistory.insert(spans, for: id, in: tx)
    try await StoredHistory(of: id, in: tx).summarize(in: tx)
    let picture = try await media.store(media.draw(item.drawing, pixels: 400), in: tx)
    try await tx.execute("UPDATE product SET currency = 'EUR', images = \([picture]) WHERE id = \(id)")
    try await tx.execute(
      "UPDATE product_check SET status = 'in_stock', checked_at = \(now - 3600), read_at = \(now - 3600) WHERE product_id = \(id)"
    )
    return id
  }

  /// Goes the way of a real check, so that the inbox has alerts in it.
  private func drop(_ product: Product.ID, in tx: Transaction) async throws {
    guard let subject = try await Recorder.lockedSubject(product, in: tx),
      var span = try await StoredHistory.latest(of: product, in: tx).priced
    else { return }
    (span.id, span.firstSeen, span.lastSeen) = (PriceEntry.ID(), context.clock.now, context.clock.now)
    (span.listPrice, span.amount) = (
      span.amount?.less(percent: -40).rounded(decimals: 0), span.amount?.less(percent: 14).rounded(decimals: 0)
    )
    span.evidenceText = span.amount?.description
    _ = try await recorder.record(.span(span), from: Reading(url: subject.url, status: .inStock), of: subject, in: tx)
  }
}
