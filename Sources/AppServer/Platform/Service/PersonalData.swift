import API
import Database
import Localization

/// A module's part in exporting, importing and deleting an account. It takes part even while it is
/// switched off.
public protocol PersonalData: Sendable {
  associatedtype Exported: Encodable
  associatedtype Restored: Decodable

  /// The key of this part in the exported file.
  var name: String { get }
  var longList: (any PersonalList)? { get }
  func export(of user: User.ID, in tx: Transaction) async throws -> Exported
  /// Adds what `export` gave, perhaps on another Magpie. Doing it twice adds nothing more.
  func restore(_ part: Restored, for user: User.ID, in tx: Transaction) async throws
  /// Asked after `restore`: a sentence on what it left out.
  func omission(
    from part: Restored,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> LocalizedText?
  /// Runs before the account's row is deleted: hands on or anonymizes what others need. Foreign
  /// keys remove the rest.
  func erase(_ user: User.ID, in tx: Transaction) async throws
}

extension PersonalData {
  public var longList: (any PersonalList)? { nil }
  public func omission(
    from part: Restored,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> LocalizedText? { nil }
}

/// A member of a part that may be too long for memory. It is written item by item, and each item is
/// restored in a transaction of its own, before the rest of the part.
public protocol PersonalList: Sendable {
  associatedtype Item: Codable

  var name: String { get }
  func export(of user: User.ID, in tx: Transaction, to write: (Item) throws -> Void) async throws
  func restore(_ item: Item, for user: User.ID, in tx: Transaction) async throws
}

extension JSONValue {
  public init(encoding value: some Encodable) throws {
    self = try JSON.decode(from: JSON.encode(value))
  }
}
