import API
import Database
import Foundation
import Runtime
import ScraperContract
import Service
import ShopLink

/// The circumstances of a request to a shop.
struct ShopVisit: Sendable {
  /// The name of the shop's budget.
  let shop: String
  var product: Product.ID?
  var wasReadBefore = false
  /// A user asked for it. A refusal then makes nobody wait longer.
  var isRequested = false
  /// Without one, the page is read in a process of its own.
  var batch: (any ScraperBatch)?
  /// The answer, if the shop says that the page is still the one that this was read from.
  var kept: Reading?
  /// What is remembered of the shop, if that has just been loaded.
  var record: ShopRecord?
}

/// Gets pages from shops, by whichever way works and within each shop's budget.
struct ShopVisitor: Sendable {
  /// How many seconds a check waits for a further turn at its shop.
  static let patience: TimeInterval = 120

  let settings: CheckSettings
  let scraper: any Scraping
  let budget: ShopBudget
  let browser: SharedBrowser

  /// Make one for a process, since each has a browser of its own.
  init(settings: CheckSettings, scraper: any Scraping, budget: ShopBudget) {
    self.settings = settings
    self.scraper = scraper
    self.budget = budget
    browser = SharedBrowser(scraper: scraper, idleTime: settings.browserIdleTime)
  }

  /// No `read` or `readInTurn` takes more seconds than this.
  var longestRead: TimeInterval {
    2 * (Self.patience + Double(settings.deadline.components.seconds))
  }

  /// Nil when a turn that is needed would come more than `patience` seconds from now.
  func readInTurn(
    _ request: ScrapeRequest,
    on visit: ShopVisit,
    patience: TimeInterval
  ) async throws -> Reading? {
    let turns = ShopTurns(at: visit.shop, of: budget, patience: patience)
    return try await inTime(request) {
      switch try await turns.waitForNext() {
      case .taken:
        var visit = visit
        // Other checks may have learnt something during the wait.
        visit.record = nil
        let result = try await escalate(request, on: visit, turns: turns)
        return result.wasCutShort ? nil : result.answer?.inPlainWords
      case .busy:
        return nil
      case .closed(let until):
        let message = "The shop asked to be left alone until \(until.rfc3339(decimals: 0))."
        var reading = Reading.failure(of: request, message, cause: .rateLimited)
        reading.status = .blocked
        return reading
      }
    }
  }

  /// For a caller that has taken the shop's turn already.
  func read(_ request: ScrapeRequest, on visit: ShopVisit) async throws -> Reading {
    let turns = ShopTurns(at: visit.shop, of: budget, patience: 2 * Self.patience)
    let reading = try await inTime(request) {
      let result = try await escalate(request, on: visit, turns: turns)
      // What a lower way saw, such as an empty page, is no verdict on the product.
      return result.wasCutShort && result.answer?.status != .blocked
        ? nil : result.answer?.inPlainWords
    }
    return reading ?? .failure(of: request, "The shop had no turn left for this page.")
  }

  /// Nil when the shop takes no request within `patience`.
  func wishList(at url: String, shop: String) async throws -> WishListPage? {
    let turns = ShopTurns(at: shop, of: budget, patience: Self.patience)
    guard try await turns.waitForNext() == .taken else { return nil }
    let visit = ShopVisit(shop: shop, isRequested: true)
    let escalation = EscalatingFetch(
      url: url,
      visit: visit,
      wantsScripts: false,
      turns: turns,
      budget: budget
    ) { way in
      try await scraper.wishList(at: url, by: way)
    }
    let result = try await escalation.run()
    return result.wasCutShort ? nil : result.answer
  }

  private func inTime(
    _ request: ScrapeRequest,
    _ work: @escaping @Sendable () async throws -> Reading?
  ) async throws -> Reading? {
    do {
      return try await budget.db.bookkeeping { try await withDeadline(.seconds(longestRead), work) }
    } catch is DeadlineExceeded {
      return .failure(of: request, "The shop took too long to answer.", cause: .timeout)
    }
  }

  private func escalate(
    _ request: ScrapeRequest,
    on visit: ShopVisit,
    turns: ShopTurns
  ) async throws -> EscalatingFetch<Reading>.Result {
    let wantsScripts = request.render == true
    let escalation = EscalatingFetch(
      url: request.url,
      visit: visit,
      wantsScripts: wantsScripts,
      turns: turns,
      budget: budget
    ) { way in
      var request = request
      request.way = way
      request.etag = visit.kept?.fetch?.etag
      var reading = try await fetch(request, on: visit, turns: turns)
      if var report = reading?.fetch, report.outcome == .unchanged {
        report.outcome = .read
        reading = visit.kept
        reading?.fetch = report
      }
      if let reading, !reading.url.hasSameHost(as: request.url) {
        try await chargeShop(behind: reading, visited: visit.shop)
      }
      return reading
    }
    return try await escalation.run()
  }

  /// A short link leads to another shop, which has had a request too.
  private func chargeShop(behind reading: Reading, visited: String) async throws {
    guard let link = try? ShopLink(text: reading.url), ShopBudget.name(for: link) != visited else {
      return
    }
    try await budget.noteRequest(to: ShopBudget.name(for: link), retryAfter: reading.retryAfter)
  }

  /// One attempt, in a turn that has been taken. Nil when it needed another turn, and got none.
  private func fetch(
    _ request: ScrapeRequest,
    on visit: ShopVisit,
    turns: ShopTurns
  ) async throws -> Reading? {
    let read: @Sendable (any ScraperBatch) async throws -> Reading? = { batch in
      if let reading = try await batch.read(request) { return reading }
      // The batch died. Alone, a page can take down only its own check.
      return try await turns.waitForNext() == .taken ? scraper.read(request) : nil
    }
    guard request.way?.usesBrowser ?? (request.render == true) else {
      guard let batch = visit.batch else { return try await scraper.read(request) }
      return try await read(batch)
    }
    return try await browser.withPlace { batch, hasQueued in
      // Pages that queued for the browser must not reach their shop all at once.
      if hasQueued, try await turns.waitForNext() != .taken { return nil }
      return try await read(batch)
    }
  }
}

extension String {
  /// For links. Parsing them would cost much more.
  fileprivate func hasSameHost(as other: String) -> Bool {
    func origin(_ link: String) -> [UInt8] {
      Array(link.utf8.split(separator: UInt8(ascii: "/"), maxSplits: 2).prefix(2).joined())
    }
    return origin(self) == origin(other)
  }
}

extension Reading {
  /// What a browser or a relay says as it fails is for the administrator, who finds it in the
  /// shop's attempts.
  fileprivate var inPlainWords: Reading {
    guard let fetch, fetch.outcome == .wayBroken else { return self }
    var reading = self
    reading.message =
      fetch.way.usesBrowser
      ? "This page needs a browser, and the server's is not working."
      : "The service that fetches this shop's pages is not working."
    return reading
  }
}
