import Foundation
import Runtime
import ScraperContract

/// Reads shops' pages. Tests may pass in their own.
public protocol Scraping: Sendable {
  /// In a process of its own. A crash or a hang is a reading with the status `error`.
  func read(_ request: ScrapeRequest) async throws -> Reading
  func wishList(at url: String, by way: FetchWay?) async throws -> WishListPage
  /// Keeps one process for many readings.
  func openBatch() -> any ScraperBatch
}

public protocol ScraperBatch: Sendable {
  /// Otherwise the first `read` waits for the process to start.
  func start() async
  /// Nil when the process ended before it answered, perhaps over another page.
  func read(_ request: ScrapeRequest) async throws -> Reading?
  func close() async
}

/// `magpie-scraper`, as a subprocess.
struct ScraperProcess: Scraping {
  static let outputLimit = 1 << 20

  let settings: CheckSettings
  /// For the processes that read one page each.
  private let places = FairSemaphore(8, share: 4)

  init(settings: CheckSettings) {
    self.settings = settings
  }

  func read(_ request: ScrapeRequest) async throws -> Reading {
    try await run(["--price-only", "--batch"], input: request.line()) { .failure(of: request, $0) }
  }

  /// Reads `html` in place of fetching, with all details.
  func read(_ request: ScrapeRequest, html: String) async throws -> Reading {
    var arguments = (request.selectors ?? []).map { "--also=\($0)" }
    if let variant = request.variant { arguments.append("--variant=\(variant)") }
    if request.explain == true { arguments.append("--explain") }
    // The browser has decoded the page. The byte order mark overrules what its meta tag still says.
    let page = Array("\u{FEFF}".utf8) + html.utf8
    return try await run(arguments + ["--html", "-", request.url], input: page) {
      .failure(of: request, $0)
    }
  }

  func wishList(at url: String, by way: FetchWay?) async throws -> WishListPage {
    let options = way.map { ["--way", $0.rawValue] } ?? []
    return try await run(options + ["--wishlist", url], input: []) {
      WishListPage(status: .error, items: [], message: $0)
    }
  }

  func openBatch() -> any ScraperBatch { BatchProcess(settings: settings) }

  private func run<Answer: Decodable>(
    _ arguments: [String],
    input: [UInt8],
    orElse failure: (String) -> Answer
  ) async throws -> Answer {
    do {
      let finished = try await places.holdingOne {
        try await Subprocess.run(
          settings.scraperPath,
          arguments,
          environment: settings.scraperEnvironment,
          input: input,
          deadline: settings.deadline,
          outputLimit: Self.outputLimit
        )
      }
      return (try? JSONDecoder().decode(Answer.self, from: Data(finished.output)))
        ?? failure("The scraper ended without an answer: \(finished.exit).")
    } catch {
      try Task.checkCancellation()
      return failure("The scraper failed. \(error)")
    }
  }
}

extension ScrapeRequest {
  func line() throws -> [UInt8] { try JSONEncoder().encode(self) + [10] }
}

extension Reading {
  static func failure(
    of request: ScrapeRequest,
    _ message: String,
    cause: FailureCause? = nil
  ) -> Reading {
    var reading = Reading(url: request.url, status: .error)
    reading.message = message
    reading.cause = cause
    return reading
  }
}
