import ScraperContract
import Testing

@testable import Prices

@Suite struct FetchWayPolicyTests {
  private static let ownWays: [FetchWay] = [.plain, .honest, .browser]

  /// The ways that the ladder takes when each gives the outcome listed, and `pause` if it ends in
  /// one.
  private func escalate(
    with wayPolicy: FetchWayPolicy = FetchWayPolicy(page: "kettle"),
    at shop: ShopRecord = ShopRecord(),
    ways: [FetchWay] = ownWays,
    _ outcomes: [FetchWay: FetchOutcome],
    otherwise: FetchOutcome = .read
  ) -> String {
    var wayPolicy = wayPolicy
    while case .fetch(let asked) = wayPolicy.step(at: shop), wayPolicy.attempts.count < 10 {
      let suitable = ways.filter { !wayPolicy.wantsScripts || $0.mayRunScripts }
      let way = suitable.first { $0 == asked } ?? suitable[0]
      wayPolicy.attempts.append(
        Attempt(page: wayPolicy.page, way: way, outcome: outcomes[way] ?? otherwise, ways: ways)
      )
    }
    let ending = wayPolicy.step(at: shop) == .stop ? [] : ["pause"]
    return (wayPolicy.attempts.map(\.way.rawValue) + ending).joined(separator: " ")
  }

  private func failure(
    _ page: String,
    _ outcome: FetchOutcome = .refused,
    isRequested: Bool = false
  ) -> Attempt {
    Attempt(
      page: page,
      way: .plain,
      outcome: outcome,
      ways: Self.ownWays,
      isRequested: isRequested,
      endsEscalation: true
    )
  }

  @Test(
    arguments: [
      ([:], "plain"),
      ([.plain: .noProduct], "plain"),
      ([.plain: .failed], "plain"),
      ([.plain: .refused], "plain honest"),
      ([.plain: .cutOff, .honest: .captcha], "plain honest browser"),
      ([.plain: .needsScripts], "plain browser"),
      ([.plain: .needsScripts, .browser: .needsScripts], "plain browser"),
      ([.plain: .needsScripts, .browser: .wayBroken], "plain browser"),
      ([.plain: .needsScripts, .browser: .refused], "plain browser honest"),
      ([.plain: .rateLimited], "plain pause"),
    ] as [([FetchWay: FetchOutcome], String)]
  )
  func escalatesOnlyAsFarAsItMust(outcomes: [FetchWay: FetchOutcome], taken: String) {
    #expect(escalate(outcomes) == taken)
  }

  @Test func theFallbacksComeLast() {
    let taken = escalate(
      ways: FetchWay.allCases,
      [.proxy: .failed, .relay: .read],
      otherwise: .challenge
    )
    #expect(taken == "plain honest browser proxy proxy-browser relay")
  }

  @Test func startsWithTheShopsOwnWay() {
    let shop = ShopRecord(way: .browser)
    #expect(escalate(at: shop, [:]) == "browser")
    #expect(escalate(at: shop, [.browser: .wayBroken]) == "browser plain")
    #expect(escalate(at: shop, ways: [.plain, .honest], [.plain: .refused]) == "plain honest")
  }

  @Test func aPageThatWantsScriptsTakesNoOtherWay() {
    let wayPolicy = FetchWayPolicy(page: "kettle", wantsScripts: true, wasReadBefore: true)
    #expect(
      escalate(with: wayPolicy, at: ShopRecord(way: .honest), [.browser: .refused]) == "browser"
    )
  }

  @Test(arguments: [FetchOutcome.noProduct, .failed, .needsScripts, .refused])
  func aWayOnTrialIsBelievedOnlyWhenItReads(outcome: FetchOutcome) {
    let trial = FetchWayPolicy(page: "kettle", wasReadBefore: true, isTrial: true)
    #expect(
      escalate(with: trial, at: ShopRecord(way: .honest), [.plain: outcome]) == "plain honest"
    )
    #expect(escalate(with: trial, at: ShopRecord(way: .honest), [:]) == "plain")
  }

  @Test func aPauseTakesSeveralPagesOrOneThatWasRead() {
    func pauses(
      _ wayPolicy: FetchWayPolicy = FetchWayPolicy(page: "kettle"),
      after failures: [Attempt] = []
    ) -> Bool {
      escalate(with: wayPolicy, at: ShopRecord(failures: failures), [:], otherwise: .captcha)
        == "plain honest browser pause"
    }
    #expect(!pauses())
    #expect(!pauses(after: [failure("kettle"), failure("kettle"), failure("lamp")]))
    #expect(pauses(after: [failure("lamp"), failure("desk")]))
    #expect(!pauses(after: [failure("lamp"), failure("desk", .failed)]))
    #expect(!pauses(after: [failure("lamp"), failure("desk", isRequested: true)]))
    #expect(pauses(FetchWayPolicy(page: "kettle", wasReadBefore: true)))
    #expect(!pauses(FetchWayPolicy(page: "kettle", wasReadBefore: true, isRequested: true)))
  }

  @Test(arguments: [(0, 600.0), (1, 1200), (6, 38400), (500, 38400)])
  func pausesDouble(blocks: Int, seconds: Double) {
    let wayPolicy = FetchWayPolicy(page: "kettle", attempts: [failure("kettle", .rateLimited)])
    #expect(wayPolicy.step(at: ShopRecord(blocks: blocks)) == .pause(seconds: seconds))
  }

  @Test func aLimitThatOutlastsAPauseCountsAgainstItsWay() {
    let limited = failure("kettle", .rateLimited)
    #expect(escalate(at: ShopRecord(failures: [limited]), [:]) == "plain")
    #expect(escalate(at: ShopRecord(failures: [limited, limited]), [:]) == "honest")
  }
}
