import ScraperContract

/// One request to a shop, and the histories that it serves.
struct PageFetch: Sendable {
  private static let mostSelectors = 50

  private(set) var request: ScrapeRequest
  private(set) var histories: [PriceHistory] = []

  /// For a page that has news, which only a whole past can judge.
  func completingHistories(from table: HistoryTable) async throws -> PageFetch {
    var fetch = self
    for index in histories.indices {
      fetch.histories[index] = try await table.completed(histories[index])
    }
    return fetch
  }

  /// Histories share a fetch unless they differ in rendering or variant. Their selectors ride
  /// along.
  static func all(for histories: [PriceHistory], of product: ProductRecord) -> [PageFetch] {
    var fetches: [PageFetch] = []
    for history in histories {
      if !fetches.contains(where: { $0.canServe(history) }) {
        var request = ScrapeRequest(url: product.url, render: history.method.render ? true : nil)
        request.variant = history.identity.variant
        fetches.append(PageFetch(request: request))
      }
      guard let index = fetches.firstIndex(where: { $0.canServe(history) }) else { continue }
      fetches[index].add(history, of: product)
    }
    return fetches
  }

  private func canServe(_ history: PriceHistory) -> Bool {
    guard history.method.render == (request.render == true),
      history.identity.variant == request.variant
    else {
      return false
    }
    guard let selector = history.method.selector, let selectors = request.selectors else {
      return true
    }
    return selectors.contains(selector) || selectors.count < Self.mostSelectors
  }

  private mutating func add(_ history: PriceHistory, of product: ProductRecord) {
    histories.append(history)
    if let selector = history.method.selector, request.selectors?.contains(selector) != true {
      request.selectors = (request.selectors ?? []) + [selector]
    }
    if product.wantsDetails(from: history) { request.full = true }
    // Confirming a price may need the reader's other candidates.
    if history.check.held != nil { request.explain = true }
  }
}
