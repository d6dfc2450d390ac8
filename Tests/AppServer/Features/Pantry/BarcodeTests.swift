import API
import PantryFeature
import TestSupport
import Testing

@Suite struct BarcodeTests {
  private let today = day("2026-01-10")

  @Test(arguments: [
    ("042563008123", "00042563008123"), ("0042563008123", "00042563008123"),
    ("0 42563 00812 3", "00042563008123"),
    ("]E00042563008123\r\n", "00042563008123"), ("96385074", "00000096385074"),
    ("04252614", "00042100005264"),
    ("01234531", "00012300000451"), ("01234543", "00012340000053"), ("01234565", "00012345000065"),
    ("]E401234565", "00000001234565"), ("]L24006381333931", "04006381333931"),
    ("https://id.example/01/04006381333931/10/A?17=270101", "04006381333931"),
  ])
  func everySpellingGivesTheProductsNumber(text: String, gtin: String) throws {
    #expect(try Barcode(text, today: today).gtin?.digits == gtin)
  }

  @Test(arguments: [
    "019402888703402331030012241526020510160126", "]C1019402888703402331030012241526020510160126",
    "(01)94028887034023 (3103)001224 (15)260205 (10)160126",
    "]d2\u{1d}019402888703402310160126\u{1d}21SERIAL\u{1d}152602053103001224",
  ])
  func readsTheFieldsOfAGS1Code(text: String) throws {
    let code = try Barcode(text, today: today)
    #expect(code.gtin?.digits == "94028887034023" && code.kilograms == 1.224)
    #expect(code.expiresOn == day("2026-02-05") && code.lot == "160126")
  }

  @Test(arguments: [
    ("17280200", "2028-02-29"), ("15270400", "2027-04-30"), ("1527010117261224", "2026-12-24"),
    ("17760101", "2076-01-01"), ("17770101", "1977-01-01"), ("70032601121530", "2026-01-12"),
  ])
  func readsGS1Dates(fields: String, date: String) throws {
    #expect(try Barcode("0194028887034023" + fields, today: today).expiresOn == day(date))
  }

  @Test(arguments: [
    "042563008124", "", "12345", "biscuits", "0194028887034024", "019402888703402317261301",
    "019402888703402317260230",
    "01940288870340231726", "10ONLYALOTNUMBER", "٠٤٢٥٦٣٠٠٨١٢٣",
  ])
  func refusesWhatIsNoBarcode(text: String) {
    #expect(throws: BarcodeError.self) { try Barcode(text, today: today) }
  }

  @Test func aPDF417SymbolMayHoldAnyText() throws {
    let code = try Barcode("]L2FARM/box 7", today: today)
    #expect(try code.gtin == nil && Barcode(code.key, today: today) == code)
  }

  @Test func oneWrongDigitIsAlwaysNoticedAndNoTextCrashes() throws {
    var random = SeededRandom(seed: 8)
    for _ in 0..<500 {
      var digits = (0..<random.pick([11, 12, 13])).map { _ in Character(String(random.int(0...9))) }
      digits.append(GTIN.checkDigit(after: String(digits)))
      let code = try Barcode(String(digits), today: today)
      #expect(try Barcode(code.key, today: today) == code)
      let place = random.int(0...digits.count - 1)
      digits[place] = random.pick("0123456789".filter { $0 != digits[place] }.map(\.self))
      #expect(throws: BarcodeError.self) { try Barcode(String(digits), today: today) }
      let pieces = [
        "01", code.key, "17", "3105", "(", ")", "\u{1d}", "]", "00", "99", "é", "http://a/",
      ]
      let noise = (0..<random.int(1...9)).map { _ in random.pick(pieces) }.joined()
      #expect((try? Barcode(noise, today: today))?.gtin?.digits.count ?? 14 == 14)
    }
  }
}
