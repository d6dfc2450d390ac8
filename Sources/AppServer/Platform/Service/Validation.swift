import API
import Foundation

extension String {
  /// Trimmed, or a 422 that names `field` when its length is outside `length`.
  public func checked(_ field: String, length: ClosedRange<Int>) throws -> String {
    let text = trimmingCharacters(in: .whitespacesAndNewlines)
    guard text.unicodeScalars.count <= length.upperBound else {
      throw Problem.invalid(field, "may have \(length.upperBound) characters at most")
    }
    guard text.unicodeScalars.count >= length.lowerBound else {
      throw Problem.invalid(
        field, text.isEmpty ? "must not be empty" : "needs at least \(length.lowerBound) characters")
    }
    return text
  }
}

extension Comparable {
  public func checked(_ field: String, in range: ClosedRange<Self>) throws -> Self {
    guard range.contains(self) else {
      throw Problem.invalid(field, "must be from \(range.lowerBound) to \(range.upperBound)")
    }
    return self
  }
}

extension Optional {
  /// The value, or a 404. Another user's private thing must end here too.
  public func orNotFound(_ thing: String) throws -> Wrapped {
    guard let self else { throw Problem.notFound(thing) }
    return self
  }
}

extension Problem {
  /// Turns a failure to decode a caller's input into a 422 that names the field.
  public static func namingField<Value>(_ decode: () throws -> Value) throws -> Value {
    do {
      return try decode()
    } catch let error as DecodingError {
      let (path, complaint): ([any CodingKey], String) =
        switch error {
        case .keyNotFound(let key, let context): (context.codingPath + [key], "is required")
        case .valueNotFound(_, let context): (context.codingPath, "must not be null")
        case .typeMismatch(let type, let context): (context.codingPath, "must be \(noun(for: type))")
        case .dataCorrupted(let context):
          (
            context.codingPath,
            context.debugDescription.first?.isLowercase == true
              ? context.debugDescription : "holds a value that does not fit"
          )
        @unknown default: ([], "cannot be read")
        }
      let field = path.map { $0.intValue.map { "[\($0)]" } ?? ".\($0.stringValue)" }.joined().drop { $0 == "." }
      throw invalid(field.isEmpty ? "body" : String(field), complaint)
    }
  }

  private static func noun(for type: Any.Type) -> String {
    switch type {
    case is String.Type: "text"
    case is Bool.Type: "true or false"
    case is any BinaryInteger.Type: "a whole number"
    case is Double.Type: "a number"
    case is [Any].Type: "a list"
    default: "an object"
    }
  }
}

extension String? {
  /// Trimmed, and nil if that leaves nothing.
  public func filled(_ field: String, atMost length: Int) throws -> String? {
    try self.map { try $0.checked(field, length: 0...length) }.flatMap { $0.isEmpty ? nil : $0 }
  }
}
