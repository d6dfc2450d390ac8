import API
import Database
import Foundation
import Runtime
import Service

/// Export, import and deletion, each made of the parts that the modules contribute.
struct AccountTransfer: Sendable {
  private struct File: Codable {
    static let format = "magpie-account"
    static let version = 1

    let format: String
    let version: Int
    let exportedAt: Date?
    let parts: [String: JSONValue]
  }

  let context: Context
  let passwords: Passwords
  let throttle: Throttle
  let parts: Contributions<any PersonalData>

  func register(in routes: Router) {
    routes.on(AccountRoutes.export) { call in
      try call.requireSession()
      try await throttle.spend(Allowance("exports", of: call.user, limit: 20, per: .hour))
      let filename = "magpie-\(Day(context.clock.now, in: .gmt)).json"
      return try await Download(data: export(call.user), contentType: "application/json", filename: filename)
    }
    routes.on(AccountRoutes.import) { call in
      try await throttle.spend(Allowance("imports", of: call.user, limit: 10, per: .hour))
      return try await restore(call.input.data, for: call.user)
    }
    routes.perform(AccountRoutes.delete) { call in
      try await passwords.confirm(call.input.currentPassword, for: call)
      try await delete(call.user)
      RefreshCookie.clear(in: call.reply)
    }
  }

  func delete(_ user: User.ID) async throws {
    try await context.db.transaction { tx in
      _ = try await tx.first("SELECT id FROM account WHERE id = \(user) FOR UPDATE", as: User.ID.self).orNotFound(
        "user")
      // Features first, while the profile that they may want to read is whole.
      for part in parts.all.reversed() { try await part.erase(user, in: tx) }
      try await tx.execute("DELETE FROM account WHERE id = \(user)")
    }
  }

  private func export(_ user: User.ID) async throws -> Data {
    try await context.db.transaction { tx in
      try await tx.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
      var exported: [String: JSONValue] = [:]
      for part in parts.all { exported[part.name] = try await part.export(of: user, in: tx) }
      return try JSON.encode(
        File(format: File.format, version: File.version, exportedAt: context.clock.now, parts: exported))
    }
  }

  private func restore(_ data: Data, for user: User.ID) async throws -> AccountImport {
    guard Self.depth(ofJSON: data) <= 32, let file = try? JSON.decode(File.self, from: data), file.format == File.format
    else {
      throw Problem.invalid("body", "must be a file that Magpie exported")
    }
    guard file.version <= File.version else {
      throw Problem.invalid("version", "is from a newer Magpie; upgrade this one first")
    }
    let known = parts.all.filter { file.parts[$0.name] != nil }
    try await context.db.transaction { tx in
      try await tx.lock("import \(user)")
      for part in known { try await part.restore(file.parts[part.name] ?? .null, for: user, in: tx) }
    }
    let imported = known.map(\.name)
    return AccountImport(imported: imported, skipped: Set(file.parts.keys).subtracting(imported).sorted())
  }

  /// An upload skips the gateway's check of depth, and decoding recurses.
  private static func depth(ofJSON data: Data) -> Int {
    var (depth, deepest, isInString, isEscaped) = (0, 0, false, false)
    for byte in data {
      switch Unicode.Scalar(byte) {
      case _ where isEscaped: isEscaped = false
      case "\\": isEscaped = true
      case "\"": isInString.toggle()
      case "[" where !isInString, "{" where !isInString: depth += 1
      case "]" where !isInString, "}" where !isInString: depth -= 1
      default: continue
      }
      deepest = max(deepest, depth)
    }
    return deepest
  }
}
