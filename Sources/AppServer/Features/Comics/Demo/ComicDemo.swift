import API
import Database
import Money
import Service

/// Made-up series, as the user's own, so that the catalogue holds only what its sources said.
struct ComicDemo: Sendable {
  private static let samples = [
    (title: "Harbour Lights", publisher: "Demo Comics", out: 26, read: 21, nextIn: 0),
    (title: "The Clockwork Magpie", publisher: "Demo Comics", out: 12, read: 9, nextIn: 7),
    (title: "Orbit Patrol", publisher: "Sample Press", out: 7, read: 7, nextIn: 0),
    (title: "Night Garden", publisher: "Sample Press", out: 3, read: 0, nextIn: 7),
    (title: "Salt & Iron", publisher: "Demo Comics", out: 6, read: 6, nextIn: -120),
  ]

  let library: Library

  func fill(for users: [User.ID]) async throws {
    guard let user = users.first else { return }
    let today = try await library.view(for: user).today
    let wednesday = today.advanced(by: 3 - today.weekday)
    try await library.db.transaction { tx in
      let editor = try await LibraryEditor(user: user, tx: tx)
      var crossover: [ComicIssue.ID] = []
      for sample in Self.samples {
        // An issue comes every four weeks. A series that has ended has none to come.
        let isOngoing = sample.nextIn >= 0
        let toCome = isOngoing ? 2 : 0
        let dates = (-sample.out..<toCome).map { wednesday.advanced(by: sample.nextIn + 28 * $0) }
        let series = try await editor.addSeries(
          NewComicSeries(
            title: sample.title,
            year: dates[0].year,
            publisher: sample.publisher,
            description: "A made-up series, to show how Magpie keeps your place."
          )
        )
        let issues = try await editor.addIssues(
          dates.enumerated().map { index, day in
            NewComicIssue(number: "\(index + 1)", onSaleDate: day)
          },
          to: series
        )
        try await editor.follow(series, queue: library.queue)
        for (index, issue) in issues.prefix(sample.read).enumerated() {
          try await editor.mark(
            issue,
            isRead: true,
            on: min(today, dates[index].advanced(by: 9)),
            rating: index % 3 == 0 ? 4 : nil
          )
        }
        try await collect(issues, outOn: dates, today: today, with: editor)
        if isOngoing { try await editor.pull(series, since: wednesday.advanced(by: -2)) }
        crossover.append(issues[sample.out - 1])
      }
      try await editor.append(crossover, to: editor.list(named: "The Long Tide crossover"))
    }
  }

  /// The last half year's issues were bought on their day, and the first of an older series is
  /// wished for.
  private func collect(
    _ issues: [ComicIssue.ID],
    outOn dates: [Day],
    today: Day,
    with editor: LibraryEditor
  ) async throws {
    for (issue, day) in zip(issues, dates) {
      try await editor.addCoverPrice(Money(Amount(millionths: 3_990_000), .euro), to: issue)
      if (7...180).contains(day.distance(to: today)) {
        try await editor.hold(issue, as: Holding(kind: .owned, acquiredOn: day))
      }
    }
    try await editor.hold(issues[0], as: Holding(kind: .wished))
  }
}
