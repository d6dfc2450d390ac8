import API
import Database
import ScraperContract

/// Why a check adds nothing to a history.
struct CheckFailure: Error, Sendable {
  /// The cause of a page that was missing or showed no product, the first time.
  static let missingCause = "page-missing"
  static let parkedCause = "parked"

  var status = Product.Status.error
  var cause: String?
  var message: String
  /// A price to keep until a later check confirms it.
  var held: Span?

  var isGone: Bool { status.isGone }

  static let stillRetracted = CheckFailure(
    cause: "still-retracted",
    message: "The page still reads as the price that was retracted. Pick the right one."
  )

  static func otherProduct(_ name: String) -> CheckFailure {
    CheckFailure(
      cause: "other-product",
      message: "The link now leads to another product or page (\(name))."
    )
  }

  static func unconfirmed(_ span: Span) -> CheckFailure {
    CheckFailure(
      cause: "unconfirmed",
      message:
        """
        The page showed a very different price, and a second look did not confirm it. Magpie \
        looks again soon.
        """,
      held: span
    )
  }
}

extension CheckFailure {
  init(_ reading: Reading) {
    let fallback =
      switch reading.status {
      case .notFound: "The page is gone."
      case .notProduct: "The page shows no product."
      default: "The page could not be read."
      }
    self.init(
      status: Product.Status(reading.status),
      cause: reading.cause?.rawValue,
      message: reading.message?.storable(300) ?? fallback
    )
  }
}

extension Product.Status {
  init(_ status: ReadingStatus) {
    self = Self(rawValue: status.rawValue) ?? .error
  }

  var isGone: Bool { self == .notFound || self == .notProduct }
}
