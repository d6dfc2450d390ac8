import Markup
import Money

/// A number in a text, with the currency mark beside it if there is one.
struct NumberInText {
  /// The number and its mark.
  var range: Range<Int>
  let digits: Range<Int>
  let amount: Amount
  let withThreeDecimals: Amount?
  let hasDecimals: Bool
  var mark: CurrencyMark?

  var isMarked: Bool { mark?.isWeak == false }

  /// `12.500` is twelve and a half dinars, but twelve and a half thousand pesos.
  func amount(in currency: Currency?) -> Amount {
    currency?.decimals == 3 ? withThreeDecimals ?? amount : amount
  }
}

/// Finds the amounts in a text, however their digits are grouped or spread over elements.
struct AmountScanner: Sequence, IteratorProtocol {
  private let text: Bytes
  /// Whether the digits at two positions, in different elements, belong to one number.
  private let joins: (Int, Int) -> Bool
  private var position: Int
  /// The end of the last amount, whose mark the next one may not take.
  private var taken: Int

  init(_ text: Bytes, joins: @escaping (Int, Int) -> Bool = { _, _ in true }) {
    self.text = text
    self.joins = joins
    position = text.startIndex
    taken = text.startIndex
  }

  mutating func next() -> NumberInText? {
    while position < text.endIndex {
      guard DigitRun.digit(in: text, at: position) != nil else {
        position += 1
        continue
      }
      if let mention = read() {
        position = mention.range.upperBound
        taken = position
        return mention
      }
    }
    return nil
  }

  private mutating func read() -> NumberInText? {
    var numeral = Numeral(first: DigitRun(in: text, at: position))
    var start = position
    if hasBareDecimalPoint(before: numeral.first) {
      start -= 1
      numeral = Numeral(first: DigitRun(in: text, at: start), rest: [(.decimal, numeral.first)])
    }
    let prefix = mark(before: start)
    while numeral.rest.count < 8, let group = group(after: numeral, hasPrefix: prefix != nil) {
      numeral.rest.append(group)
    }
    if let large = LargeNumber(
      numeral,
      wordAt: gap(from: numeral.end).end,
      in: text,
      followsMark: prefix != nil
    ) {
      position = large.end
      let suffix = mark(after: large.end, hasPrefix: prefix?.mark.isWeak == false)
      return NumberInText(
        range: (prefix?.start ?? start)..<(suffix?.end ?? large.end),
        digits: start..<large.end,
        amount: large.amount,
        withThreeDecimals: nil,
        hasDecimals: false,
        mark: suffix?.mark ?? prefix?.mark
      )
    }
    var suffix = mark(after: numeral.end, hasPrefix: prefix?.mark.isWeak == false)
    // `EV53885KR` is an article number.
    let isInWord = text[at: start - 1].isLetter && text[at: numeral.end].isUppercase
    if prefix == nil, numeral.rest.isEmpty, isInWord { suffix = nil }
    if prefix == nil, numeral.isWhole, let cents = centsAfterMark(following: numeral) {
      numeral.rest.append((.decimal, cents.digits))
      suffix = (cents.mark, cents.digits.end)
    }
    position = numeral.end
    let isPercentage = prefix == nil && text[at: gap(from: numeral.end).end].is("%")
    guard !isPercentage, let (amount, other) = numeral.value else { return nil }
    let marks = [prefix?.mark, suffix?.mark].compacted()
    let end = suffix?.end ?? numeral.end
    let cents = numeral.isWhole && !marks.isEmpty ? SpelledCents(at: end, in: text) : nil
    return NumberInText(
      range: (prefix?.start ?? start)..<(cents?.end ?? end),
      digits: start..<numeral.end,
      amount: amount + Amount(millionths: (cents?.hundredths ?? 0) * 10_000),
      withThreeDecimals: other,
      hasDecimals: !numeral.isWhole || cents != nil,
      mark: marks.min { $0.vagueness < $1.vagueness }
    )
  }

  /// `$.75`, but not `Rs.75`.
  private func hasBareDecimalPoint(before digits: DigitRun) -> Bool {
    let point = digits.start - 1
    guard text[at: point].is("."), digits.count == 2, digits.start > taken else { return false }
    let next = text[at: digits.end]
    if next.is(",") || next.is(".") { return false }
    let previous = text[at: point - 1]
    let startsLine = previous == 0 || previous == .lineFeed
    return startsLine || previous.is("$") || text.has("£", at: point - "£".utf8.count)
  }

