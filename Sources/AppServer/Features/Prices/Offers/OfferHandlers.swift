import API
import Database
import Foundation
import Money
import ScraperContract
import Service
import ShopLink

/// What a product's screen shows beside its own price: other offers, variants, and a period's
/// figures and lines.
struct OfferHandlers: Sendable {
  private struct Followed: Decodable {
    let id: PriceHistory.ID
    let productID: Product.ID
    let url: String
    let variants: [ProductVariant]?
    let summary: PriceSummary
  }

  private struct Figures: Decodable {
    let lowest: Amount?
    let average: Amount?
    let highest: Amount?
  }

  let db: Database

  func addRoutes(to routes: Router) {
    routes.on(OfferRoutes.choices) { call in
      try await choices(in: followed(by: call.caller?.id, of: call.path))
    }
    routes.on(OfferRoutes.period) { call in
      try await period(
        call.input.range(),
        of: followed(by: call.caller?.id, of: call.path),
        for: call.caller?.id
      )
    }
  }

  private func followed(by viewer: User.ID?, of product: Product.ID) async throws -> Followed {
    try await db.first(
      """
      SELECT history.id, history.product_id, url, variants, \(PriceSummary.columns)
      FROM product \(ProductViews.historyJoins(for: "\(viewer)", on: "product.id"))
      WHERE product.id = \(ProductViews.present(product)) AND history.id IS NOT NULL
      """
    ).orNotFound(.noSuchProduct)
  }

  private func choices(in history: Followed) async throws -> ProductChoices {
    let spans = try await OfferTable(history: history.id, db: db).current()
    let offers = spans.sorted { $0.amount < $1.amount }.map(\.offer)
    let link = try Catalogue.link(history.url)
    let variants = (history.variants ?? []).compactMap { variant -> VariantChoice? in
      // On Amazon each variant is a page of its own.
      let url =
        link.marketplace?.productURL(asin: variant.id) ?? link.choosing(variant: variant.id)?.url
      return url.map { link in
        VariantChoice(
          name: variant.name ?? variant.id,
          url: link,
          price: variant.price?.money,
          isSoldOut: variant.status == .outOfStock
        )
      }
    }
    let differ = link.marketplace == nil && Set(variants.compactMap(\.price)).count > 1
    return ProductChoices(
      offers: offers,
      variants: variants,
      cheapestVariantUrl: differ ? link.choosing(variant: ShopLink.cheapestVariant)?.url : nil
    )
  }

  private func period(
    _ range: ClosedRange<Date>,
    of history: Followed,
    for viewer: User.ID?
  ) async throws -> PricePeriod {
    var period = PricePeriod()
    let inRange: SQL = "last_seen >= \(range.lowerBound) AND first_seen <= \(range.upperBound)"
    let offers = try await OfferTable(history: history.id, db: db).all(
      where: "\(OfferSpan.counts) AND \(inRange)"
    )
    let household = try await HouseholdHistory(of: history.productID, for: viewer, in: db)
    guard let series = history.summary.series ?? offers.last?.series ?? household.series else {
      return period
    }
    period.currency = series.currency
    let fillers = try await fillers(from: household, for: history.id, in: series)
    let sharers = fillers.filter { share in share.spans.contains { $0.touches(range) } }
    period.sharedBy = sharers.map(\.username)
    let figures = try await figures(
      of: history.id,
      and: fillers.flatMap(\.spans),
      in: series,
      during: range
    )
    period.lowest = figures.lowest.map { Money($0, series.currency) }
    period.average = figures.average.map { Money($0, series.currency).roundedUnlessTiny }
    period.highest = figures.highest.map { Money($0, series.currency) }
    for kind in OfferKind.knownCases {
      let own = offers.filter { $0.kind == kind && $0.series == series }
      period.lines.append(
        PricePeriod.Line(offer: kind, points: Self.points(of: own, during: range))
      )
    }
    for share in household.shares {
      let points = Self.points(
        of: share.spans.filter { $0.touches(range) },
        in: series,
        during: range
      )
      period.lines.append(PricePeriod.Line(sharedBy: share.username, points: points))
    }
    period.lines.removeAll { line in line.points.allSatisfy { $0.amount == nil } }
    return period
  }

