import API
import Database
import HTTPClient
import Jobs
import Media

/// Copies covers from a catalogue's file server, which is outside its API and its limits.
struct Covers: Sendable {
  static let job = JobKind<ComicIssue.ID>("comic-cover", concurrency: 1, attempts: 5)

  let db: Database
  let media: Media

  /// One that is waiting already keeps its time, so that looking again does not cut a pause short.
  static func enqueue(_ issues: [ComicIssue.ID], in db: some SQLRunner) async throws {
    guard !issues.isEmpty else { return }
    let waiting = Set<String>(
      try await db.rows(
        """
        SELECT key
        FROM job
        WHERE kind = \(job.name) AND failed_at IS NULL AND key = ANY(\(issues.map(\.description)))
        """
      )
    )
    let new = issues.filter { !waiting.contains($0.description) }
    try await job.enqueue(new.map { issue in (issue, nil, issue.description) }, in: db)
  }

  func fetch(_ job: Job<ComicIssue.ID>) async throws {
    let url: String? = try await db.first(
      "SELECT image_url FROM comic_issue WHERE id = \(job.work)"
    )
    guard let url else { return }
    let issue: SQL = "id = \(job.work) AND image_url = \(url)"
    do {
      let cover = try await media.fetch(url, as: .fitting(600), trust: .guarded)
      try await db.execute("UPDATE comic_issue SET cover_id = \(cover) WHERE \(issue)")
    } catch  where (error as? Problem)?.status == 422 || job.isLastAttempt {
      try await db.execute("UPDATE comic_issue SET image_url = NULL WHERE \(issue)")
    }
  }
}
