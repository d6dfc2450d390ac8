import Markup

/// Finds many phrases in one pass over a text, and reports what they mean.
struct Vocabulary<Meaning: OptionSet & Sendable>: Sendable {
  private struct Phrase {
    let bytes: Range<Int>
    let startsWord: Bool
    let meaning: Meaning
  }

  private var letters: [UInt8] = []
  private var phrases: [Phrase] = []
  /// For each hash of two bytes, where its phrases start in `phrases`.
  private var starts = [UInt16](repeating: 0, count: 4097)
  /// For each hash, whether one of its phrases can begin inside a word. Few can.
  private var beginsInWord = [Bool](repeating: false, count: 4096)

  /// Each list holds phrases parted by commas. A `*` at either end lets the word go on there.
  /// Where phrases overlap the longest counts, so one with no meaning can cancel a shorter one.
  init(_ lists: [(Meaning, String)]) {
    var keyed: [(key: Int, phrase: Phrase)] = []
    for (meaning, list) in lists {
      for entry in Bytes(list.utf8).split(separator: UInt8(ascii: ",")).map(\.trimmed) {
        // Thai, Chinese, Japanese and Korean.
        let isUnspaced = entry[at: entry.startIndex] >= 0xE3 || entry.first == 0xE0
        var bytes = entry.folded().dropFirst()
        if isUnspaced || entry.last?.is("*") == true { bytes = bytes.dropLast() }
        guard bytes.count >= 2 else { continue }
        let startsWord = !isUnspaced && entry.first?.is("*") != true
        let phrase = Phrase(
          bytes: letters.count..<letters.count + bytes.count,
          startsWord: startsWord,
          meaning: meaning
        )
        keyed.append((Self.key(bytes[bytes.startIndex], bytes[bytes.startIndex + 1]), phrase))
        letters += bytes
      }
    }
    keyed.sort { ($0.key, $1.phrase.bytes.count) < ($1.key, $0.phrase.bytes.count) }
    phrases = keyed.map(\.phrase)
    for (key, phrase) in keyed {
      starts[key + 1] += 1
      if !phrase.startsWord { beginsInWord[key] = true }
    }
    for key in 1..<starts.count { starts[key] += starts[key - 1] }
  }

  func meaning(of text: Bytes, splittingCase: Bool = false) -> Meaning {
    guard !text.isEmpty else { return [] }
    return text.withFolded(splittingCase: splittingCase, meaning(ofFolded:))
  }

  private func meaning(ofFolded text: UnsafeBufferPointer<UInt8>) -> Meaning {
    var result: Meaning = []
    var covered = 0
    for index in 1..<max(1, text.count - 1) {
      let key = Self.key(text[index], text[index + 1])
      guard text[index - 1] == .space || beginsInWord[key], text[index] != .space else { continue }
      var end = covered
      for position in Int(starts[key])..<Int(starts[key + 1]) {
        let phrase = phrases[position]
        let phraseEnd = index + phrase.bytes.count
        guard phraseEnd > covered, phraseEnd >= end, phraseEnd <= text.count,
          !phrase.startsWord || text[index - 1] == .space,
          phrase.bytes.allSatisfy({ letters[$0] == text[index + $0 - phrase.bytes.lowerBound] })
        else { continue }
        result.formUnion(phrase.meaning)
        end = phraseEnd
      }
      covered = end
    }
    return result
  }

  private static func key(_ first: UInt8, _ second: UInt8) -> Int {
    (Int(first) << 5 ^ Int(second)) & 4095
  }
}
