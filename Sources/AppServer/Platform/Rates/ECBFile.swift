import API
import Jobs
import Markup
import Money

extension ExchangeRates {
  /// `<Cube time="…">` holds one `<Cube currency="…" rate="…"/>` for each currency.
  public init(ecbXML bytes: [UInt8]) throws {
    let day = try XMLTree(parsing: bytes).descendants(named: "Cube").first {
      $0.attributes["time"] != nil
    }
    var perEuro: [String: Amount] = [:]
    for cube in day?.children ?? [] {
      guard let currency = cube.attributes["currency"].flatMap(Currency.init),
        let rate = cube.attributes["rate"].flatMap(Amount.init), rate > .zero
      else { continue }
      perEuro[currency.code] = rate
    }
    guard let date = day?.attributes["time"].flatMap(Day.init), !perEuro.isEmpty else {
      throw JobFailure.retry(after: 0, reason: "The ECB's reply holds no rates.")
    }
    perEuro[Currency.euro.code] = Amount(units: 1, decimals: 0)
    self.init(date: date, perEuro: perEuro)
  }
}
