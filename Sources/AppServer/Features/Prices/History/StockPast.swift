import API

/// Where a product could be bought when it was last seen. The shop's own country is the empty text.
struct StockPast: Codable, Sendable {
  private var unavailableFor: Set<String> = []
  /// What the server saw last, and what the user's browser did. They may be shown different stock
  /// for good.
  private var offeredToServer: Set<String> = []
  private var offeredToUser: Set<String> = []

  /// For a span in stock.
  func isRestock(_ span: Span) -> Bool {
    let place = span.destination ?? ""
    return unavailableFor.contains(place) && !self[keyPath: Self.offered(to: span)].contains(place)
  }

  mutating func take(_ span: Span) {
    guard !span.isImported else { return }
    let place = span.destination ?? ""
    if span.status == .inStock {
      if isRestock(span) { unavailableFor.remove(place) }
      self[keyPath: Self.offered(to: span)].insert(place)
    } else {
      unavailableFor.insert(place)
      self[keyPath: Self.offered(to: span)].remove(place)
    }
  }

  private static func offered(to span: Span) -> WritableKeyPath<StockPast, Set<String>> {
    span.isSupplied ? \.offeredToUser : \.offeredToServer
  }
}
