import API
import Accounts
import Database
import Localization
import Notifications
import Service

/// The administrator's side of corrections: making a user's correction everyone's.
struct CorrectionReviews: Sendable {
  private struct Report: Decodable {
    let productID: Product.ID
    let url: String
    let userID: User.ID?
    let spanIds: [PriceEntry.ID]
    let changesReading: Bool
    let selector: String?
    let render: Bool
  }

  let context: Context
  let catalogue: Catalogue
  let reader: TrialReader

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    let selectors = ShopSelectors(outbox: catalogue.outbox)
    routes.on(CorrectionRoutes.pending) { call in
      try await call.page.slice(of: corrections(where: "correction.status = 'pending'"))
    }
    routes.on(CorrectionRoutes.decide) { call in
      try await decide(call.path, call.input, by: call.user)
    }
    routes.on(CorrectionRoutes.shopSelectors) { call in
      try await call.page.slice(of: selectors.all(in: db))
    }
    routes.perform(CorrectionRoutes.deleteShopSelector) { call in
      try await db.transaction { tx in
        try await selectors.remove(of: call.path, by: call.user, in: tx)
      }
    }
  }

  func correction(_ id: Correction.ID) async throws -> Correction {
    try await corrections(where: "correction.id = \(id)").first.orNotFound(.noSuchReport)
  }

  func askAdministrators(about product: LockedProduct) async throws {
    let title = LocalizedText("A price was reported as wrong")
    let administrators: [User.ID] = try await product.tx.rows(
      "SELECT id FROM account WHERE is_admin"
    )
    try await notify(administrators, title, about: product, path: "/admin/corrections")
  }

  private func decide(
    _ id: Correction.ID,
    _ decision: CorrectionDecision,
    by administrator: User.ID
  ) async throws -> Correction {
    let report: Report = try await db.first(
      """
      SELECT product_id, url, user_id, span_ids, changes_reading, selector, render
      FROM correction JOIN product ON product.id = product_id WHERE correction.id = \(id)
      """
    ).orNotFound(.noSuchReport)
    let scope = decision.approve ? decision.scope ?? .product : .own
    guard scope != .shop || report.changesReading else {
      throw Problem.invalid(
        "scope",
        "can be `shop` only for a report that changes how the page is read",
        .shopScopeWithoutMethod
      )
    }
    var fix = CorrectionPlan()
    if scope != .own, report.changesReading {
      let method = ReadingMethod(selector: report.selector, render: report.render)
      let variant = try await HistoryTable(db: db).followed(by: nil, of: report.productID)?.identity
        .variant
      fix.method = method
      fix.page = try await reader.page(at: report.url, with: method, variant: variant)
    }
    try await db.transaction { tx in
      let product = try await catalogue.lock(report.productID, in: tx).orNotFound(.noSuchReport)
      let wasPending = try await tx.affectsRow(
        """
        UPDATE correction
        SET status = \(decision.approve ? "applied" : "rejected"), scope = \(scope)
        WHERE id = \(id) AND status = 'pending'
        """
      )
      guard wasPending else {
        throw Problem(409, "already-decided", .alreadyDecided)
      }
      let reporters = [report.userID].compactMap(\.self)
      if scope != .own {
        let reported = try await product.history(of: report.userID)
        fix.wrongSpans = try await product.spans(of: reported).all(
          where: "id = ANY(\(report.spanIds))"
        )
        fix.addRepeats(in: try await product.spans(of: product.history(of: nil)).all())
        try await product.applyToEveryone(fix, scope: scope, informed: reporters + [administrator])
      }
      let title =
        decision.approve
        ? LocalizedText("Your price report was accepted")
        : LocalizedText("Your price report holds only for you")
      try await notify(reporters, title, about: product, path: product.id.appPath)
    }
    return try await correction(id)
  }

  private func notify(
    _ users: [User.ID],
    _ title: LocalizedText,
    about product: LockedProduct,
    path: String
  ) async throws {
    let body = LocalizedText(verbatim: AlertText.short(product.record.title))
    try await catalogue.outbox.add(
      users.map {
        NewNotification(user: $0, kind: .correction, title: title, body: body, path: path)
      },
      in: product.tx
    )
  }

  private func corrections(where condition: SQL) async throws -> [Correction] {
    try await db.rows(
      """
      SELECT correction.id, correction.product_id, url, correction.status, scope, wrong_prices,
        changes_reading,
        CASE WHEN history.read_at IS NULL THEN link_name ELSE title END AS title,
        correction.selector, reading, note, username AS reporter, correction.created_at
      FROM correction
        \(ProductViews.titleJoins(for: "correction.user_id", on: "correction.product_id"))
      LEFT JOIN account ON account.id = correction.user_id
      WHERE \(condition) ORDER BY correction.created_at LIMIT 1000
      """
    )
  }
}
