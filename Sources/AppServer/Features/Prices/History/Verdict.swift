import API
import Foundation
import Money

extension Verdict {
  /// With fewer known days than this, no price is called low or high.
  static let shortestHistory = 14

  init(_ history: History, language: Language) {
    self.init(kind: .noPrice, knownDays: 0, text: "")
    judge(history)
    text = [standing(in: language), discount(in: language)].compactMap(\.self).joined(separator: " ")
  }

  private mutating func judge(_ history: History) {
    let priced = history.priced
    func knownDays(after start: Date, before end: Date = .distantFuture) -> Int {
      Int(
        priced.map { max(0, min($0.until, end).timeIntervalSince(max($0.span.firstSeen, start))) }.reduce(0, +) / 86400)
    }
    self.knownDays = knownDays(after: .distantPast)
    guard let current = history.spans.last, current.owner == nil, let price = current.price?.amount else { return }

    if let listPrice = current.listPrice, listPrice > price {
      advertisedPercent = Int((listPrice - price).percent(of: listPrice).rounded())
      let began = priced.reversed().prefix { $0.price.amount == price }.last?.span.firstSeen ?? current.firstSeen
      let monthBefore = began - 30 * 86400
      if knownDays(after: monthBefore, before: began) >= Self.shortestHistory,
        let lowest = priced.filter({ $0.until > monthBefore && $0.span.firstSeen < began }).map(\.price.amount).min()
      {
        actualPercent = Int((lowest - price).percent(of: lowest).rounded())
      }
    }

    kind = .tooShort
    guard self.knownDays >= Self.shortestHistory, let average = PriceSummary(history).average(readAt: nil)?.amount
    else { return }
    let fromAverage = Int((price - average).percent(of: average).rounded())
    percentFromAverage = fromAverage
    let lastLower = priced.last { $0.price.amount < price }?.until ?? .distantPast
    // A price that has not moved is not "the lowest": something since must have been dearer.
    let isLow = price < average && priced.contains { $0.span.firstSeen >= lastLower && $0.price.amount > price }
    if isLow, knownDays(after: lastLower) >= Self.shortestHistory {
      kind = lastLower == .distantPast ? .lowestEver : .lowestInDays
      lowestInDays = knownDays(after: lastLower)
    } else {
      kind = fromAverage <= -3 ? .belowAverage : fromAverage >= 3 ? .aboveAverage : .usual
    }
  }

  private func standing(in language: Language) -> String {
    let (days, percent) = (lowestInDays ?? knownDays, abs(percentFromAverage ?? 0))
    let (english, italian) =
      switch kind {
      case .noPrice, .unknown: ("There is no price to judge.", "Non c'è un prezzo da valutare.")
      case .tooShort:
        ("The history is too short to judge this price.", "Lo storico è troppo breve per valutare questo prezzo.")
      case .lowestEver: ("Lowest in all \(days) days on record.", "Il più basso in tutti i \(days) giorni registrati.")
      case .lowestInDays: ("Lowest in \(days) days.", "Il più basso degli ultimi \(days) giorni.")
      case .belowAverage: ("\(percent)% under its average price.", "\(percent)% sotto il prezzo medio.")
      case .aboveAverage: ("\(percent)% over its average price.", "\(percent)% sopra il prezzo medio.")
      case .usual: ("About its usual price.", "In linea con il prezzo abituale.")
      }
    return language == .it ? italian : english
  }

  private func discount(in language: Language) -> String? {
    guard let claimed = advertisedPercent, claimed > 0 else { return nil }
    let (english, italian) =
      switch actualPercent {
      case nil:
        ("which the history cannot confirm", "che lo storico non può confermare")
      case let actual? where actual <= 0:
        (
          "but not under its lowest price of the 30 days before",
          "ma non sotto il prezzo più basso dei 30 giorni precedenti"
        )
      case let actual? where actual < claimed - 2:
        (
          "but only \(actual)% under its lowest price of the 30 days before",
          "ma solo \(actual)% sotto il prezzo più basso dei 30 giorni precedenti"
        )
      case let actual?:
        (
          "and \(actual)% under its lowest price of the 30 days before",
          "e \(actual)% sotto il prezzo più basso dei 30 giorni precedenti"
        )
      }
    return language == .it ? "Sconto dichiarato \(claimed)%, \(italian)." : "Advertised \(claimed)% off, \(english)."
  }
}
