import API
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@Suite struct RatesTests {
  private static func file(_ day: String, _ cubes: String) -> ServedResponse {
    .text(
      """
      <gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01"
        xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref"><Cube><Cube time='\(day)'>\(cubes)</Cube></Cube></gesmes:Envelope>
      """,
      type: "text/xml"
    )
  }

  @Test func theDailyFileIsFetchedAndABadOrOlderOneChangesNothing() async throws {
    let bank = try await StandIn { _ in
      Self.file(
        "2027-01-04",
        "<Cube currency='USD' rate='1.25'/><Cube currency='JPY' rate='160.5'/>"
      )
    }
    try await TestStack.run(settings: ["MAGPIE_RATES_URL": bank.url]) { stack in
      try await waitUntil("the rates are there") {
        try await stack.client().call(RateRoutes.get).date != nil
      }
      let replies = [
        .html("<h1>Closed</h1>"), .text("", status: 503),
        Self.file("2026-12-31", "<Cube currency='USD' rate='9'/>"),
      ]
      for reply in replies {
        bank.answer { _ in reply }
        try await stack.pass(hours: 7)
      }
      #expect(bank.requests.count == 4)
      let rates = try await stack.client().call(RateRoutes.get)
      let (dollars, yen, francs) = try (
        #require(Money("10 USD")), #require(Currency("JPY")), #require(Currency("CHF"))
      )
      #expect(
        rates.date == Day("2027-01-04") && rates.convert(dollars, to: yen) == Money("1284 JPY")
      )
      #expect(rates.convert(dollars, to: francs) == nil)
    }
  }
}
