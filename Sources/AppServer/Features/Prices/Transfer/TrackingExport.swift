import API
import Database
import Foundation
import Imports
import Money
import Runtime
import Service

/// A user's trackings as a file, written one tracking at a time.
struct TrackingExport {
  let transfer: TrackingTransfer

  func addRoutes(to routes: Router) {
    routes.send(TrackingRoutes.export) { call in
      try await file(of: call.user, as: call.input.format ?? .csv)
    }
  }

  func file(of user: User.ID, as format: ExportQuery.Format) async throws -> LargeFile {
    let file = Spool()
    let db = transfer.context.db
    let csv = "text/csv; charset=utf-8"
    switch format {
    case .json:
      var separator = ""
      try file.append(#"{"trackings":["#.utf8)
      try await transfer.export(of: user, in: db) { tracking in
        try file.append(Data(separator.utf8) + JSON.encode(tracking))
        separator = ","
      }
      try file.append("]}".utf8)
      return LargeFile(file, contentType: "application/json", name: "magpie-trackings.json")
    case .csv:
      try file.append(
        CSV.file([
          [
            "url", "title", "rule", "target", "percent", "currency", "tags", "private", "paused",
            "price",
          ]
        ])
      )
      try await transfer.export(of: user, in: db) { try file.append(CSV.lines([Self.row(of: $0)])) }
      return LargeFile(file, contentType: csv, name: "magpie-trackings.csv")
    case .historyCSV:
      try file.append(CSV.file([["url", "title", "from", "to", "price", "currency"]]))
      try await transfer.export(of: user, in: db) {
        try file.append(CSV.lines(Self.historyRows(of: $0)))
      }
      return LargeFile(file, contentType: csv, name: "magpie-prices.csv")
    }
  }

  private static func row(of tracking: PortableTracking) -> [String] {
    let price = tracking.history?.last?.price
    var rule = "always"
    var target = ""
    var percent = ""
    var currency = price?.currency
    switch tracking.settings?.rule {
    case .never: rule = "never"
    case .percent(let value):
      rule = "percent"
      percent = "\(value)%"
    case .target(let amount, let named):
      // Four decimals keep a dinar's 1.250 from reading as a thousand.
      let decimals = named?.decimals ?? 2
      rule = "target"
      target = amount.text(minimumDecimals: decimals == 3 ? 4 : decimals)
      currency = named
    default: break
    }
    let settings = tracking.settings ?? SaveTracking()
    // The row has one column for the currency, and the target's comes first.
    let priceText = price?.currency == currency ? price?.amountText : nil
    let cells: [String?] = [
      tracking.url,
      tracking.title,
      rule,
      target,
      percent,
      currency?.code,
      settings.tags?.joined(separator: ", "),
      String(settings.private ?? false),
      String(settings.paused ?? false),
      priceText,
    ]
    return cells.map { $0 ?? "" }
  }

  private static func historyRows(of tracking: PortableTracking) -> [[String]] {
    (tracking.history ?? []).map { stretch in
      [
        tracking.url,
        tracking.title ?? "",
        stretch.from.rfc3339(decimals: 0),
        stretch.to.rfc3339(decimals: 0),
        stretch.price?.amountText ?? "",
        stretch.price?.currency.code ?? "",
      ]
    }
  }
}
