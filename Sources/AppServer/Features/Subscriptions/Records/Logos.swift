import API
import Database
import Foundation
import Jobs
import Media
import Service

/// Fetches each service's own icon once, so that no service sees who is looking at the list.
struct Logos: Sendable {
  static let job = JobKind<Subscription.ID>("subscription-logo", attempts: 3)
  /// Where sites keep an icon by convention, the largest first.
  private static let paths = [
    "/apple-touch-icon.png", "/apple-touch-icon-precomposed.png", "/favicon.png", "/favicon.ico",
  ]

  let context: Context
  let media: Media

  func enqueue(for record: SubscriptionRecord, in db: some SQLRunner) async throws {
    let site = site(of: record)
    let isNew = try await db.affectsRow(
      """
      UPDATE subscription
      SET logo_site = \(site), logo_id = NULL
      WHERE id = \(record.id) AND logo_site IS DISTINCT FROM \(site)
      """
    )
    if isNew, site != nil {
      try await Self.job.enqueue(record.id, key: record.id.description, in: db)
    }
  }

  /// For subscriptions from before there were logos, or from while public sources were off.
  func enqueueMissing() async throws {
    try await SubscriptionRecord.inBatches(where: "logo_site IS NULL", in: context.db) { records in
      for record in records where site(of: record) != nil {
        try await enqueue(for: record, in: context.db)
      }
    }
  }

  func fetch(_ job: Job<Subscription.ID>) async throws {
    let db = context.db
    let site: String? = try await db.first(
      "SELECT logo_site FROM subscription WHERE id = \(job.work) AND logo_site IS NOT NULL"
    )
    guard let site else { return }
    for path in Self.paths {
      do {
        let logo = try await media.fetch(site + path, as: .fitting(128))
        try await db.execute(
          "UPDATE subscription SET logo_id = \(logo) WHERE id = \(job.work) AND logo_site = \(site)"
        )
        return
      } catch  where job.isLastAttempt || (error as? Problem)?.status == 422 {
        // Without an icon, the subscription keeps its initial.
      }
    }
  }

  private func site(of record: SubscriptionRecord) -> String? {
    if let parts = record.url.flatMap(URLComponents.init(string:)), let scheme = parts.scheme,
      let host = parts.encodedHost
    {
      return "\(scheme)://\(host)" + (parts.port.map { ":\($0)" } ?? "")
    }
    guard context.settings.usesPublicSources else { return nil }
    return KnownService.named(in: record.name)?.site.map { "https://\($0)" }
  }
}
