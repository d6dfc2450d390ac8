import API
import Crypto
import Imports
import Runtime

/// Why a row may be no payment. Rows with the same key get the same answer.
struct Doubt {
  private static let keyLength = 5
  private static let longestQuote = 200

  let reason: ProblemReason
  /// Otherwise it may not have moved at all.
  let mayHaveComeIn: Bool
  private let subject: String

  /// `subject` sets it apart from others with this kind of reason.
  init(_ reason: ProblemReason, about subject: String = "", mayHaveComeIn: Bool = false) {
    self.reason = reason
    self.subject = subject
    self.mayHaveComeIn = mayHaveComeIn
  }

  static func state(_ text: String) -> Self { Self(.unclearState(text: quote(text)), about: text) }

  static func sum(_ text: String) -> Self {
    Self(.mayBeSum(text: quote(text)), about: PlainWords(text).text)
  }

  static func reversal(_ text: String) -> Self {
    Self(.mayBeReversal(text: quote(text)), about: PlainWords(text).text)
  }

  static func direction(_ text: String, about subject: String) -> Self {
    Self(.mayBeMoneyIn(text: quote(text)), about: subject, mayHaveComeIn: true)
  }

  private static func quote(_ text: String) -> String { text.clipped(to: longestQuote) }

  /// A digest, because answers are remembered and a statement's words are not.
  var key: String {
    let digest = SHA256.digest("\(reason.code) \(subject.lowercased())".utf8)
    return Array(digest.prefix(Self.keyLength)).hex
  }

  var isAboutSum: Bool { reason.code == ProblemReason.mayBeSum(text: subject).code }

  var question: Problem { .asking(.otherStates, reason) }
}
