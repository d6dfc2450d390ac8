import API
import Money
import Testing

@testable import Localization

struct LocalizationTests {
  private func locale(_ language: String, _ region: String? = nil) throws -> UserLocale {
    UserLocale(
      language: try #require(Language(rawValue: language)),
      region: region.flatMap { Region($0) }
    )
  }

  @Test(arguments: [
    ("en", "1234.56", "USD", "$1,234.56"),
    ("en", "-1234567.5", "CHF", "-1,234,567.50 CHF"),
    ("it", "1299", "EUR", "1.299,00 €"),
    ("it", "1299", "JPY", "1.299 JPY"),
    ("de", "1234.56", "USD", "1.234,56 $"),
  ])
  func withoutARegionMoneyFollowsTheLanguage(
    language: String,
    amount: String,
    currency: String,
    text: String
  ) throws {
    let money = Money(try #require(Amount(amount)), try #require(Currency(currency)))
    #expect(money.text(in: try locale(language)) == text)
  }

  @Test(arguments: [
    ("de", "US", "USD", "$129,900.50", "01/31/2027"),
    ("en", "DE", "EUR", "129.900,50\u{a0}€", "31.01.2027"),
    ("fr", "IN", "INR", "₹1,29,900.50", "31/01/2027"),
    ("it", "BR", "BRL", "R$\u{a0}129.900,50", "31/01/2027"),
  ])
  func moneyAndDaysFollowTheRegionWhateverTheLanguage(
    language: String,
    region: String,
    currency: String,
    money: String,
    day: String
  ) throws {
    let locale = try locale(language, region)
    let price = Money(try #require(Amount("129900.5")), try #require(Currency(currency)))
    #expect(price.text(in: locale) == money)
    #expect(Day("2027-01-31")?.spelledOut.text(in: locale) == day)
  }

  @Test(arguments: [
    ("en", "31 January 2027"), ("it", "31 gennaio 2027"), ("de", "31. Januar 2027"),
  ])
  func withoutARegionTheMonthIsSpelledOut(language: String, text: String) throws {
    #expect(Day("2027-01-31")?.spelledOut.text(in: try locale(language)) == text)
  }

  @Test func bracesInAValueStayText() {
    let text = LocalizedText("{price} at {shop}", ["price": "{shop}", "shop": "{price}"])
    #expect(text.text(in: .english) == "{shop} at {price}")
  }

  @Test(arguments: [
    ("nplurals=1; plural=0;", [0, 0, 0, 0, 0, 0]),
    ("nplurals=2; plural=(n > 1);", [0, 0, 1, 1, 1, 1]),
    ("nplurals=2; plural=!(n == 1)", [1, 0, 1, 1, 1, 1]),
    (
      "plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;",
      [2, 0, 1, 2, 2, 0]
    ),
  ])
  func aPluralRuleChoosesTheForm(header: String, forms: [Int]) throws {
    let rule = try #require(PluralRule(header: header))
    #expect([0, 1, 2, 5, 11, 21].map(rule.form) == forms)
  }

  @Test(arguments: ["nplurals=2;", "plural=(n > 1;", "plural=n ? 1;", "plural=n >;", "plural=m;"])
  func aBrokenPluralRuleIsRefused(header: String) {
    #expect(PluralRule(header: header) == nil)
  }

  @Test(
    arguments: [("pt-BR,en;q=0.5", "pt"), ("tlh, DE-at", "de"), ("tlh, *", nil)]
      as [(String, String?)]
  )
  func aBrowserGetsTheFirstOfItsLanguagesThatHasACatalogue(header: String, language: String?) {
    #expect(Language(acceptLanguage: header)?.rawValue == language)
  }
}
