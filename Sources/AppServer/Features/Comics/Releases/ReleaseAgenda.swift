import API
import Accounts
import Agenda
import Database

struct ReleaseAgenda: AgendaSource {
  let db: Database

  /// The id has no date in it, so a calendar moves a delayed issue and does not show it twice.
  func items(for user: User, on days: ClosedRange<Day>) async throws -> [AgendaItem] {
    try await Release.all(on: days, where: "user_id = \(user.id)", in: db).map {
      AgendaItem(
        id: "comic-release-\($0.id)", kind: "comic-release",
        title: LocalizedText(en: "\($0.name) comes out", it: "Esce \($0.name)")[user.language], detail: $0.title,
        date: $0.onSaleDate, path: $0.path)
    }
  }
}
