import API
import Foundation
import Mail
import Service

/// What each field of an account may hold. Every function gives the value to store, or throws a
/// problem naming the field.
public enum FieldRules {
  public static let minimumPasswordLength = 8
  private static let maximumPasswordBytes = 1024

  /// A name of any kind: one line, trimmed.
  public static func line(_ text: String, field: String, limit: Int = 100) throws -> String {
    let trimmed = text.trimmingCharacters(in: .whitespacesAndNewlines)
    guard (1...limit).contains(trimmed.unicodeScalars.count) else {
      throw Problem.invalid(
        field,
        "must have from 1 to \(limit) characters",
        .lengthOutOfRange(limit: limit)
      )
    }
    guard !trimmed.unicodeScalars.contains(where: isControl) else {
      throw Problem.invalid(field, "must be one line of plain text", .notOneLine)
    }
    return trimmed
  }

  /// The same for text that the user did not type and cannot correct, such as a name from a
  /// provider.
  static func salvagedLine(_ text: String?) -> String? {
    let scalars = (text ?? "").unicodeScalars.filter { !isControl($0) }.prefix(100)
    return try? line(String(scalars), field: "")
  }

  static func email(_ text: String) throws -> EmailAddress {
    guard let address = EmailAddress(text) else {
      throw Problem.invalid("email", "must be an e-mail address", .invalidEmail)
    }
    return address
  }

  /// Length is all that is asked for: rules about digits and capitals make passwords no harder to
  /// guess.
  static func password(_ text: String, field: String) throws -> String {
    guard text.unicodeScalars.count >= minimumPasswordLength else {
      throw Problem.invalid(
        field,
        "must have at least \(minimumPasswordLength) characters",
        .tooShort(minimum: minimumPasswordLength)
      )
    }
    guard text.utf8.count <= maximumPasswordBytes else {
      throw Problem.invalid(
        field,
        "must not be longer than \(maximumPasswordBytes) bytes",
        .tooMuchText
      )
    }
    return normalized(password: text)
  }

  /// Keyboards differ in whether `è` is one character or two.
  static func normalized(password: String) -> String {
    password.precomposedStringWithCanonicalMapping
  }

  static func username(_ text: String) throws -> String {
    guard
      text.wholeMatch(of: /[A-Za-z0-9][-_.A-Za-z0-9]{2,29}/.matchingSemantics(.unicodeScalar))
        != nil
    else {
      throw Problem.invalid(
        "username",
        "must be 3 to 30 letters, digits, dots, dashes or underscores",
        .invalidUsername
      )
    }
    return text
  }

  /// A first username. It is public, so it draws on the first name and never on the address.
  static func suggestedUsername(firstName: String, number: Int) -> String {
    let letters = firstName.lowercased().decomposedStringWithCanonicalMapping.unicodeScalars.filter
    {
      ("a"..."z").contains($0)
    }
    return "\(letters.isEmpty ? "user" : String(letters.prefix(20)))\(number)"
  }

  static func timeZone(_ name: String) throws -> String {
    guard name.wholeMatch(of: /UTC|[A-Za-z]+(\/[-+_A-Za-z0-9]+){1,2}|GMT/) != nil,
      TimeZone(identifier: name) != nil
    else {
      throw Problem.invalid(
        "timeZone",
        "must be an IANA time zone, such as Europe/Rome",
        .unknownTimeZone
      )
    }
    return name
  }

  private static func isControl(_ scalar: Unicode.Scalar) -> Bool {
    [.control, .lineSeparator, .paragraphSeparator].contains(scalar.properties.generalCategory)
  }
}
