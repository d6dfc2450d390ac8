import API

extension History {
  /// One entry for each change of price, oldest first, with the spans that it stands for.
  var entries: [(entry: PriceEntry, spans: [PriceEntry.ID])] {
    var entries: [(entry: PriceEntry, spans: [PriceEntry.ID])] = []
    for move in moves {
      let last = entries.last?.entry
      if last?.price == move.price, last?.origin == move.span.origin {
        entries[entries.count - 1].entry.lastSeenAt = move.span.lastSeen
        entries[entries.count - 1].spans.append(move.span.id)
      } else if var entry = PriceEntry(move.span) {
        entry.change = move.startsOver ? nil : PriceChange(from: last?.price, to: move.price, at: move.span.firstSeen)
        entries.append((entry, [move.span.id]))
      }
    }
    return entries
  }
}

extension PriceEntry {
  init?(_ span: Span) {
    guard let price = span.price else { return nil }
    self.init(
      id: span.id, observedAt: span.firstSeen, lastSeenAt: span.lastSeen, price: price,
      listPrice: span.money(span.listPrice), shipping: span.money(span.shipping), seller: span.seller,
      evidence: span.evidenceSource.map { PriceEvidence(source: $0, text: span.evidenceText ?? "") },
      origin: span.origin,
      retractedAt: span.retractedAt)
  }
}
