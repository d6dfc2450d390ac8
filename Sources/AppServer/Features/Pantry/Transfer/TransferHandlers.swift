import API
import Accounts
import Imports
import Service

/// The import from a running Grocy, and the export as CSV.
struct TransferHandlers: Sendable {
  let households: PantryHouseholds
  let imports: Imports
  let throttle: Throttle

  func addRoutes(to routes: Router) {
    routes.on(StockRoutes.importGrocy) { call in
      try await throttle.spend(.grocyRequests, of: call.user)
      let replies = try await GrocyInstance(call.input, http: households.context.http).replies()
      let upload = Upload(replies, options: ImportOptions(dryRun: call.input.dryRun))
      return try await imports.start(PantryImporter.grocy(households), upload, for: call.user)
    }
    routes.on(StockRoutes.export) { call in
      let file = try await households.read(for: call.user, StockTable.file)
      return Download(
        data: file,
        contentType: "text/csv; charset=utf-8",
        filename: "magpie-pantry.csv"
      )
    }
  }
}
