import API
import Accounts
import Database
import Foundation
import Media
import Service

/// The names that users have given to barcodes, shared by all of them.
struct BarcodeCatalogue: Sendable {
  let households: PantryHouseholds
  let foodFacts: FoodFacts?
  let media: Media
  let throttle: Throttle

  func addRoutes(to routes: Router) {
    routes.on(BarcodeRoutes.lookUp) { call in try await lookUp(call.path, for: call.user) }
    routes.on(BarcodeRoutes.addEntry) { call in
      try await throttle.spend(.catalogueEntries, of: call.user)
      return try await households.read(for: call.user) { household in
        let code = try Barcode(call.path, field: "code", today: household.today)
        guard code.isShared else {
          throw Problem.invalid("code", "is one shop's own, and cannot be shared", .shopOwnBarcode)
        }
        try await household.choose(
          name: call.input.name.checked("name", length: 1...Limits.name),
          description: call.input.description.filled("description", atMost: Limits.note),
          for: code
        )
        return try await household.entries(of: code).first(where: \.isMyChoice).orNotFound(
          .noSuchEntry
        )
      }
    }
    routes.on(BarcodeRoutes.choose) { call in
      try await households.read(for: call.user) { household in
        let code = try Barcode(call.path, field: "code", today: household.today)
        let entry = try await household.entries(of: code).first { $0.id == call.input.entryId }
          .orNotFound(.noSuchEntry)
        try await household.choose(name: entry.name, description: nil, for: code)
        return try await household.entries(of: code).first(where: \.isMyChoice).orNotFound(
          .noSuchEntry
        )
      }
    }
    routes.perform(BarcodeRoutes.removeEntry) { call in
      try await households.context.db.affectRow(
        "DELETE FROM barcode_entry WHERE id = \(call.path)",
        orNotFound: .noSuchEntry
      )
    }
    routes.on(BarcodeRoutes.scan) { call in
      try await throttle.spend(.scannedPictures, of: call.user)
      return ScanResult(codes: try await media.barcodes(in: call.input.data))
    }
  }

  private func lookUp(_ text: String, for user: User.ID) async throws -> BarcodeLookup {
    let (code, stored, language) = try await households.read(for: user) { household in
      let code = try Barcode(text, field: "code", today: household.today)
      return (code, try await household.lookUp(code), household.user.language)
    }
    let isUnknown = stored.matches.isEmpty && stored.product == nil
    guard isUnknown, code.isShared, let gtin = code.gtin, let foodFacts else { return stored }
    try await foodFacts.lookUp(gtin, language: language)
    return try await households.read(for: user) { household in try await household.lookUp(code) }
  }
}

extension PantryHousehold {
  fileprivate func lookUp(_ code: Barcode) async throws -> BarcodeLookup {
    try await BarcodeLookup(
      code: code.key,
      gtin: code.gtin?.digits,
      expiresOn: code.expiresOn,
      weightKg: code.kilograms,
      lot: code.lot,
      product: grocery(withBarcode: code.key)?.shown(today: today),
      matches: entries(of: code)
    )
  }

  func entries(of code: Barcode) async throws -> [BarcodeEntry] {
    try await tx.rows(
      """
      SELECT id, name, description, source_url, \(FoodFacts.image) AS image,
        count(user_id) AS times_chosen,
        coalesce(bool_or(user_id = \(user.id)), false) AS is_my_choice
      FROM barcode_entry
      LEFT JOIN barcode_choice ON entry_id = id
      WHERE barcode_entry.barcode = \(code.key)
      GROUP BY id
      HAVING count(user_id) > 0 OR source_url IS NOT NULL
      ORDER BY times_chosen DESC, position LIMIT 50
      """
    )
  }

  /// Adds the entry unless it is there. One that nobody chooses any more, such as a typo, is no
  /// longer shown.
  func choose(name: String, description: String?, for code: Barcode) async throws {
    try await tx.execute(
      """
      WITH entry AS (
        INSERT INTO barcode_entry (barcode, name, description)
        VALUES (\(code.key), \(name), \(description))
        ON CONFLICT (barcode, lower(name))
        DO UPDATE SET name = barcode_entry.name
        RETURNING id
      )
      INSERT INTO barcode_choice (user_id, barcode, entry_id)
      SELECT \(user.id), \(code.key), id
      FROM entry
      ON CONFLICT (user_id, barcode) DO UPDATE SET entry_id = excluded.entry_id
      """
    )
  }
}
