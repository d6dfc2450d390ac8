import Foundation
import Runtime
import ScraperContract

/// Decides how to get one page: from what the shop did lately to the next way, or to a pause.
struct FetchWayPolicy: Sendable {
  enum Step: Equatable {
    /// Nil leaves the choice to the scraper, which takes its cheapest way.
    case fetch(FetchWay?)
    case stop
    /// Stop, and leave the shop alone.
    case pause(seconds: TimeInterval)
  }

  /// How many pages that were never read must be refused before their shop is paused.
  static let severalPages = 3

  let page: String
  /// Someone asked for the page's scripts to be run.
  var wantsScripts = false
  var wasReadBefore = false
  var isRequested = false
  /// The ways below the shop's own get another chance.
  var isTrial = false
  /// What has been tried for this page, oldest first.
  var attempts: [Attempt] = []

  var wasRefused: Bool { attempts.contains(where: \.outcome.isRefusal) }

  /// Six hours, doubling with each trial that failed, up to a week.
  static func secondsUntilTrial(after trials: Int) -> TimeInterval {
    min(.hours(6) * pow(2, Double(trials)), .days(7))
  }

  func step(at shop: ShopRecord) -> Step {
    guard let last = attempts.last else { return .fetch(firstWay(at: shop)) }
    // Knocking again at once under another name is not what the shop asked for.
    if last.outcome == .rateLimited { return pause(shop) }
    if isFinal(last, at: shop) { return .stop }
    if let way = nextWay(among: last.ways, at: shop) { return .fetch(way) }
    return blamesShop(shop, ways: last.ways) ? pause(shop) : .stop
  }

  private func firstWay(at shop: ShopRecord) -> FetchWay? {
    guard !isTrial else { return nil }
    var usual = shop.way
    if let way = usual, !suits(way) { usual = nil }
    guard let lastFailure = shop.failures.last else { return usual }
    guard shop.keepsLimiting(usual ?? lastFailure.way) else { return usual }
    let unlimited = lastFailure.ways.first { way in suits(way) && !shop.keepsLimiting(way) }
    return unlimited ?? usual
  }

  private func isFinal(_ attempt: Attempt, at shop: ShopRecord) -> Bool {
    // A way on trial is believed only when it reads the product.
    if isTrial, attempt.way < usualWay(of: shop, among: attempt.ways) {
      return attempt.outcome == .read
    }
    return switch attempt.outcome {
    case .read, .unchanged, .noProduct, .rateLimited: true
    case .challenge, .captcha, .refused, .cutOff, .wayBroken: false
    case .needsScripts: attempt.way.usesBrowser && !wasRefused
    // Behind a fallback, the fault may be the proxy's or the relay's.
    case .failed: !attempt.way.isFallback
    }
  }

  private func nextWay(among ways: [FetchWay], at shop: ShopRecord) -> FetchWay? {
    let usual = usualWay(of: shop, among: ways)
    let tried = attempts.map(\.way)
    var left = ways.filter { suits($0) && !tried.contains($0) }
    // Other headers would only bring the same empty page.
    if attempts.contains(where: { $0.outcome == .needsScripts }), !wasRefused {
      left.removeAll { !$0.mayRunScripts && $0 != usual }
    }
    if !isTrial, left.contains(usual) { return usual }
    return left.first
  }

  /// One link that is refused may be a bad link.
  private func blamesShop(_ shop: ShopRecord, ways: [FetchWay]) -> Bool {
    guard wasRefused else { return false }
    let usual = usualWay(of: shop, among: ways)
    if wasReadBefore, attempts.contains(where: { $0.way == usual }) { return true }
    return shop.refusedPages.union([page]).count >= Self.severalPages
  }

  /// Ten minutes, doubling with each pause in a row up to eleven hours. What a user asked for makes
  /// nobody wait.
  private func pause(_ shop: ShopRecord) -> Step {
    isRequested ? .stop : .pause(seconds: 600 * pow(2, Double(min(shop.blocks, 6))))
  }

  private func suits(_ way: FetchWay) -> Bool { !wantsScripts || way.mayRunScripts }

  /// The operator may have taken the shop's way away.
  private func usualWay(of shop: ShopRecord, among ways: [FetchWay]) -> FetchWay {
    ways.first { $0 == shop.way } ?? ways.first ?? .plain
  }
}
