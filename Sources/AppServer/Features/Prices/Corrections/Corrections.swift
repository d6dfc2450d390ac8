import API
import Accounts
import Database
import Foundation
import Money
import Notifications
import Runtime
import ScraperContract
import Service
import ShopLink

/// "This price is wrong": reports, and who may apply them.
struct Corrections: Sendable {
  struct Request: Decodable, Sendable {
    let productID: Product.ID
    let userID: User.ID?
    let spanIds: [PriceEntry.ID]
    let changesReading: Bool
    let selector: String?
    let render: Bool
  }

  let context: Context
  let throttle: Throttle
  let retraction: Retraction

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(CorrectionRoutes.report) {
      try await report($0.input, on: $0.path, by: $0.user, isAdmin: $0.caller?.isAdmin == true)
    }
    routes.on(CorrectionRoutes.decide) { try await decide($0.path, approve: $0.input.approve) }
    routes.on(CorrectionRoutes.pending) { try await $0.page.slice(of: corrections(where: "status = 'pending'")) }
    routes.on(CorrectionRoutes.tryReading) { call in
      let link = try Catalogue.link(call.input.url)
      try await spendReading(of: call.user)
      let selector = try call.input.selector?.checked("selector", length: 1...500)
      return TrialReading(
        try await retraction.read(
          ScrapeRequest(url: link.url, selector: selector, render: call.input.render, explain: true, full: true),
          at: link.shop))
    }
  }

  private func spendReading(of user: User.ID) async throws {
    try await throttle.spend(Allowance("trial readings", of: user, limit: 60, per: .hour))
  }

  private func report(_ report: ReportPrice, on id: Product.ID, by user: User.ID, isAdmin: Bool) async throws
    -> Correction
  {
    let product = try await ProductViews.visibleID(id, to: user, in: db)
    let entries = try await StoredHistory(of: product, in: db).seen(by: user).entries
    let wrong =
      try report.wrongPrices?.map { id in
        guard let found = entries.first(where: { $0.entry.id == id }) else {
          throw Problem.invalid("wrongPrices", "must be entries of this product's history")
        }
        return found
      } ?? entries.suffix(1)
    let changesReading = report.selector != nil || report.render != nil
    guard changesReading || !wrong.isEmpty else {
      throw Problem.invalid("wrongPrices", "must name a price, unless a selector is given")
    }
    let note = try report.note?.checked("note", length: 0...1000)
    let request = Request(
      productID: product, userID: user, spanIds: wrong.flatMap(\.spans), changesReading: changesReading,
      selector: try report.selector?.value?.checked("selector", length: 1...500), render: report.render ?? false)
    try await spendReading(of: user)
    let reading = try await retraction.reading(for: request)
    let id = Correction.ID()
    try await db.transaction { tx in
      try await Catalogue.lock(product, in: tx)
      let isOwnImport = !changesReading && wrong.allSatisfy { $0.entry.origin == .imported }
      let applies = try await isSoleTracker(user, of: product, in: tx) || isAdmin || isOwnImport
      try await tx.execute(
        """
        INSERT INTO correction VALUES (\(id), \(product), \(user), \(applies ? "applied" : "pending"), \(request.spanIds),
          \(json: wrong.map(\.entry.price)), \(changesReading), \(request.selector), \(request.render), \(reading?.evidence?.text.storable(200)),
          \(note), \(context.clock.now))
        """)
      guard !applies else { return try await retraction.apply(request, reading: reading, in: tx) }
      try await notify(
        tx.rows("SELECT id FROM account WHERE is_admin"), about: product, path: "/admin/corrections",
        LocalizedText(en: "A price was reported as wrong", it: "Un prezzo è stato segnalato come errato"), in: tx)
    }
    return try await corrections(where: "correction.id = \(id)").first.orNotFound("report")
  }

  /// Nobody else is affected, and the user has added or tracked the product.
  private func isSoleTracker(_ user: User.ID, of product: Product.ID, in tx: Transaction) async throws -> Bool {
    try await tx.one(
      """
      SELECT EXISTS (SELECT FROM product_access WHERE product_id = \(product) AND user_id = \(user))
        AND NOT \(Catalogue.mattersToOthers("\(product)", than: user))
      """)
  }

  private func decide(_ id: Correction.ID, approve: Bool) async throws -> Correction {
    let request: Request = try await db.first(
      "SELECT product_id, user_id, span_ids, changes_reading, selector, render FROM correction WHERE id = \(id)"
    ).orNotFound("report")
    let reading = approve ? try await retraction.reading(for: request) : nil
    try await db.transaction { tx in
      try await Catalogue.lock(request.productID, in: tx)
      guard
        try await tx.execute(
          "UPDATE correction SET status = \(approve ? "applied" : "rejected") WHERE id = \(id) AND status = 'pending'")
          == 1
      else { throw Problem(409, "already-decided", "This report has been decided already.") }
      if approve { try await retraction.apply(request, reading: reading, in: tx) }
      let title =
        approve
        ? LocalizedText(en: "Your price report was accepted", it: "La tua segnalazione è stata accolta")
        : LocalizedText(en: "Your price report was declined", it: "La tua segnalazione è stata respinta")
      try await notify(
        request.userID.map { [$0] } ?? [], about: request.productID, path: request.productID.appPath, title, in: tx)
    }
    return try await corrections(where: "correction.id = \(id)").first.orNotFound("report")
  }

  private func notify(
    _ users: [User.ID], about product: Product.ID, path: String, _ title: LocalizedText, in tx: Transaction
  ) async throws {
    let body = LocalizedText(AlertText.short(try await tx.one("SELECT title FROM product WHERE id = \(product)")))
    try await retraction.outbox.add(
      users.map { NewNotification(user: $0, kind: .correction, title: title, body: body, path: path) }, in: tx)
  }

  private func corrections(where condition: SQL) async throws -> [Correction] {
    try await db.rows(
      """
      SELECT correction.id, product_id, title, url, status, wrong_prices, changes_reading, correction.selector, reading, note,
        username AS reporter, correction.created_at
      FROM correction JOIN product ON product.id = product_id LEFT JOIN account ON account.id = user_id
      WHERE \(condition) ORDER BY correction.created_at LIMIT 1000
      """)
  }
}

extension TrialReading {
  fileprivate init(_ reading: Reading) {
    self.init(
      status: Product.Status(reading.status), title: reading.title, amount: reading.price?.amount,
      currency: reading.price?.currency,
      evidence: reading.evidence.map { PriceEvidence(source: $0.source.rawValue, text: $0.text) },
      message: reading.message,
      candidates: (reading.candidates ?? []).prefix(30).map {
        Candidate(
          amount: $0.amount, currency: $0.currency, evidence: PriceEvidence(source: $0.source.rawValue, text: $0.text),
          selector: $0.selector)
      })
  }
}
