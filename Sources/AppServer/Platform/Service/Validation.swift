import API
import Foundation

extension String {
  /// Trimmed, or a 422 that names `field` when its length is outside `length`.
  public func checked(_ field: String, length: ClosedRange<Int>) throws -> String {
    let text = trimmingCharacters(in: .whitespacesAndNewlines)
    guard text.unicodeScalars.count <= length.upperBound else {
      throw Problem.invalid(
        field,
        "may have \(length.upperBound) characters at most",
        .tooLong(limit: length.upperBound)
      )
    }
    let minimum = length.lowerBound
    guard text.unicodeScalars.count >= minimum else {
      if text.isEmpty { throw Problem.invalid(field, "must not be empty", .required) }
      throw Problem.invalid(
        field,
        "needs at least \(minimum) characters",
        .tooShort(minimum: minimum)
      )
    }
    return text
  }
}

extension Comparable {
  public func checked(_ field: String, in range: ClosedRange<Self>) throws -> Self {
    guard range.contains(self) else {
      throw Problem.invalid(
        field,
        "must be from \(range.lowerBound) to \(range.upperBound)",
        .outOfRange(minimum: "\(range.lowerBound)", maximum: "\(range.upperBound)")
      )
    }
    return self
  }
}

extension Optional {
  /// The value, or a 404. Another user's private thing must end here too.
  public func orNotFound(_ reason: ProblemReason, detail: String? = nil) throws -> Wrapped {
    guard let self else { throw Problem.notFound(reason, detail: detail) }
    return self
  }
}

extension Problem {
  /// A `DecodingError` has only words to tell which kind of value was expected.
  private static let reasonsByExpectation: [(start: String, reason: ProblemReason)] = [
    ("must be a decimal number", .invalidAmount),
    ("must be a real date", .invalidDay),
    ("must be an e-mail address", .invalidEmail),
  ]

  /// Turns a failure to decode a caller's input into a 422 that names the field.
  public static func namingField<Value>(_ decode: () throws -> Value) throws -> Value {
    do {
      return try decode()
    } catch let error as DecodingError {
      let (path, complaint) = pathAndComplaint(of: error)
      throw invalid(fieldName(at: path), complaint, reason(for: error))
    }
  }

  private static func pathAndComplaint(of error: DecodingError) -> ([any CodingKey], String) {
    switch error {
    case .keyNotFound(let key, let context): return (context.codingPath + [key], "is required")
    case .valueNotFound(_, let context): return (context.codingPath, "must not be null")
    case .typeMismatch(let type, let context):
      return (context.codingPath, "must be \(noun(for: type))")
    case .dataCorrupted(let context):
      // Magpie's own types complain in lower case, and Foundation's in sentences for programmers.
      let isOwn = context.debugDescription.first?.isLowercase ?? false
      return (
        context.codingPath, isOwn ? context.debugDescription : "holds a value that does not fit"
      )
    @unknown default: return ([], "cannot be read")
    }
  }

  /// Such as `shares[0].personId`.
  private static func fieldName(at path: [any CodingKey]) -> String {
    var name = ""
    for key in path {
      if let index = key.intValue {
        name += "[\(index)]"
      } else {
        name += name.isEmpty ? key.stringValue : ".\(key.stringValue)"
      }
    }
    return name.isEmpty ? "body" : name
  }

  private static func reason(for error: DecodingError) -> ProblemReason {
    switch error {
    case .keyNotFound, .valueNotFound: .required
    case .dataCorrupted(let context):
      reasonsByExpectation.first { context.debugDescription.hasPrefix($0.start) }?.reason
        ?? .wrongFormat
    default: .wrongFormat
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
    guard let text = try self?.checked(field, length: 0...length) else { return nil }
    return text.isEmpty ? nil : text
  }
}
