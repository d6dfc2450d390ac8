import API
import Database
import Foundation
import HTTPClient
import Jobs
import Money
import Runtime
import Service
import Settings
import Synchronization

/// The European Central Bank's daily reference rates.
public final class Rates: Sendable {
  public static let settings = [address.help]
  public static let migrations = [
    Migration(
      "rates",
      1,
      """
      CREATE TABLE exchange_rate (currency text PRIMARY KEY, per_euro numeric NOT NULL CHECK (per_euro > 0), day date NOT NULL);
      -- For sorting across currencies. With no rates at all an amount stays as it is; a currency that has none among
      -- others that do cannot be compared, and counts as nothing.
      CREATE FUNCTION euro_value(amount numeric, code text) RETURNS float8 LANGUAGE sql STABLE STRICT
      RETURN CASE WHEN NOT EXISTS (SELECT FROM exchange_rate) THEN amount
                  ELSE coalesce(amount / (SELECT per_euro FROM exchange_rate WHERE currency = code), 0) END;
      """
    )
  ]

  private static let address = Setting.address(
    "MAGPIE_RATES_URL",
    "the ECB's daily rates",
    default: "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-daily.xml"
  )

  /// Run in the transaction that stores new rates.
  public let onChange = ModuleList<@Sendable (Transaction) async throws -> Void>()
  private let context: Context
  private let cached = Mutex<(rates: ExchangeRates, until: ContinuousClock.Instant)?>(nil)

  public init(context: Context, registry: Registry) throws {
    self.context = context
    addRoutes(to: registry.routes)
    let address = try context.environment.value(of: Self.address)
    // An address that the operator gave is no built-in source.
    guard
      context.settings.usesPublicSources || context.environment.variables[Self.address.name] != nil
    else { return }
    // The bank publishes once on working days, in the afternoon.
    registry.jobs.every(.hours(6), "fetch-rates") { try await self.fetch(from: address) }
  }

  private func addRoutes(to routes: Router) {
    routes.on(RateRoutes.get) { [self] _ in try await current(in: context.db) }
  }

  /// At most a minute old.
  public func current(in db: some SQLRunner) async throws -> ExchangeRates {
    if let known = cached.withLock({ $0 }), .now < known.until { return known.rates }
    let rates: ExchangeRates = try await db.one(
      """
      SELECT max(day) AS date, coalesce(jsonb_object_agg(currency, per_euro::text),
        '{}') AS per_euro FROM exchange_rate
      """
    )
    cached.withLock { $0 = (rates, .now + .seconds(rates.date == nil ? 1 : 60)) }
    return rates
  }

  /// Replaces all rates, because a currency that the bank no longer quotes must not keep an old
  /// one.
  public func store(_ rates: ExchangeRates) async throws {
    let sorted = rates.perEuro.sorted { $0.key < $1.key }
    try await context.db.transaction { tx in
      try await tx.lock("rates")
      guard
        try await tx.one("SELECT NOT EXISTS (SELECT FROM exchange_rate WHERE day >= \(rates.date))")
      else { return }
      try await tx.execute("DELETE FROM exchange_rate")
      try await tx.execute(
        """
        INSERT INTO exchange_rate (currency, per_euro, day)
        SELECT *, \(rates.date) FROM unnest(\(sorted.map(\.key)), \(sorted.map(\.value)))
        """
      )
      for hook in onChange.all { try await hook(tx) }
    }
    cached.withLock { $0 = nil }
  }

  private func fetch(from address: String) async throws {
    let response = try await context.http.send(
      HTTPRequest(url: address, trust: .trusted, bodyLimit: 1 << 20)
    )
    guard response.isSuccess else {
      throw JobFailure.retry(
        after: Double(response.retryAfter ?? 0),
        reason: "The ECB answered \(response.status)."
      )
    }
    try await store(ExchangeRates(ecbXML: response.body))
  }
}
