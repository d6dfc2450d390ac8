import API
import Foundation
import MagpieClient
import TestStack
import TestSupport
import Testing

@Suite struct PantryImportTests {
  private func lines(of user: TestUser) async throws -> [String] {
    let pantries = try await user.pantries()
    return try await user.stock(StockQuery(sort: .name)).map { item in
      let place = pantries.first { $0.id == item.pantryId }?.name
      return [
        item.name, "\(item.quantity)", item.unit, item.expiresOn?.description,
        item.opened ? "open" : nil, place,
      ]
      .compactMap(\.self).joined(separator: " ")
    }.sorted()
  }

  @Test func aTableIsReadAsSavedOnceAndSurvivesAnExport() async throws {
    let table = """
      La mia dispensa

      Prodotto;Quantità;Scadenza;Luogo;EAN
      Farina;1,125 kg;25/04/2027;Cantina;42563008123
      Sale;2,5;mai;;
      Sale;2,5;mai;;
      =Olio;1;31/02/2027;;
      Riso;1;;;4,00638E+12
      """
    try await TestStack.inMarch { stack, user in
      #expect(
        try await user.importing("pantry-csv", table).rows.map(\.outcome) == [
          .added, .added, .added, .failed, .failed,
        ]
      )
      #expect(
        try await user.importing("pantry-csv", table).rows.allSatisfy { $0.outcome != .added }
      )
      let expected = [
        "Farina 1.125 kg 2027-04-25 Cantina", "Sale 2.5 Cupboard", "Sale 2.5 Cupboard",
      ]
      #expect(try await lines(of: user) == expected)
      let other = try await stack.signUp()
      try await other.importing("pantry-csv", user.client.call(StockRoutes.export).data)
      #expect(try await lines(of: other) == expected)
      #expect(
        try await other.client.call(BarcodeRoutes.lookUp, "042563008123").product?.name == "Farina"
      )
    }
  }

  @Test(arguments: [true, false])
  func aGrocyInstanceIsImported(listsEntries: Bool) async throws {
    let honey =
      #"{"id": "1", "name": "Honey", "location_id": "2", "min_stock_amount": "5", "default_best_before_days": "-1"}"#
    let fish =
      #"{"id": 2, "name": "Fish", "location_id": 2, "qu_id_stock": 7, "default_best_before_days_after_open": 2}"#
    let replies = [
      "stock": """
      [{"product_id": "1", "amount": "3.0", "amount_opened": "1", "best_before_date": "2999-12-31", "product": \(honey)},
       {"product_id": 2, "amount": 250.5, "amount_opened": 0, "best_before_date": "2027-03-09", "product": \(fish)}]
      """,
      "objects/stock": listsEntries
        ? """
        [{"id": 1, "product_id": 1, "amount": 2, "open": 0, "best_before_date": "2999-12-31"},
         {"id": 2, "product_id": 1, "amount": 1, "open": 1, "best_before_date": "2999-12-31"},
         {"id": 3, "product_id": 2, "amount": 250.5, "open": 0, "best_before_date": "2027-03-09", "location_id": 2}]
        """ : nil,
      "objects/products": "[\(honey), \(fish)]",
      "objects/locations": #"[{"id": 2, "name": "Larder", "is_freezer": 0}]"#,
      "objects/quantity_units": #"[{"id": 7, "name": "Gram"}]"#,
      "objects/product_barcodes":
        #"[{"product_id": 1, "barcode": "96385074"}, {"product_id": 2, "barcode": "own"}]"#,
      "objects/shopping_list":
        #"[{"id": 1, "product_id": null, "note": "Candles", "amount": 4, "done": 0}]"#,
    ].compactMapValues(\.self)
    let grocy = try await StandIn { request in
      guard request.headers["grocy-api-key"] == "key" else { return .text("", status: 401) }
      return replies[String(request.path.dropFirst("/api/".count))].map { .json($0) }
        ?? .json(#"{"error_message": "No such entity"}"#, status: 400)
    }
    try await TestStack.inMarch { stack, user in
      let wrongKey = GrocyImport(url: grocy.url, apiKey: "guess")
      #expect(
        try await refusal { try await user.client.call(StockRoutes.importGrocy, wrongKey) }?.field
          == "apiKey"
      )
      for _ in 0..<2 {
        try await user.client.call(
          StockRoutes.importGrocy,
          GrocyImport(url: grocy.url + "/api/", apiKey: "key")
        )
        try await stack.settle()
      }
      #expect(
        try await lines(of: user) == [
          "Fish 250.5 Gram 2027-03-09 Larder", "Honey 1.0 open Larder", "Honey 2.0 Larder",
        ]
      )
      #expect(
        try await user.shoppingList().map { "\($0.name) \($0.quantity)" } == [
          "Candles 4.0", "Honey 2.0",
        ]
      )
      #expect(try await user.client.call(BarcodeRoutes.lookUp, "96385074").product?.minimum == 5)
    }
  }
}
