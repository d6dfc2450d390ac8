import API
import Accounts
import Database
import Foundation
import Notifications
import Runtime
import ScraperContract

extension Alerts {
  static let daysUntilUnreadable = 3

  /// Each is sent once for a stretch of failures, which `since` names.
  func reportTrouble(with product: Recorder.Subject, cause: String?, since: Date, in tx: Transaction) async throws {
    func tell(_ users: [User.ID], about topic: String, _ body: LocalizedText) async throws {
      let name = AlertText.short(product.title)
      let title = LocalizedText(en: "Cannot read \(name)", it: "Impossibile leggere \(name)")
      let key = "\(topic) \(product.id) \(since.rfc3339())"
      try await outbox.add(
        users.map {
          NewNotification(
            user: $0, kind: .unreadable, title: title, body: body, path: product.id.appPath,
            subjectID: product.id.description, dedupeKey: key)
        }, in: tx)
    }
    if cause == FailureCause.selectorUnmatched.rawValue, let owner = product.selectorOwner {
      let body = LocalizedText(
        en: "Your selector no longer finds a price on the page. Pick the price again.",
        it: "Il tuo selettore non trova più un prezzo nella pagina. Scegli di nuovo il prezzo.")
      try await tell([owner], about: "selector", body)
    }
    let days = Int(clock.now.timeIntervalSince(since) / 86400)
    guard days >= Self.daysUntilUnreadable else { return }
    let body = LocalizedText(
      en: "\(product.shop) has given no price for \(days) days, so you may miss a drop. Magpie keeps trying.",
      it:
        "\(product.shop) non fornisce un prezzo da \(days) giorni: potresti perdere un calo. Magpie continua a provare."
    )
    try await tell(
      tx.rows("SELECT user_id FROM tracking WHERE product_id = \(product.id) AND NOT paused"), about: "days", body)
  }
}
