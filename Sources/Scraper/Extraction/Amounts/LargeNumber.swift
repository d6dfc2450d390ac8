import Markup
import Money

/// A number with a word for its size: `12万8000`, `3만 9,000`, `1,2 juta`, `7.5 lakh`, `$54K`.
struct LargeNumber {
  private static let myriads: [StaticString] = ["万", "萬", "만"]
  private static let words: [(word: StaticString, factor: Int64)] = [
    ("ribu", 1000), ("тыс.", 1000), ("lakh", 100_000), ("juta", 1_000_000), ("triệu", 1_000_000),
    ("млн.", 1_000_000), ("млн", 1_000_000), ("million", 1_000_000), ("crore", 10_000_000),
  ]

  let amount: Amount
  let end: Int

  init?(_ numeral: Numeral, wordAt start: Int, in text: Bytes, followsMark: Bool) {
    let isAttached = start == numeral.end
    // `$54K` is money, but `4K` alone is not.
    if followsMark, isAttached, let factor = Self.factor(ofLetterAt: start, in: text) {
      self.init(numeral, times: factor, end: start + 1)
      return
    }
    guard Self.mayStartWord(text[at: start]) else { return nil }
    guard start - numeral.end <= 1, text[at: numeral.end] != .lineFeed else { return nil }
    guard numeral.end - numeral.first.start <= 6 else { return nil }

    if isAttached, Self.myriads.contains(where: { text.has($0, at: start) }) {
      self.init(myriads: numeral, signAt: start, in: text)
    } else {
      self.init(numeral, beforeWordAt: start, in: text)
    }
  }

  private init?(_ numeral: Numeral, times factor: Int64, end: Int) {
    guard let scaled = numeral.value?.amount.scaled(by: factor, over: 1) else { return nil }
    amount = scaled
    self.end = end
  }

  /// Such as `3万5千` or `12만 9,000`.
  private init?(myriads numeral: Numeral, signAt start: Int, in text: Bytes) {
    let signLength = "万".utf8.count
    let afterSign = start + signLength
    let restStart = text[at: afterSign] == .space ? afterSign + 1 : afterSign
    var rest = Numeral(first: DigitRun(in: text, at: restStart))
    if rest.first.count == 1, text[at: rest.end].is(",") {
      rest.rest = [(.comma, DigitRun(in: text, at: rest.end + 1))]
    }
    guard let myriads = numeral.value?.amount.scaled(by: 10_000, over: 1) else { return nil }
    guard (1...4).contains(rest.first.count), rest.isWhole, let units = rest.value?.amount else {
      amount = myriads
      end = afterSign
      return
    }
    let isThousands = text.has("千", at: rest.end) || text.has("천", at: rest.end)
    guard let added = units.scaled(by: isThousands ? 1000 : 1, over: 1) else { return nil }
    amount = myriads + added
    end = isThousands ? rest.end + signLength : rest.end
  }

  private init?(_ numeral: Numeral, beforeWordAt start: Int, in text: Bytes) {
    guard let (word, factor) = Self.words.first(where: { text.has($0.word, at: start) }) else {
      return nil
    }
    end = start + word.utf8CodeUnitCount
    guard !text[at: end].isLetter, let value = numeral.value else { return nil }
    let written = value.withThreeDecimals ?? value.amount
    guard let scaled = written.scaled(by: factor, over: 1) else { return nil }
    amount = scaled
  }

  private static func factor(ofLetterAt index: Int, in text: Bytes) -> Int64? {
    let next = text[at: index + 1]
    guard next.isASCII, !next.isLetter else { return nil }
    if text[at: index].lowercased.is("k") { return 1000 }
    return text[at: index].is("M") ? 1_000_000 : nil
  }

  /// Every number on a page comes this way, so most leave at their next byte.
  private static func mayStartWord(_ byte: UInt8) -> Bool {
    switch byte.lowercased {
    case "r", "l", "j", "t", "m", "c": true
    // The first bytes of Cyrillic letters, and of 万, 萬 and 만.
    case 0xD0, 0xD1, 0xE4, 0xE8, 0xEB: true
    default: false
    }
  }
}
