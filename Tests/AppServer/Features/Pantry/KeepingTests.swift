import API
import PantryFeature
import TestSupport
import Testing

@Suite struct KeepingTests {
  @Test(arguments: [("2027-03-10", "2027-03-10"), ("2027-03-20", "2027-03-13"), (nil, "2027-03-13")])
  func openingOnlyShortens(due: String?, expected: String) {
    var keeping = Keeping(expiresOn: due.map(day))
    keeping.open(on: day("2027-03-08"), keepsOpen: 5, isFrozen: false)
    #expect(keeping.expiresOn == day(expected))
    keeping.close()
    #expect(keeping == Keeping(expiresOn: due.map(day)))
  }

  @Test func theFreezerStopsTheClock() {
    var keeping = Keeping(expiresOn: day("2027-03-04"))
    keeping.freeze(on: day("2027-03-01"), keepsFrozen: 90)
    #expect(keeping.expiresOn == day("2027-05-30"))
    keeping.thaw(on: day("2027-04-01"), keepsOpen: nil)
    #expect(keeping.expiresOn == day("2027-04-04"))
  }

  @Test func nothingBringsBackWhatHasExpired() {
    var random = SeededRandom(seed: 3)
    for _ in 0..<300 {
      var (keeping, today) = (Keeping(expiresOn: day("2027-03-01")), day("2027-03-02"))
      for _ in 0..<6 {
        today = today.advanced(by: random.int(0...5))
        switch random.int(0...3) {
        case 0: keeping.open(on: today, keepsOpen: random.int(0...9), isFrozen: random.pick([true, false]))
        case 1: keeping.freeze(on: today, keepsFrozen: random.int(0...90))
        case 2: keeping.thaw(on: today, keepsOpen: random.int(0...9))
        default: keeping.close()
        }
        #expect(keeping.expiresOn == day("2027-03-01"))
      }
    }
  }
}
