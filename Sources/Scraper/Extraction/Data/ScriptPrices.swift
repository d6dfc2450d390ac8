import Markup
import Money

/// The numbers that scripts give under a key with "price" in it. Nothing is parsed, so this also
/// sees state that is escaped inside a string or spread over a function's calls, but it cannot tell
/// whose price a number is.
struct ScriptPrices {
  struct Price {
    let amount: Amount
    let text: Bytes
    /// The first key that it was seen under.
    let key: Bytes
    /// How often it is called the price, and not a list price, a fee or the like.
    var count = 0
    var isCurrent = false
    var isBesideName = false

    var isWhole: Bool { text.allSatisfy(\.isDigit) }
  }

  private static let maximumKeys = 4000
  private static let maximumPrices = 200

  /// In the order of the page.
  private(set) var prices: [Price] = []
  private(set) var first: Amount?
  private(set) var only: Amount?
  private(set) var commonest: Amount?
  private var positions: [Amount: Int] = [:]

  init(scripts: [Element], name: Bytes?) {
    // Quotes and letters outside ASCII may be escaped, so only a plain run of the name is looked
    // for.
    let plainRuns = name?.prefix(200).split { byte in
      !byte.isLetter && !byte.isDigit && byte != .space
    }
    let needle = plainRuns?.max { $0.count < $1.count }?.trimmed.prefix(40)
    var keysLeft = Self.maximumKeys
    for script in scripts where !script.isLinkedData {
      let body = script.body
      var rest = body
      while keysLeft > 0, prices.count < Self.maximumPrices, let found = rest.find("rice") {
        keysLeft -= 1
        rest = rest[(found + 4)...]
        guard body[at: found - 1].lowercased.is("p"),
          let (key, text) = Self.pair(round: found, in: body)
        else {
          continue
        }
        add(text, under: key, in: body, name: needle)
      }
    }
    let plain = prices.filter { $0.count > 0 }
    only = plain.count == 1 ? first : nil
    commonest = plain.max { $0.count < $1.count }?.amount
  }

  /// State often has a price again as it is to be shown, such as `"$29.99"`.
  static func mark(before number: Bytes, in scripts: [Element]) -> CurrencyMark? {
    for script in scripts {
      var rest = script.body
      for _ in 0..<20 {
        guard let start = rest.find(bytes: number) else { break }
        if let mark = CurrencyMark.ending(at: start, in: script.body), !mark.isWeak { return mark }
        rest = rest[(start + 1)...]
      }
    }
    return nil
  }

  private mutating func add(_ text: Bytes, under key: Bytes, in body: Bytes, name: Bytes?) {
    guard let amount = Amount(bytes: text)?.rounded(decimals: 2), amount > .zero else { return }
    let position = positions[amount] ?? prices.count
    if position == prices.count {
      positions[amount] = position
      prices.append(Price(amount: amount, text: text, key: key))
    }
    let meaning = Self.keys.meaning(of: key, splittingCase: true)
    guard meaning.isDisjoint(with: .disqualifying) else { return }
    first.fillIn(amount)
    prices[position].count += 1
    if meaning.contains(.current) { prices[position].isCurrent = true }
    guard let name, name.count >= 6, !prices[position].isBesideName, prices[position].count < 6
    else { return }
    let surroundings = body[max(body.startIndex, key.startIndex - 400)...].prefix(700)
    prices[position].isBesideName = surroundings.find(bytes: name) != nil
  }

  /// `"salePrice":"12.5"`, or `price: {value: 12.5`, whose key is then both names.
  private static func pair(round index: Int, in body: Bytes) -> (key: Bytes, text: Bytes)? {
    let isName = { (byte: UInt8) in byte.isLetter || byte.is("_") }
    let isPadding = { (byte: UInt8) in
      byte.isBlank || byte.is("\"") || byte.is("'") || byte.is("\\")
    }
    var start = index
    while index - start < 40, isName(body[at: start - 1]) { start -= 1 }
    var rest = body[index...].prefix(120)
    for _ in 0..<3 {
      let end = rest.prefix(while: isName).endIndex
      rest = rest[end...].drop(while: isPadding)
      guard let sign = rest.first, sign.is(":") || sign.is("=") else { return nil }
      rest = rest.dropFirst().drop(while: isPadding)
      guard rest.begins("{") else {
        let text = rest.prefix { $0.isDigit || $0.is(".") }
        // `"1,299.00"` is for people, and `12*n` is code.
        let next = body[at: text.endIndex]
        let endsListItem = next.is(",") && !body[at: text.endIndex + 1].isDigit
        let isComplete = endsListItem || isPadding(next) || next.is("}") || next.is(";")
        guard isComplete, !text.isEmpty else { return nil }
        return (body[start..<end], text)
      }
      rest = rest.dropFirst().drop(while: isPadding)
    }
    return nil
  }

  private static let keys = Vocabulary<Role>([
    (
      .current,
      """
      current, sale, sales, final, selling, special, offer, now, actual, discounted, promo, customer
      """
    ),
    (
      .former,
      """
      old, was, list, original, regular, reg, compare, msrp, rrp, mrp, strike*, previous, before, \
      max*, high*, market, crossed, recommended, reference, initial
      """
    ),
    (
      .extra,
      """
      shipping, delivery, freight, unit, per, member*, club, monthly, instal*, saving*, save, \
      discount amount, tax amount, without, excl*, net, total, cart, fee, threshold, id, type, \
      count, precision, decimal*, step, filter, limit, version, percent*, format, code, index, \
      level, group, width, size, rank, status, mode, show, display type, list id
      """
    ),
  ])
}
