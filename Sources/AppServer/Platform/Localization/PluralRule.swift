/// Chooses a plural form by the C expression in a catalogue's `Plural-Forms` header.
///
/// gettext evaluates these only for the locale of the whole process, and a server speaks several.
struct PluralRule: Sendable {
  private typealias Expression = @Sendable (_ count: Int) -> Int
  private typealias Operation = @Sendable (Int, Int) -> Int

  static let english = PluralRule { count in count == 1 ? 0 : 1 }

  /// From the loosest binding to the tightest. `<=` comes before `<`, which is its prefix.
  private static let operators: [[(symbol: String, apply: Operation)]] = [
    [("||", { number($0 != 0 || $1 != 0) })],
    [("&&", { number($0 != 0 && $1 != 0) })],
    [("==", { number($0 == $1) }), ("!=", { number($0 != $1) })],
    [
      ("<=", { number($0 <= $1) }), (">=", { number($0 >= $1) }),
      ("<", { number($0 < $1) }), (">", { number($0 > $1) }),
    ],
    [("+", { $0 &+ $1 }), ("-", { $0 &- $1 })],
    [
      ("*", { $0 &* $1 }),
      ("/", { $0.dividedReportingOverflow(by: $1).partialValue }),
      ("%", { $0.remainderReportingOverflow(dividingBy: $1).partialValue }),
    ],
  ]

  /// The index of the form for a count.
  let form: @Sendable (_ count: Int) -> Int

  private init(form: @escaping Expression) {
    self.form = form
  }

  /// From a header such as `nplurals=2; plural=(n != 1);`.
  init?(header: String) {
    let fields = header.filter { !$0.isWhitespace }.split(separator: ";")
    guard let field = fields.first(where: { $0.hasPrefix("plural=") }) else { return nil }
    var parser = Parser(rest: field.trimmingPrefix("plural="))
    guard let expression = parser.conditional(), parser.rest.isEmpty else { return nil }
    form = expression
  }

  private static func number(_ isTrue: Bool) -> Int { isTrue ? 1 : 0 }

  private struct Parser {
    var rest: Substring

    mutating func conditional() -> Expression? {
      guard let condition = binary(level: 0) else { return nil }
      guard skip("?") else { return condition }
      guard let ifTrue = conditional(), skip(":"), let ifFalse = conditional() else { return nil }
      return { count in condition(count) != 0 ? ifTrue(count) : ifFalse(count) }
    }

    private mutating func binary(level: Int) -> Expression? {
      guard level < operators.count else { return operand() }
      guard var result = binary(level: level + 1) else { return nil }
      while let apply = operators[level].first(where: { skip($0.symbol) })?.apply {
        guard let right = binary(level: level + 1) else { return nil }
        result = { [left = result] count in apply(left(count), right(count)) }
      }
      return result
    }

    private mutating func operand() -> Expression? {
      if skip("n") { return { count in count } }
      if skip("!") {
        guard let negated = operand() else { return nil }
        return { count in number(negated(count) == 0) }
      }
      if skip("(") {
        let inner = conditional()
        return skip(")") ? inner : nil
      }
      let digits = rest.prefix(while: \.isNumber)
      guard let constant = Int(digits) else { return nil }
      rest.removeFirst(digits.count)
      return { _ in constant }
    }

    private mutating func skip(_ symbol: String) -> Bool {
      guard rest.hasPrefix(symbol) else { return false }
      rest.removeFirst(symbol.count)
      return true
    }
  }
}
