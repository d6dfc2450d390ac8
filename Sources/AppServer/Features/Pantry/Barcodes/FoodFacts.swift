import API
import Database
import Foundation
import HTTPClient
import Jobs
import Runtime
import Service
import Settings

/// Copies a product's name and picture into the catalogue, from Open Food Facts or its sisters for
/// other things.
struct FoodFacts: Sendable {
  static let settings = [isOn.help, address.help, contact.help]

  private static let isOn = Setting.toggle(
    "MAGPIE_FOOD_FACTS",
    "whether unknown barcodes are looked up in Open Food Facts",
    default: true
  )
  private static let address = Setting.address(
    "MAGPIE_FOOD_FACTS_URL",
    "the address of Open Food Facts",
    default: "https://world.openfoodfacts.org"
  )
  private static let contact = Setting.text(
    "MAGPIE_FOOD_FACTS_CONTACT",
    "your e-mail address, which Open Food Facts asks to be told"
  )
  /// For a statement that has `barcode_entry`.
  static let image: SQL = "\(RouteInfo.prefix + "/media/") || picture_id"
  /// By `product_type`. Asked for all types, Open Food Facts redirects to the one that has the
  /// product.
  private static let sisters = [
    "beauty": "openbeautyfacts", "petfood": "openpetfoodfacts", "product": "openproductsfacts",
  ]
  /// Its limit for one address.
  private static let requestsPerMinute = 15

  private let context: Context
  private let address: String
  private let userAgent: String

  init?(context: Context) throws {
    let environment = context.environment
    guard try environment.value(of: Self.isOn),
      context.settings.usesPublicSources || environment.variables[Self.address.name] != nil
    else { return nil }
    self.context = context
    address = try environment.value(of: Self.address)
    userAgent =
      "Magpie/\(Release.version) (\(try environment.value(of: Self.contact) ?? "self-hosted"))"
  }

  /// A scan never fails over this: without an answer, the user types the name.
  func lookUp(_ gtin: GTIN, language: Language) async throws {
    guard try await takeTurn(for: gtin) else { return }
    let localNameField = "product_name_\(language.rawValue)"
    let request = request(for: gtin, localNameField: localNameField)
    guard let response = try? await context.http.send(request) else { return }
    if [429, 503].contains(response.status) {
      let pause = max(TimeInterval(response.retryAfter ?? 0), .minutes(1))
      return try await postpone(gtin, by: pause, wasTurnedAway: true)
    }
    guard [200, 404].contains(response.status),
      let reply: JSONValue = try? JSON.decode(from: Data(response.body))
    else { return }
    if let product = reply["product"] {
      try await store(product, as: gtin, localNameField: localNameField)
    }
    try await postpone(gtin, by: .days(7), wasTurnedAway: false)
  }

  private func request(for gtin: GTIN, localNameField: String) -> HTTPRequest {
    let fields = "product_name,\(localNameField),brands,quantity,product_type,image_front_small_url"
    return HTTPRequest(
      url: "\(address)/api/v2/product/\(gtin.shortened).json?product_type=all&fields=\(fields)",
      trust: .trusted,
      headers: ["User-Agent": userAgent],
      timeout: .seconds(4),
      bodyLimit: 1 << 20
    )
  }

  private func store(_ product: JSONValue, as gtin: GTIN, localNameField: String) async throws {
    func text(_ field: String) -> String? {
      let words = product[field]?.text?.split { $0.isWhitespace || $0 == "\0" }
      return words?.joined(separator: " ").storable(Limits.name)
    }
    guard let name = text(localNameField) ?? text("product_name") else { return }
    let details = ["brands", "quantity"].compactMap(text).joined(separator: ", ")
    let sisterSite = text("product_type").flatMap { Self.sisters[$0] }
    let page = "https://world.\(sisterSite ?? "openfoodfacts").org/product/\(gtin.shortened)"
    try await context.db.execute(
      """
      INSERT INTO barcode_entry (barcode, name, description, source_url)
      VALUES (\(gtin.digits), \(name), nullif(\(details), ''), \(page))
      ON CONFLICT DO NOTHING
      """
    )
    guard let url = text("image_front_small_url") else { return }
    try await context.db.transaction { tx in
      try await FoodPicture.job.enqueue(FoodPicture(barcode: gtin.digits, url: url), in: tx)
    }
  }

  /// Counts across all servers. Until it is answered, a request holds its barcode back for a
  /// minute.
  private func takeTurn(for gtin: GTIN) async throws -> Bool {
    let now = context.clock.now
    return try await context.db.transaction { tx in
      try await tx.lock("food facts")
      return try await tx.affectsRow(
        """
        INSERT INTO food_facts_request AS earlier (gtin, asked_at, ask_again_at, was_turned_away)
        SELECT \(gtin.digits), \(now), \(now + .minutes(1)), false
        WHERE
          (
            SELECT count(*)
            FROM food_facts_request
            WHERE asked_at > \(now - .minutes(1))
          ) < \(Self.requestsPerMinute)
          AND NOT EXISTS (
            SELECT FROM food_facts_request
            WHERE was_turned_away AND ask_again_at > \(now)
          )
        ON CONFLICT (gtin) DO UPDATE SET (
          asked_at, ask_again_at, was_turned_away
        ) = (\(now), \(now + .minutes(1)), false)
        WHERE earlier.ask_again_at <= \(now)
        """
      )
    }
  }

  private func postpone(_ gtin: GTIN, by pause: TimeInterval, wasTurnedAway: Bool) async throws {
    try await context.db.execute(
      """
      UPDATE food_facts_request
      SET ask_again_at = \(context.clock.now + pause), was_turned_away = \(wasTurnedAway)
      WHERE gtin = \(gtin.digits)
      """
    )
  }
}
