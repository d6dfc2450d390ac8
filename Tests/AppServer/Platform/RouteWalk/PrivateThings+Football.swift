import API
import Database
import Foundation
import MagpieClient
import TestStack

extension PrivateThings {
  static let football = PrivateThings(shared: [
    "/football/matches", "/football/leagues", "/football/teams", "/football/follows",
  ]) { stack, owner in
    let id = FootballTicket.ID()
    try await stack.db.execute(
      """
      INSERT INTO football_ticket
      VALUES (\(owner.id), \(id), 10, '[]', '{}', false, \(stack.clock.now))
      """
    )
    return ["/football/tickets": id]
  }
}