  /// The next digits of the number, if they are its own.
  private func group(after numeral: Numeral, hasPrefix: Bool) -> (Numeral.Separator, DigitRun)? {
    guard numeral.rest.last?.separator != .decimal else { return nil }
    let before = gap(from: numeral.end)
    if numeral.isWhole, let cents = DigitRun(superscriptIn: text, at: before.end) {
      return (.decimal, cents)
    }
    guard let (separator, length) = separator(at: before.end) else {
      return groupWithoutSeparator(after: numeral, hasPrefix: hasPrefix)
    }
    let after = gap(from: before.end + length)
    if let cents = DigitRun(superscriptIn: text, at: after.end) { return (.decimal, cents) }
    let digits = DigitRun(in: text, at: after.end)
    let width = Swift.max(before.width, after.width)
    if digits.count > 0, width == .none { return (separator, digits) }

    let isCents =
      digits.count == 2 && numeral.isWhole && endsNumber(digits, inWords: width != .space)
    let isThousands = digits.count == 3 && width == .seam
    guard isCents || isThousands else { return nil }
    let isTight = width == .seam || (before.width < .line && after.width == .none)
    guard isTight || joins(numeral.first.start, digits.start) else { return nil }
    return (separator, digits)
  }

  /// `1 299`, or cents in an element of their own.
  private func groupWithoutSeparator(
    after numeral: Numeral,
    hasPrefix: Bool
  ) -> (Numeral.Separator, DigitRun)? {
    let before = gap(from: numeral.end)
    guard before.width != .none, numeral.isWhole else { return nil }
    let digits = DigitRun(in: text, at: before.end)
    if digits.count == 3, before.width != .line, takesThousands(numeral, hasPrefix: hasPrefix) {
      let isJoined = before.width == .space || joins(numeral.first.start, digits.start)
      return isJoined ? (.space, digits) : nil
    }
    let isCents = digits.count == 2 && before.width >= .seam && endsNumber(digits, inWords: true)
    return isCents && joins(numeral.first.start, digits.start) ? (.decimal, digits) : nil
  }

  private func takesThousands(_ numeral: Numeral, hasPrefix: Bool) -> Bool {
    guard numeral.first.count <= 3, numeral.first.value > 0 else { return false }
    guard numeral.rest.allSatisfy({ $0.separator == .space }) else { return false }
    let endsAWord = text[at: numeral.first.start - 1].isLetter
    return hasPrefix || !endsAWord
  }

  /// `19€99`, where the mark is the decimal separator.
  private func centsAfterMark(following numeral: Numeral) -> (mark: CurrencyMark, digits: DigitRun)?
  {
    let before = gap(from: numeral.end)
    guard text.has("€", at: before.end), let mark = CurrencyMark.starting(at: before.end, in: text)
    else { return nil }
    var after = gap(from: before.end + mark.length)
    if separator(at: after.end) != nil, text[at: after.end + 1].isDigit {
      after = gap(from: after.end + 1)
    }
    let digits = DigitRun(superscriptIn: text, at: after.end) ?? DigitRun(in: text, at: after.end)
    guard digits.count == 2, endsNumber(digits, inWords: after.width == .none) else { return nil }
    let haveOwnMark = CurrencyMark.starting(at: gap(from: digits.end).end, in: text) != nil
    guard !haveOwnMark else { return nil }
    let isInOneElement = Swift.max(before.width, after.width) < .seam
    let isJoined = isInOneElement ? before.width == .none : joins(numeral.first.start, digits.start)
    return isJoined ? (mark, digits) : nil
  }

  /// Whether two digits can be cents, and do not start something else: `20%`, `24,90`, `12 months`.
  private func endsNumber(_ digits: DigitRun, inWords: Bool) -> Bool {
    let after = gap(from: digits.end)
    let next = text[at: after.end]
    let hasDecimals = separator(at: digits.end) != nil && text[at: digits.end + 1].isDigit
    if next.is("%") || hasDecimals { return false }
    if !next.isLetter || after.width >= .seam { return true }
    if inWords, after.width == .space { return true }
    return CurrencyMark.starting(at: after.end, in: text) != nil
  }

  /// Typographic, Arabic and full-width forms.
  private static let wideSeparators: [(sign: StaticString, separator: Numeral.Separator)] = [
    ("’", .apostrophe), ("\u{66B}", .decimal), ("\u{66C}", .comma), ("\u{60C}", .comma),
    ("，", .comma), ("．", .point),
  ]

