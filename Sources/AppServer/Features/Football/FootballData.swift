import API
import Database
import Service

/// The followed teams and the placed tickets, in an account's export.
struct FootballData: PersonalData {
  struct Part: Codable {
    let follows: [String]
    let tickets: [PlacedTicket]
  }

  let name = "football"
  let recorder: FixtureRecorder

  func export(of user: User.ID, in tx: Transaction) async throws -> Part {
    try await Part(
      follows: Teams.followed(by: user, in: tx).map(\.name),
      tickets: Tickets.all(of: user, in: tx)
    )
  }

  func restore(_ part: Part, for user: User.ID, in tx: Transaction) async throws {
    _ = try part.follows.count.checked("follows", in: 0...Teams.maximumFollows)
    let names = try part.follows.map { try $0.checked("follows", length: 1...100) }
    for team in try await recorder.teams(named: Set(names), renaming: false, in: tx).values {
      try await Teams.follow(team, as: user, in: tx)
    }
    for ticket in part.tickets { try await Tickets.store(ticket, for: user, in: tx) }
  }

  /// Nothing here is of use to others, and foreign keys remove it all.
  func erase(_ user: User.ID, in tx: Transaction) async throws {}
}
