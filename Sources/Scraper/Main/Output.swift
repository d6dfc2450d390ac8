import FoundationEssentials
import Runtime
import Synchronization

/// A batch line's id, which comes back as it was given.
enum RequestID: Codable {
  case text(String)
  case number(Int)

  init(from decoder: any Decoder) throws {
    self = try (try? String(from: decoder)).map(Self.text) ?? .number(Int(from: decoder))
  }

  func encode(to encoder: any Encoder) throws {
    switch self {
    case .text(let text): try text.encode(to: encoder)
    case .number(let number): try number.encode(to: encoder)
    }
  }
}

enum Output {
  private struct Answer<Body: Encodable>: Encodable {
    private enum CodingKeys: CodingKey {
      case id
    }

    let body: Body
    let id: RequestID?

    func encode(to encoder: any Encoder) throws {
      try body.encode(to: encoder)
      var container = encoder.container(keyedBy: CodingKeys.self)
      try container.encodeIfPresent(id, forKey: .id)
    }
  }

  /// A pipe keeps only short writes whole.
  private static let turn = Mutex(())

  static func write(_ body: some Encodable, id: RequestID? = nil, isForPeople: Bool = false) {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [
      .sortedKeys, .withoutEscapingSlashes, isForPeople ? .prettyPrinted : [],
    ]
    do {
      let text = String(decoding: try encoder.encode(Answer(body: body, id: id)), as: UTF8.self)
      turn.withLock { _ in Console.output(text) }
    } catch {
      Console.error("magpie-scraper: cannot write an answer: \(error)")
    }
  }
}