  private func separator(at index: Int) -> (Numeral.Separator, length: Int)? {
    switch text[at: index] {
    case ".": return (.point, 1)
    case ",": return (.comma, 1)
    case "'": return (.apostrophe, 1)
    case let byte where byte.isASCII: return nil
    default:
      let wide = Self.wideSeparators.first { text.has($0.sign, at: index) }
      return wide.map { sign, separator in (separator, sign.utf8CodeUnitCount) }
    }
  }

  private func mark(before start: Int) -> (mark: CurrencyMark, start: Int)? {
    var end = start
    while end > taken, text[end - 1].isBlank { end -= 1 }
    guard let mark = CurrencyMark.ending(at: end, in: text) else { return nil }
    let first = end - mark.length
    guard first >= taken, !text[first].is(":") else { return nil }
    let isOnLineAbove = gap(from: end).width == .line
    let startsItsLine = first == text.startIndex || text[first - 1] == .lineFeed
    guard !isOnLineAbove || startsItsLine else { return nil }
    // `NZD $100`
    let codeEnd = text[at: first - 1].isBlank ? first - 1 : first
    if mark.currencies.count > 1, let code = CurrencyMark.ending(at: codeEnd, in: text),
      code.isCode,
      codeEnd - 3 >= taken, code.currencies.allSatisfy(mark.currencies.contains)
    {
      return (code, codeEnd - 3)
    }
    return (mark, first)
  }

  private func mark(after end: Int, hasPrefix: Bool) -> (mark: CurrencyMark, end: Int)? {
    let before = gap(from: endOfDash(after: end))
    guard let mark = CurrencyMark.starting(at: before.end, in: text) else { return nil }
    guard !hasPrefix || mark.isCode else { return nil }
    let markEnd = before.end + mark.length
    let after = gap(from: markEnd)
    let hasCents = separator(at: end - 3) != nil
    if before.width == .line {
      let endsItsLine = after.width == .line || markEnd == text.endIndex
      // On the next line, a mark with words after it can only be that of an amount with cents.
      let startsCaption = hasCents && after.width == .space && text[at: after.end].isLetter
      guard endsItsLine || startsCaption else { return nil }
    }
    let following = DigitRun(in: text, at: after.end)
    guard following.count > 0 else { return (mark, markEnd) }
    if hasPrefix { return after.width == .line ? (mark, markEnd) : nil }

    // In `Art. 123 € 4,50` the gaps are alike, but only the second number looks like money.
    let areGapsAlike = after.width == .space && before.width == .space
    let isTieLost = areGapsAlike && !hasCents && isFollowedByCents(following)
    let suitsNextNumber = after.width < before.width || isTieLost
    if suitsNextNumber, !hasMark(afterNumberAt: after.end) { return nil }
    return (mark, markEnd)
  }

  /// `50,-` and `50.–` are whole amounts.
  private func endOfDash(after end: Int) -> Int {
    guard separator(at: end)?.length == 1 else { return end }
    let start = end + 1
    if text.has("–", at: start) || text.has("—", at: start) { return start + "–".utf8.count }
    let hyphens = text[start...].prefix(2).prefix { $0.is("-") }
    return hyphens.isEmpty ? end : hyphens.endIndex
  }

  private func isFollowedByCents(_ digits: DigitRun) -> Bool {
    separator(at: digits.end) != nil && DigitRun(in: text, at: digits.end + 1).count == 2
  }

  private func hasMark(afterNumberAt start: Int) -> Bool {
    let number = text[start...].prefix(24).prefix { byte in
      byte.isDigit || byte.is(",") || byte.is(".") || byte == .seam
    }
    return CurrencyMark.starting(at: gap(from: number.endIndex).end, in: text) != nil
  }

  private enum Width: Comparable {
    case none, space, seam, spacedSeam, line
  }

  private func gap(from start: Int) -> (end: Int, width: Width) {
    var end = start
    var width = Width.none
    while end < text.endIndex, text[end].isBlank {
      let found: Width =
        switch text[end] {
        case .lineFeed: .line
        case .seam: width == .space ? .spacedSeam : .seam
        default: .space
        }
      width = Swift.max(width, found)
      end += 1
    }
    return (end, width)
  }
}

extension CurrencyMark {
  /// Of a mark before a number and one after it, the less vague one counts.
  fileprivate var vagueness: Int { isWeak ? .max : currencies.count }
}
