import API
import Database
import Foundation
import Localization
import Runtime
import Service

/// An account's export. It is written and read piece by piece, so its size does not count against
/// memory.
public struct AccountFile: Sendable {
  /// What is restored in one transaction: an item of a part's long list, or the rest of the part.
  public struct Piece: Sendable {
    public let part: String
    public let isListItem: Bool
    public let json: JSONSlice

    public init(part: String, isListItem: Bool, json: JSONSlice) {
      self.part = part
      self.isListItem = isListItem
      self.json = json
    }
  }

  private struct Head: Codable {
    var format = "magpie-account"
    var version = 1
    var exportedAt: Date?
  }

  private static let longestList = 200_000

  private let context: Context
  private let parts: [any PersonalData]

  public init(context: Context, parts: [any PersonalData]) {
    self.context = context
    self.parts = parts
  }

  func write(for user: User.ID) async throws -> Spool {
    try await context.db.transaction { tx in
      try await tx.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
      let file = Spool()
      try file.append(
        JSON.encode(Head(exportedAt: context.clock.now)).dropLast() + #","parts":{"#.utf8
      )
      for (index, part) in parts.enumerated() {
        try file.append(#"\#(index == 0 ? "" : ",")"\#(part.name)":"#.utf8)
        try await write(part, of: user, to: file, in: tx)
      }
      try file.append("}}".utf8)
      return file
    }
  }

  /// What was added before a failure stays, and reading the file again adds only the rest.
  func restore(_ file: Spool, for user: User.ID) async throws -> AccountImport {
    let (known, unknown) = try await pieces(in: file)
    var outcome = AccountImport(imported: [], skipped: unknown, omissions: [])
    for (done, piece) in known.enumerated() {
      do {
        let omission = try await context.db.transaction { tx in
          try await restore(piece, for: user, in: tx)
        }
        if let omission {
          let locale = try await context.db.user(user).locale
          outcome.omissions?.append(omission.text(in: locale))
        }
      } catch var problem as Problem where done > 0 {
        problem.detail +=
          " The \(done) of \(known.count) entries before it were imported, and stay."
        throw problem
      }
      if !piece.isListItem { outcome.imported.append(piece.part) }
    }
    return outcome
  }

  /// In the order in which they are restored, and the names of the parts that this Magpie does not
  /// know.
  public func pieces(in file: Spool) async throws -> (known: [Piece], unknown: [String]) {
    do {
      return try await offloaded {
        let found = try Self.parts(in: file)
        let known = try parts.flatMap { part in
          try found[part.name].map { try Self.pieces(of: part, in: $0) } ?? []
        }
        return (known, Set(found.keys).subtracting(parts.map(\.name)).sorted())
      }
    } catch let malformed as JSONSlice.Malformed {
      throw Self.refusal(of: malformed)
    }
  }

  /// Returns a sentence on what was left out.
  public func restore(
    _ piece: Piece,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> LocalizedText? {
    let part = try parts.first { $0.name == piece.part }.orNotFound(.noSuchModule)
    // Two imports at once must not both find that something is missing.
    try await tx.lock("import \(user)")
    do {
      guard piece.isListItem, let list = part.longList else {
        return try await part.restore(from: piece.json, for: user, in: tx)
      }
      try await list.restore(from: piece.json, for: user, in: tx)
      return nil
    } catch let malformed as JSONSlice.Malformed {
      throw Self.refusal(of: malformed)
    }
  }

  public static func refusal(of malformed: JSONSlice.Malformed) -> Problem {
    Problem(
      422,
      "invalid",
      .notAccountExport,
      detail: "body must be a file that Magpie exported. \(malformed.reason)",
      field: "body"
    )
  }

  private func write(
    _ part: some PersonalData,
    of user: User.ID,
    to file: Spool,
    in tx: Transaction
  ) async throws {
    let object = try await JSON.encode(part.export(of: user, in: tx))
    guard let list = part.longList else { return try file.append(object) }
    try file.append(object.dropLast() + #","\#(list.name)":["#.utf8)
    try await write(list, of: user, to: file, in: tx)
    try file.append("]}".utf8)
  }

  private func write(
    _ list: some PersonalList,
    of user: User.ID,
    to file: Spool,
    in tx: Transaction
  ) async throws {
    var separator = ""
    try await list.export(of: user, in: tx) { item in
      try file.append(separator.utf8)
      try file.append(JSON.encode(item))
      separator = ","
    }
  }

  private static func parts(in file: Spool) throws -> [String: JSONSlice] {
    let members = try JSONSlice(file).members()
    guard try members["format"]?.text() == Head().format,
      let version = try members["version"]?.text().flatMap(Int.init),
      let parts = members["parts"]
    else { throw Problem.invalid("body", "must be a file that Magpie exported", .notAccountExport) }
    guard version <= Head().version else {
      throw Problem.invalid(
        "version",
        "is from a newer Magpie; upgrade this one first",
        .exportFromNewerMagpie
      )
    }
    return try parts.members()
  }

  private static func pieces(of part: any PersonalData, in saved: JSONSlice) throws -> [Piece] {
    guard let list = part.longList else {
      return [Piece(part: part.name, isListItem: false, json: saved)]
    }
    var members = try saved.members()
    let items = try members.removeValue(forKey: list.name)?.elements(atMost: longestList) ?? []
    return items.map { Piece(part: part.name, isListItem: true, json: $0) }
      + [Piece(part: part.name, isListItem: false, json: try .object(members))]
  }
}

extension PersonalData {
  fileprivate func restore(
    from json: JSONSlice,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> LocalizedText? {
    let part: Restored = try json.decoded()
    try await restore(part, for: user, in: tx)
    return try await omission(from: part, for: user, in: tx)
  }
}

extension PersonalList {
  fileprivate func restore(from json: JSONSlice, for user: User.ID, in tx: Transaction) async throws
  {
    try await restore(json.decoded(as: Item.self), for: user, in: tx)
  }
}
