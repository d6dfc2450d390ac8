import ScraperContract

/// One request for one page in one way, and what came of it.
struct Attempt: Decodable, Sendable, Equatable {
  /// A digest of the page's address, since the address may be someone's secret.
  var page: String
  var way: FetchWay
  var outcome: FetchOutcome
  /// The ways that the scraper had to this shop, cheapest first.
  var ways: [FetchWay]
  var isRequested = false
  /// No further way was left to try for the page.
  var endsEscalation = false
}