  private func fillers(
    from household: HouseholdHistory,
    for history: PriceHistory.ID,
    in series: Series
  ) async throws -> [HouseholdHistory.Share] {
    guard !household.shares.isEmpty else { return [] }
    let own = try await SpanTable(history: history, db: db).all(where: "retracted_at IS NULL")
    return household.filling(own, in: series)
  }

  private func figures(
    of history: PriceHistory.ID,
    and fillers: [Span],
    in series: Series,
    during range: ClosedRange<Date>
  ) async throws -> Figures {
    let from = range.lowerBound
    let to = range.upperBound
    return try await db.one(
      """
      SELECT min(amount) AS lowest, max(amount) AS highest,
        round(coalesce(sum(amount * seconds) / nullif(sum(seconds), 0), avg(amount)), 6) AS average
      FROM (
        SELECT *, CASE WHEN next - last_seen <= \(Span.longestGap) * interval '1 second' THEN next
          ELSE last_seen END AS ended
        FROM (
          SELECT *, lead(first_seen) OVER (ORDER BY first_seen) AS next FROM (
            SELECT first_seen, last_seen, status, is_unsure, amount, currency, destination
            FROM price_span WHERE history_id = \(history) AND retracted_at IS NULL
              AND first_seen >= \(SpanTable(history: history, db: db).start(ofSpanAt: from))
            UNION ALL SELECT * FROM unnest(
              \(fillers.map(\.firstSeen)), \(fillers.map(\.lastSeen)), \(fillers.map(\.status)),
              \(fillers.map(\.isUnsure)), \(fillers.map(\.amount)), \(fillers.map(\.currency)),
              \(fillers.map(\.destination)))) AS known
        ) AS standing) AS span,
        LATERAL (SELECT extract(epoch FROM least(ended, \(to)) - greatest(first_seen,
        \(from))) AS seconds) AS held
      WHERE status = 'in_stock' AND NOT is_unsure AND currency = \(series.currency)
        AND destination IS NOT DISTINCT FROM \(series.destination) AND first_seen <= \(to)
        AND (ended > \(from) OR last_seen >= \(from))
      """
    )
  }

  private static func points(
    of offers: [OfferSpan],
    during range: ClosedRange<Date>
  ) -> [PriceChart.Point] {
    let spans = offers.enumerated().flatMap { index, offer in
      let next = offers.dropFirst(index + 1).first?.firstSeen
      let span = ChartSpan(
        firstSeen: offer.firstSeen,
        lastSeen: offer.lastSeen,
        status: .inStock,
        amount: offer.amount,
        next: next.map { _ in offer.lastSeen }
      )
      // An offer that another replaced lasts until that one begins, so time in between had none.
      guard let next, next.timeIntervalSince(offer.lastSeen) > 1 else { return [span] }
      return [
        span,
        ChartSpan(
          firstSeen: offer.lastSeen,
          lastSeen: next,
          status: .noOffer,
          amount: nil,
          next: next
        ),
      ]
    }
    return PriceChart(spans, currency: nil, from: range.lowerBound, to: range.upperBound).points
  }

  private static func points(
    of spans: [Span],
    in series: Series,
    during range: ClosedRange<Date>
  ) -> [PriceChart.Point] {
    let drawn = spans.enumerated().map { index, span in
      ChartSpan(
        firstSeen: span.firstSeen,
        lastSeen: span.lastSeen,
        status: span.status,
        amount: span.series == series ? span.amount : nil,
        next: spans.dropFirst(index + 1).first?.firstSeen
      )
    }
    return PriceChart(drawn, currency: nil, from: range.lowerBound, to: range.upperBound).points
  }
}

extension Span {
  fileprivate func touches(_ range: ClosedRange<Date>) -> Bool {
    lastSeen >= range.lowerBound && firstSeen <= range.upperBound
  }
}

extension ChartQuery {
  func range() throws -> ClosedRange<Date> {
    let from = from ?? .distantPast
    let to = to ?? .distantFuture
    guard from <= to else {
      throw Problem.invalid("from", "must not be after `to`", .endBeforeStart)
    }
    return max(from, SpanTable.beginningOfTime)...max(to, SpanTable.beginningOfTime)
  }
}
