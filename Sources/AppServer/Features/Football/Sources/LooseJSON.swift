import API
import Foundation
import HTTPClient
import Runtime

/// Sources write numbers as text, leave fields out, and send an empty text or list for what is
/// absent.
extension JSONValue {
  init(replyOf response: HTTPResponse) throws {
    guard let value = try? JSONDecoder().decode(JSONValue.self, from: Data(response.body)) else {
      throw SourceFailure(description: "Its answer was not JSON.")
    }
    self = value
  }

  func list(at key: String) -> [JSONValue] { self[key]?.elements ?? [] }

  func text(at key: String, limit: Int = 100) -> String? {
    switch self[key] {
    case .string(let text): text.tidied(limit: limit)
    case .integer(let number): String(number)
    case .number(let number): String(number)
    default: nil
    }
  }

  func whole(at key: String) -> Int? { text(at: key).flatMap { Int32($0) }.map(Int.init) }

  func score(_ home: String, _ away: String) -> FootballScore? {
    FootballScore(whole(at: home), whole(at: away))
  }
}

extension String {
  /// On one line, without control characters, and no longer than `limit`. Nil when nothing is left.
  func tidied(limit: Int = 100) -> String? {
    let words = unicodeScalars.prefix(limit * 4).split { scalar in
      scalar.properties.isWhitespace || scalar.properties.generalCategory == .control
    }
    let text = words.map { String(String.UnicodeScalarView($0)) }.joined(separator: " ")
    guard !text.isEmpty else { return nil }
    return text.clipped(toCharacters: limit)
  }
}
