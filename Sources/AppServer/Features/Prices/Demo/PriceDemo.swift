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
  let catalogue: Catalogue
  let comparisons: Comparisons
  let purchases: Purchases
  let lists: ListHandlers
  let media: Media

  func fill(for users: [User.ID]) async throws {
    guard let main = users.first else { return }
    try await context.db.transaction { tx in
      var products: [LockedProduct] = []
      for index in DemoItem.all.indices {
        products.append(try await add(index, at: "demo-market.example", in: tx))
      }
      let headphones = products[0]
      let atOutlet = try await add(0, at: "demo-outlet.example", in: tx)
      for (place, user) in users.enumerated() {
        try await track(products, for: user, place: place)
        try await comment(on: headphones, as: user, place: place)
      }
      let comparison = NewComparison(productIds: [headphones.id, atOutlet.id])
      _ = try await comparisons.create(comparison, for: main, in: tx)
      try await addPurchase(of: products[9], for: main)
      for index in [0, 2, 6] { try await drop(products[index]) }
      try await addUsedPrices(to: headphones)
      try await addLists(of: products, for: main, in: tx)
      try await neverCheck(products + [atOutlet], in: tx)
    }
  }

  /// Everyone tracks the first two, and each user a different choice of the rest.
  private func track(_ products: [LockedProduct], for user: User.ID, place: Int) async throws {
    for (index, product) in products.enumerated() {
      guard index < 2 || (index + place).isMultiple(of: place + 2) else { continue }
      let rule: AlertRule =
        switch index {
        case 2: .percent(10)
        case 4: .target(Amount(units: 349, decimals: 0) ?? .zero)
        default: .always()
        }
      let tag = index.isMultiple(of: 4) ? "birthday" : "home"
      try await product.track(SaveTracking(rule: rule, tags: [tag]), for: user)
    }
  }

  private func comment(on product: LockedProduct, as user: User.ID, place: Int) async throws {
    let text =
      place.isMultiple(of: 2)
      ? "A made-up comment: it was cheaper in the autumn."
      : "A made-up comment: mine arrived in two days."
    try await product.tx.execute(
      """
      INSERT INTO product_comment (id, product_id, user_id, text, created_at)
      VALUES (gen_random_uuid(), \(product.id), \(user), \(text),
        \(context.clock.now - .days(place + 1)))
      """
    )
  }

  private func addPurchase(of product: LockedProduct, for user: User.ID) async throws {
    let today = Day(context.clock.now, in: .gmt)
    try await purchases.store(
      .init(
        productID: product.id,
        paid: Money(Amount(units: 12995, decimals: 2) ?? .zero, .euro),
        boughtOn: today.advanced(by: -5),
        returnUntil: today.advanced(by: 9),
        createdAt: context.clock.now
      ),
      for: user,
      in: product.tx
    )
  }

  /// These shops do not exist, so nothing is ever due.
  private func neverCheck(_ products: [LockedProduct], in tx: Transaction) async throws {
    let now = context.clock.now
    try await tx.execute(
      "UPDATE shop SET closed_until = \(now + .days(3650)) WHERE name LIKE 'demo-%.example'"
    )
    for table: SQL in ["price_history", "product_check"] {
      try await tx.execute(
        """
        UPDATE \(table) SET next_check_at = \(now + .days(365))
        WHERE product_id = ANY(\(products.map(\.id)))
        """
      )
    }
  }

  private func add(_ index: Int, at shop: String, in tx: Transaction) async throws -> LockedProduct
  {
    let item = DemoItem.all[index]
    let now = context.clock.now
    let link = try Catalogue.link("https://\(shop)/items/\(index + 1)")
    let product = try await catalogue.findOrAdd(link, in: tx)
    var reading = Reading(url: link.url, status: .inStock)
    reading.title = item.title
    reading.category = item.category
    reading.brand = "Example"
    reading.gtin = "20000000000\(10 + index)"
    reading.description =
      """
      A made-up product in a made-up shop. It is here to show what Magpie does with a price history.
      """
    reading.department = item.department
    try await product.describe(from: reading)
    try await product.reveal(to: nil, isPrivate: false)
    try await product.publishDetails(wasRead: true)
    let spans = DemoHistory(index: index, shop: shop).spans(until: now)
    var history = try await product.history(of: nil)
    history.identity.currency = .euro
    history.check = PriceHistory.CheckState(
      status: .inStock,
      checkedAt: now - .hours(1),
      readAt: now - .hours(1),
      waitingSince: now - .hours(1),
      nextCheckAt: now
    )
    try await product.spans(of: history).insert(spans)
    try await product.rebuild(&history)
    try await product.plan(&history)
    let file = URL.resources("Pictures", of: "Prices").appending(path: item.picture)
    let scaled = try await media.scale(Data(contentsOf: file), to: .fitting(400))
    let picture = try await media.store(scaled, in: tx)
    try await tx.execute("UPDATE product SET images = \([picture]) WHERE id = \(product.id)")
    return product
  }

  private func addLists(
    of products: [LockedProduct],
    for user: User.ID,
    in tx: Transaction
  ) async throws {
    let wishes = SaveProductList(name: "Birthday wishes", isWishList: true, household: true)
    for (list, indices) in [
      (wishes, [0, 2, 10]), (SaveProductList(name: "New kitchen", household: true), [4, 6]),
    ] {
      var listed = SaveTracking()
      listed.addToList = try await lists.create(list, for: user, in: tx)
      for index in indices { try await products[index].track(listed, for: user) }
    }
  }

  private func addUsedPrices(to product: LockedProduct) async throws {
    let table = OfferTable(history: product.record.publicHistory, db: product.tx)
    let euros: [Int64] = [189, 182, 195, 176, 171, 179]
    for (step, price) in euros.enumerated() {
      let start = product.now - .days((euros.count - step) * 40)
      try await table.save(
        OfferSpan(
          kind: .used,
          firstSeen: start,
          lastSeen: start + .days(40),
          reader: Reading.currentReader,
          isCurrent: step == euros.count - 1,
          amount: Amount(units: price, decimals: 0) ?? .zero,
          currency: .euro
        )
      )
    }
  }

  /// Goes the way of a real check, so that the inbox has alerts in it.
  private func drop(_ product: LockedProduct) async throws {
    var history = try await product.history(of: nil)
    guard let amount = history.past.offered?.amount else { return }
    let lowered = amount.less(percent: 14).rounded(decimals: 0)
    var reading = Reading(
      url: product.record.url,
      status: .inStock,
      price: ShownPrice(lowered, .euro),
      evidence: Evidence(source: .jsonLD, text: lowered.description)
    )
    reading.listPrice = ShownPrice(amount.less(percent: -40).rounded(decimals: 0), .euro)
    try await product.record(CheckedPage(first: reading), in: &history, isDetailed: false)
  }
}
