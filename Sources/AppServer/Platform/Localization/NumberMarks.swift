import API
import Foundation

/// What a reader puts before the decimals and between the thousands.
struct NumberMarks {
  let decimal: String
  let thousands: String

  init(_ locale: UserLocale) {
    // Plain English needs none of ICU's data, which then stays out of memory.
    let formats = locale == .english ? nil : locale.regionalFormats ?? locale.languageFormats
    decimal = formats?.decimalSeparator ?? "."
    thousands = formats?.groupingSeparator ?? ","
  }

  /// `digits` has no sign, and may have a decimal point.
  func grouping(_ digits: String) -> String {
    var whole = digits.prefix { $0 != "." }
    var written = digits.dropFirst(whole.count).replacing(".", with: decimal)
    while whole.count > 3 {
      written = thousands + whole.suffix(3) + written
      whole.removeLast(3)
    }
    return String(whole + written)
  }
}

extension LocalizedText {
  /// A number such as `12.5`, with the reader's decimal mark.
  public init(decimal digits: String) {
    self.init(writing: { locale in digits.replacing(".", with: NumberMarks(locale).decimal) })
  }
}
