import API
import Foundation
import Markup
import Runtime

/// The question about a guessed old encoding. A few letters cannot tell one from another, but the
/// user can tell a word. Nothing here changes the guess.
struct Spellings {
  private typealias Word = [UInt8]

  private static let western = TextEncoding.windows1252
  private static let otherLatinEncodings = encodings("windows-1250 windows-1254 windows-1257")
  private static let commonEncodings =
    [western] + otherLatinEncodings
    + encodings("iso-8859-2 windows-1251 koi8-r windows-1253 macintosh ibm850")
    + encodings("shift_jis gb18030 big5 euc-kr utf-8")

  /// From so many different bytes outside ASCII, a guess is seldom wrong.
  private static let someBytes = 10
  /// From so many, it can be wrong only about an encoding's near twin.
  private static let plentyOfBytes = 32
  /// Among so many words, a wrong Western guess gives at least one that is no word.
  private static let enoughWords = 5
  private static let wordsShown = 4
  private static let longestSample = 60

  private let guess: TextEncoding
  private let words: [Word]
  private let foreignByteCount: Int

  /// Nil where the encoding is named, or the file is UTF-8.
  init?(of file: ImportFile) throws {
    guard file.isInUnnamedOldEncoding else { return nil }
    guess = try file.encoding()
    words = file.foreignWords()
    foreignByteCount = Set(words.joined().filter { !UTF8.isASCII($0) }).count
  }

  /// A guess from a few bytes departs from the Western reading, and gives no better words. Such a
  /// file is too often misread to be taken without an answer.
  var needsAnswer: Bool {
    guard foreignByteCount < Self.someBytes, !words(readOtherwiseBy: Self.western).isEmpty else {
      return false
    }
    return words(illFormedIn: Self.western).isEmpty || !words(illFormedIn: guess).isEmpty
  }

  /// The doubtful words in each encoding that can read them, with the guess first. Empty when there
  /// is no doubt. `remembered` is what the user chose for an earlier file of this form, and
  /// `imported` has the signs outside ASCII that an import would depend on.
  func choices(remembered: String?, imported: Set<Unicode.Scalar>) -> [TablePreview.Spelling] {
    guard !imported.isEmpty else { return [] }
    let doubtful = Self.mostTelling(doubtfulWords(imported: imported))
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

  private func doubtfulWords(imported: Set<Unicode.Scalar>) -> [Word] {
    if guess == .utf8 { return words }
    if foreignByteCount >= Self.plentyOfBytes {
      return words.filter { !guess.text(from: $0).isLegible } + wordsThatATwinReadsOtherwise
    }
    let odd = words(illFormedIn: guess) + words(readOtherwiseBy: Self.western)
    guard odd.isEmpty else { return odd }
    guard words.count < Self.enoughWords else { return wordsThatMayBeHungarian }
    let disputed = Self.otherLatinEncodings.flatMap(words(readOtherwiseBy:))
    return disputed.filter { !imported.isDisjoint(with: guess.text(from: $0).unicodeScalars) }
  }

  /// Hungarian alone stays well formed in the Western reading, with õ and û for its ő and ű.
  private var wordsThatMayBeHungarian: [Word] {
    Self.encodings("windows-1250").flatMap { central -> [Word] in
      let disputed = words(readOtherwiseBy: central)
      let areHungarian = disputed.allSatisfy { word in
        central.text(from: word).contains(where: "őűŐŰ".contains)
      }
      return areHungarian ? disputed : []
    }
  }

  /// A twin reads most words as the guess does, as Greek Windows and Greek ISO do.
  private var wordsThatATwinReadsOtherwise: [Word] {
    Self.commonEncodings.flatMap { rival -> [Word] in
      let disputed = words(readOtherwiseBy: rival)
      guard disputed.count < words.count / 2 else { return [] }
      return disputed.filter { rival.text(from: $0).isWellFormedWord }
    }
  }

  private func words(readOtherwiseBy rival: TextEncoding) -> [Word] {
    words.filter { rival.text(from: $0) != guess.text(from: $0) }
  }

  private func words(illFormedIn encoding: TextEncoding) -> [Word] {
    words.filter { !encoding.text(from: $0).isWellFormedWord }
  }

  /// A few words, each with a foreign byte that those before it lack.
  private static func mostTelling(_ words: [Word]) -> [Word] {
    var shown: [Word] = []
    for word in words where shown.count < wordsShown {
      let known = Set(shown.joined())
      if word.contains(where: { !UTF8.isASCII($0) && !known.contains($0) }) { shown.append(word) }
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

  fileprivate var isInUnnamedOldEncoding: Bool {
    !isZip && options.encoding == nil && TextEncoding.marked(in: bytes) == nil
      && !TextEncoding.isUTF8(bytes)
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

extension String {
  fileprivate var isLegible: Bool {
    unicodeScalars.allSatisfy { sign in
      sign != "\u{fffd}" && ![.control, .privateUse].contains(sign.properties.generalCategory)
    }
  }

  /// A wrong encoding puts signs or capitals among a word's small letters, as in `M¸ller` or `KŠse`.
  fileprivate var isWellFormedWord: Bool {
    let neighbours = Array(zip(self, dropFirst()))
    let hasSignBeforeLetter = neighbours.contains { left, right in
      left.isForeignSign && !left.isWhitespace && right.isLetter
    }
    // After one letter, a sign may make an abbreviation, such as `n°`.
    let hasSignAfterLetters = neighbours.dropFirst().contains { left, right in
      left.isLowercase && right.isForeignSign
    }
    let hasStrayCapital = neighbours.contains { left, right in
      left.isLetter && right.isForeignCapital && contains(where: \.isSmallASCIILetter)
    }
    return isLegible && !hasSignBeforeLetter && !hasSignAfterLetters && !hasStrayCapital
  }
}

extension Character {
  fileprivate var isForeignSign: Bool { !isASCII && !isLetter }
  fileprivate var isForeignCapital: Bool { !isASCII && isUppercase }
  fileprivate var isSmallASCIILetter: Bool { isASCII && isLowercase }
}

extension TextEncoding {
  fileprivate func text(from bytes: [UInt8]) -> String {
    String(decoding: utf8(from: bytes), as: UTF8.self)
  }
}
