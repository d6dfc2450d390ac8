import API
import Database
import Service

/// People without an account. The user who adds one keeps their side of the ledger.
struct Guests: Sendable {
  private static let mostPerUser = 100

  let db: Database

  func addRoutes(to routes: Router) {
    routes.on(SharedCostRoutes.addGuest) { call in
      try await db.transaction { tx in
        try await Self.add(named: call.input.name, for: call.user, in: LockedLedger(in: tx))
      }
    }
    routes.on(SharedCostRoutes.renameGuest) { call in
      try await db.transaction { tx in
        var guest = try await tx.guest(call.path, of: call.user)
        let others = try await tx.guests(of: call.user).filter { $0.id != guest.id }
        guest.name = try Self.checked(call.input.name, beside: others)
        try await tx.execute("UPDATE ledger_guest SET name = \(guest.name) WHERE id = \(guest.id)")
        return guest
      }
    }
    routes.perform(SharedCostRoutes.removeGuest) { call in
      try await db.transaction { tx in
        try await remove(call.path, of: call.user, in: LockedLedger(in: tx))
      }
    }
  }

  static func add(
    named name: String,
    for user: User.ID,
    in locked: LockedLedger
  ) async throws -> Friend {
    let others = try await locked.tx.guests(of: user)
    guard others.count < mostPerUser else {
      throw Problem(409, "too-many", .tooManyGuests(limit: mostPerUser))
    }
    let guest = Friend(guest: User.ID(), name: try checked(name, beside: others))
    try await locked.tx.execute(
      "INSERT INTO ledger_guest (id, owner_id, name) VALUES (\(guest.id), \(user), \(guest.name))"
    )
    return guest
  }

  private static func checked(_ name: String, beside others: [Friend]) throws -> String {
    let name = try name.checked("name", length: 1...100)
    guard !others.contains(where: { $0.name.lowercased() == name.lowercased() }) else {
      throw Problem(409, "name-taken", .guestNameTaken, field: "name")
    }
    return name
  }

  /// Their row stays, so that old entries keep the name.
  private func remove(_ id: User.ID, of user: User.ID, in locked: LockedLedger) async throws {
    let guest = try await locked.tx.guest(id, of: user)
    let hasOpenDebts: Bool = try await locked.tx.one(
      """
      SELECT EXISTS (SELECT FROM \(Ledger.entries(of: id)) GROUP BY person_id, currency
        HAVING sum(amount) <> 0)
      """
    )
    guard !hasOpenDebts else {
      throw Problem(409, "open-debts", .openDebts(name: guest.name))
    }
    try await locked.tx.execute("UPDATE ledger_guest SET is_removed = true WHERE id = \(id)")
  }
}
