import Crypto
import ScraperContract

/// Fetches one page by ever dearer ways, as `FetchWayPolicy` says and each in the shop's turn, and
/// remembers what happened.
struct EscalatingFetch<Answer: ShopAnswer>: Sendable {
  struct Result: Sendable {
    /// Nil when not even the first way had its turn.
    let answer: Answer?
    /// The shop had no turn for a further way. The next fetch of the page starts with that way.
    let wasCutShort: Bool
  }

  let url: String
  let visit: ShopVisit
  let wantsScripts: Bool
  let turns: ShopTurns
  let budget: ShopBudget
  /// Nil when it gave up before it asked the shop.
  let fetch: @Sendable (FetchWay?) async throws -> Answer?

  private var memory: ShopMemory { ShopMemory(db: budget.db, clock: budget.clock) }

  /// The caller has taken the first turn.
  func run() async throws -> Result {
    var shop =
      if let known = visit.record { known } else { try await memory.record(of: visit.shop) }
    let blocksAtStart = shop.blocks
    var wayPolicy = try await wayPolicy(at: shop)
    var answers: [Answer] = []
    var step = wayPolicy.step(at: shop)
    while case .fetch(let way) = step {
      if !answers.isEmpty {
        // Another check may have found meanwhile that no way works.
        let isPaused = shop.blocks > blocksAtStart
        let turn = isPaused ? nil : try await turns.waitForNext()
        guard turn == .taken else {
          // At a shop that is to be left alone, a refusal is the answer for now.
          return Result(
            answer: answers.mostTelling,
            wasCutShort: turn == .busy || !wayPolicy.wasRefused
          )
        }
      }
      guard let answer = try await fetch(way) else {
        return Result(answer: answers.mostTelling, wasCutShort: true)
      }
      answers.append(answer)
      var attempt = attempt(of: answer, asked: way, page: wayPolicy.page)
      if !attempt.gavePage { shop = try await memory.record(of: visit.shop) }
      wayPolicy.attempts.append(attempt)
      step = wayPolicy.step(at: shop)
      attempt.endsEscalation = !step.isFetch
      try await remember(attempt, answer: answer, next: step, at: shop)
    }
    return Result(answer: answers.mostTelling, wasCutShort: false)
  }

  private func wayPolicy(at shop: ShopRecord) async throws -> FetchWayPolicy {
    let page = Array(SHA256.digest(Array(url.utf8)).prefix(9)).base64URL
    var wayPolicy = FetchWayPolicy(
      page: page,
      wantsScripts: wantsScripts,
      wasReadBefore: visit.wasReadBefore,
      isRequested: visit.isRequested
    )
    wayPolicy.attempts = shop.openEscalation(to: page)
    if !wayPolicy.step(at: shop).isFetch { wayPolicy.attempts = [] }
    // A trial takes time, and only a page that is known to be readable can tell whether a way
    // works.
    let suitsTrial =
      visit.wasReadBefore && !visit.isRequested && !wantsScripts && wayPolicy.attempts.isEmpty
    if shop.isTrialDue, suitsTrial {
      wayPolicy.isTrial = try await memory.takeTrial(at: visit.shop, after: shop)
    }
    return wayPolicy
  }

  /// A scraper that crashed or refused the request reports no ways, which ends the escalation.
  private func attempt(of answer: Answer, asked: FetchWay?, page: String) -> Attempt {
    let way = answer.fetch?.way ?? asked ?? .plain
    return Attempt(
      page: page,
      way: way,
      outcome: answer.outcome,
      ways: answer.fetch?.ways ?? [way],
      isRequested: visit.isRequested
    )
  }

  private func remember(
    _ attempt: Attempt,
    answer: Answer,
    next step: FetchWayPolicy.Step,
    at shop: ShopRecord
  ) async throws {
    try await budget.noteRequest(to: visit.shop, retryAfter: answer.retryAfter)
    if !shop.learnsNothing(from: attempt) {
      try await memory.add(attempt, answer: answer, at: visit.shop)
    }
    // A shop that named its own time needs no second pause on top.
    if case .pause(let seconds) = step, answer.retryAfter == nil {
      try await budget.pause(visit.shop, seconds: seconds)
    }
    if step == .stop, attempt.gavePage, shop.blocks > 0 {
      try await budget.endPause(of: visit.shop)
    }
    if attempt.outcome == .read, !wantsScripts {
      try await memory.adoptWay(of: attempt, at: visit.shop, after: shop)
    }
  }
}

extension Attempt {
  fileprivate var gavePage: Bool { outcome == .read || outcome == .noProduct }
}

extension FetchWayPolicy.Step {
  fileprivate var isFetch: Bool {
    if case .fetch = self { true } else { false }
  }
}
