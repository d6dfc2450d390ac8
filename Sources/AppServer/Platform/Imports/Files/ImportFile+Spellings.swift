import API
import Foundation
import Markup
import Runtime

/// A few letters cannot tell one old encoding from another, but the user can tell a word.
extension ImportFile {
  private static let western = TextEncoding(label: "windows-1252")
  private static let commonEncodings = [
    "windows-1252", "windows-1250", "iso-8859-2", "windows-1251", "koi8-r", "windows-1253",
    "windows-1254", "windows-1257", "macintosh", "ibm850", "shift_jis", "gb18030", "big5", "euc-kr",
  ].compactMap(TextEncoding.init(label:))

  /// A wrong guess seldom gives nothing but these.
  private static let everydaySigns = Set(
    "àáâãäåçèéêëìíîïñòóôõöùúûüßÀÄÅÇÈÉÖÜ€£’–\u{a0}".unicodeScalars
  )
  /// From so many different bytes outside ASCII, a guess is reliable.
  private static let enoughBytes = 32
  /// Their bytes are common letters in Central Europe, under DOS or on a Mac, such as `č` for `è`.
  private static let lookalikeSigns = Set("ãèêìïñòõùûÈ’–\u{a0}".unicodeScalars)
  /// Among so many words, a wrong guess gives more than lookalikes.
  private static let enoughWords = 5
  private static let wordsExamined = 1000
  private static let wordsShown = 4
  private static let longestSample = 60
  private static let longestWordInBytes = 256

  /// The file's doubtful words in each encoding that can read them, with the guess first. Empty
  /// when there is no doubt. `remembered` is what the user chose for an earlier file of this form.
  func spellings(remembered: String?) throws -> [TablePreview.Spelling] {
    guard isGuessed, !isValidUTF8 else { return [] }
    let guess = try encoding()
    let words = foreignWords()
    let foreignBytes = Set(words.joined().filter { !UTF8.isASCII($0) })
    guard foreignBytes.count < Self.enoughBytes || guess == .utf8 else { return [] }
    let trusted =
      words.count < Self.enoughWords
      ? Self.everydaySigns.subtracting(Self.lookalikeSigns) : Self.everydaySigns
    let doubtful = Self.mostTelling(words.filter { !Self.isSpelt($0, with: trusted, in: guess) })
    guard !doubtful.isEmpty else { return [] }

    let sample = Array(doubtful.joined(separator: ", ".utf8))
    let chosenBefore = remembered.flatMap(TextEncoding.init(label:))
    guard chosenBefore?.text(from: sample) != guess.text(from: sample) else { return [] }
    var spellings: [TablePreview.Spelling] = []
    for encoding in [chosenBefore, guess].compactMap(\.self) + Self.commonEncodings + [.utf8] {
      let text = encoding.text(from: sample).clipped(to: Self.longestSample)
      // UTF-8 with a damaged byte is still best read as UTF-8.
      guard Self.isLegible(text) || encoding == .utf8 else { continue }
      guard !spellings.contains(where: { $0.text == text }) else { continue }
      spellings.append(TablePreview.Spelling(encoding: encoding.name, text: text))
    }
    return spellings
  }

  /// The guess is in doubt, though Western European Windows would give ordinary words. A file like
  /// that is too often misread to be taken without an answer.
  var hasLikelierSpelling: Bool {
    get throws {
      guard let western = Self.western, try !spellings(remembered: nil).isEmpty else {
        return false
      }
      let guess = try encoding()
      let words = foreignWords()
      return words.contains { guess.text(from: $0) != western.text(from: $0) }
        && words.allSatisfy { Self.isSpelt($0, with: Self.everydaySigns, in: western) }
    }
  }

  private var isGuessed: Bool {
    !isZip && options.encoding == nil && TextEncoding.marked(in: bytes) == nil
  }

  /// A `String` would copy the whole file to find out.
  private var isValidUTF8: Bool {
    do {
      _ = try UTF8Span(validating: bytes.span)
      return true
    } catch {
      return false
    }
  }

  /// Each word with a byte outside ASCII, once.
  private func foreignWords() -> [[UInt8]] {
    var words: [[UInt8]] = []
    var seen = Set<ArraySlice<UInt8>>()
    var rest = bytes[...]
    while !rest.isEmpty, words.count < Self.wordsExamined {
      let word = rest.prefix { $0 >= UInt8(ascii: "0") && !$0.is(";") }
      rest = rest.dropFirst(word.count + 1)
      let start = word.prefix(Self.longestWordInBytes)
      if !start.allSatisfy(UTF8.isASCII), seen.insert(start).inserted { words.append(Array(start)) }
    }
    return words
  }

  /// A few words, each with a foreign byte that those before it lack.
  private static func mostTelling(_ words: [[UInt8]]) -> [[UInt8]] {
    var shown: [[UInt8]] = []
    for word in words where shown.count < wordsShown {
      let known = Set(shown.joined())
      if word.contains(where: { !UTF8.isASCII($0) && !known.contains($0) }) { shown.append(word) }
    }
    return shown
  }

  /// Whether the guess and Western European Windows read the same word, of ASCII and these signs.
  private static func isSpelt(
    _ word: [UInt8],
    with signs: Set<Unicode.Scalar>,
    in guess: TextEncoding
  ) -> Bool {
    let text = guess.text(from: word)
    guard text == western?.text(from: word) else { return false }
    let hasSignForLetter = zip(text, text.dropFirst()).contains { sign, next in
      sign.isCurrencySymbol && next.isLowercase
    }
    guard !hasSignForLetter else { return false }
    return text.unicodeScalars.allSatisfy { $0.isASCII || signs.contains($0) }
  }

  private static func isLegible(_ text: String) -> Bool {
    text.unicodeScalars.allSatisfy { sign in
      sign != "\u{fffd}" && ![.control, .privateUse].contains(sign.properties.generalCategory)
    }
  }
}

extension TextEncoding {
  fileprivate func text(from bytes: [UInt8]) -> String {
    String(decoding: utf8(from: bytes), as: UTF8.self)
  }
}
