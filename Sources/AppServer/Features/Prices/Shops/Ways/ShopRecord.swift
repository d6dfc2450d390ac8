import ScraperContract

/// What Magpie remembers of a shop.
struct ShopRecord: Decodable, Sendable {
  /// The way that last read a page.
  var way: FetchWay?
  /// How often a cheaper way has been tried in vain since the shop got its way.
  var trials = 0
  var hasTrialPlanned = false
  var isTrialDue = false
  /// How many pauses in a row the shop has had.
  var blocks = 0
  /// A reading of the last minute is on record.
  var wasJustRead = false
  /// The attempts since the shop last gave a page, oldest first.
  var failures: [Attempt] = []

  /// A run of readings leaves one attempt a minute, so a healthy shop costs few writes.
  func learnsNothing(from attempt: Attempt) -> Bool {
    attempt.outcome == .read && attempt.way == way && wasJustRead && failures.isEmpty
  }

  /// The attempts at a page that were cut short before its ways ran out.
  func openEscalation(to page: String) -> [Attempt] {
    let attempts = failures.filter { $0.page == page }
    return attempts.reversed().prefix { !$0.endsEscalation }.reversed()
  }

  /// The pages that scheduled checks could get in no way.
  var refusedPages: Set<String> {
    let scheduled = failures.filter { !$0.isRequested }
    let refused = scheduled.filter(\.outcome.isRefusal).map(\.page)
    return Set(scheduled.filter(\.endsEscalation).map(\.page)).intersection(refused)
  }

  /// A limit that is still there after Magpie has waited is aimed at the client, and not at its
  /// pace.
  func keepsLimiting(_ way: FetchWay) -> Bool {
    let limits = failures.count { failure in
      failure.way == way && failure.outcome == .rateLimited && !failure.isRequested
    }
    return limits >= 2
  }
}
