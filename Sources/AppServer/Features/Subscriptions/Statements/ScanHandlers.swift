import API
import Accounts
import Database
import Foundation
import Imports
import Localization
import Money
import Rates
import Runtime
import Service

/// Proposes subscriptions from an upload, which is read in memory and then forgotten.
struct ScanHandlers: Sendable {
  private static let kind = "statement"

  let context: Context
  let throttle: Throttle
  let layouts: TableLayouts

  func addRoutes(to routes: Router) {
    routes.on(SubscriptionScanRoutes.scan) { call in
      try await throttle.spend(.statements, of: call.user)
      let user = try await context.db.user(call.user)
      let upload = call.input
      let names: [String] = try await context.db.rows(
        "SELECT name FROM subscription WHERE \(SubscriptionRecord.involving(user.id))"
      )
      let home = user.homeCurrency
      let known = Set(names.map { Merchant($0).key })
      return try await layouts.read(
        upload,
        as: Self.kind,
        for: user.id,
        table: { file in try Statement.table(in: file, homeCurrency: home)?.table },
        { file in
          let statement = try Statement(file, homeCurrency: home, locale: user.locale)
          return Self.scan(statement, known: known)
        }
      )
    }
    routes.on(SubscriptionScanRoutes.preview) { call in
      let home = try await context.db.user(call.user).homeCurrency
      return try await layouts.preview(call.input, as: Self.kind, for: call.user) {
        try Statement.table(in: $0, homeCurrency: home)?.preview()
      }
    }
  }

  private static func scan(_ statement: Statement, known: Set<String>) -> SubscriptionScan {
    let charges = statement.payments.map(\.charge)
    let proposals = Recurrence.proposals(in: statement.payments).map { proposal in
      var proposal = proposal
      proposal.isKnown = known.contains(Merchant(proposal.subscription.name).key)
      return proposal
    }
    return SubscriptionScan(
      paymentCount: charges.count,
      paymentTotals: charges.map(\.cost).sumsByCurrency,
      firstPayment: charges.map(\.date).min(),
      lastPayment: charges.map(\.date).max(),
      assumptions: statement.assumptions.sorted { $0.rawValue < $1.rawValue },
      proposals: proposals,
      skippedCount: statement.skipped.count,
      skipped: Array(statement.skipped.prefix(100))
    )
  }
}
