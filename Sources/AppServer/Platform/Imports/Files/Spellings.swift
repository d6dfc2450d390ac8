import API
import Foundation
import Markup
import Runtime

/// The question about an old encoding that uchardet had to guess from little. A few letters cannot
/// tell one encoding from another, but the user can tell a word. Nothing here changes the guess.
struct Spellings {
  private typealias Word = [UInt8]

  private static let western = TextEncoding.windows1252
  private static let commonEncodings =
    [western] + encodings("windows-1250 windows-1254 windows-1257 iso-8859-2 windows-1251 koi8-r")
    + encodings("windows-1253 macintosh ibm850 shift_jis gb18030 big5 euc-kr utf-8")

  /// Under so many different bytes outside ASCII, a guess is too often wrong to go without an answer.
  private static let someBytes = 10
  /// From so many, it is taken unless it cannot read a word, or that word is UTF-8.
  private static let plentyOfBytes = 32
  private static let longestSample = 100

  private let guess: TextEncoding
  private let words: [Word]
  private let foreignByteCount: Int

  /// Nil where the encoding is named, or the guess is UTF-8 and no byte of it is damaged.
  init?(of file: ImportFile) throws {
    guard file.hasUnnamedEncoding else { return nil }
    guess = try file.encoding()
    if guess == .utf8, file.bytes.isUTF8 { return nil }
    words = file.foreignWords()
    foreignByteCount = Set(words.joined().filter { !UTF8.isASCII($0) }).count
  }

  /// The guess reads the file as the encoding of most such files does, and it is no damaged UTF-8.
  var isWestern: Bool {
    words.allSatisfy { word in
      Self.western.text(from: word) == guess.text(from: word) && !word.isUTF8
    }
  }

  var needsAnswer: Bool { foreignByteCount < Self.someBytes && !isWestern }

  /// The doubtful words in each encoding that can read them, with the guess first. Empty when there
  /// is no doubt. `remembered` is what the user chose for an earlier file of this form, and
  /// `imported` has the signs outside ASCII that an import would depend on.
  func choices(remembered: String?, imported: Set<Unicode.Scalar>) -> [TablePreview.Spelling] {
    let read = words.filter { !imported.isDisjoint(with: guess.text(from: $0).unicodeScalars) }
    let doubtful = mostTelling(read.filter(isDoubtful))
    guard !doubtful.isEmpty else { return [] }
    let sample = Array(doubtful.joined(separator: ", ".utf8))
    let chosenBefore = remembered.flatMap(TextEncoding.init(label:))
    guard chosenBefore?.text(from: sample) != guess.text(from: sample) else { return [] }

    var choices: [TablePreview.Spelling] = []
    for encoding in [chosenBefore, guess].compactMap(\.self) + Self.commonEncodings {
      let text = encoding.text(from: sample).clipped(to: Self.longestSample)
      // UTF-8 with a damaged byte is still best read as UTF-8.
      guard text.isLegible || encoding == .utf8 else { continue }
      guard !choices.contains(where: { $0.text == text }) else { continue }
      choices.append(TablePreview.Spelling(encoding: encoding.name, text: text))
    }
    return choices
  }

  private func isDoubtful(_ word: Word) -> Bool {
    foreignByteCount < Self.plentyOfBytes || !guess.text(from: word).isLegible || word.isUTF8
  }

  /// A few words, each of which tells encodings apart that those before it do not.
  private func mostTelling(_ words: [Word]) -> [Word] {
    var shown: [Word] = []
    var readingCount = 0
    for word in words {
      let sample = Array((shown + [word]).joined(separator: " ".utf8))
      let count = Set(([guess] + Self.commonEncodings).map { $0.utf8(from: sample) }).count
      if count > readingCount { shown.append(word) }
      readingCount = max(readingCount, count)
    }
    return shown
  }

  private static func encodings(_ labels: String) -> [TextEncoding] {
    labels.split(separator: " ").compactMap { TextEncoding(label: String($0)) }
  }
}

extension ImportFile {
  private static let wordsExamined = 1000
  private static let longestWordInBytes = 256

  fileprivate var hasUnnamedEncoding: Bool {
    !isZip && options.encoding == nil && TextEncoding.marked(in: bytes) == nil
  }

  /// Each word with a byte outside ASCII, once.
  fileprivate func foreignWords() -> [[UInt8]] {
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
}

extension [UInt8] {
  fileprivate var isUTF8: Bool {
    do {
      _ = try UTF8Span(validating: span)
      return true
    } catch {
      return false
    }
  }
}

extension String {
  fileprivate var isLegible: Bool {
    unicodeScalars.allSatisfy { sign in
      sign != "\u{fffd}" && ![.control, .privateUse].contains(sign.properties.generalCategory)
    }
  }
}

extension TextEncoding {
  fileprivate func text(from bytes: [UInt8]) -> String {
    String(decoding: utf8(from: bytes), as: UTF8.self)
  }
}
