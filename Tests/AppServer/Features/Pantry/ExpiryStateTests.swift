import API
import PantryFeature
import TestSupport
import Testing

@Suite struct ExpiryStateTests {
  @Test(arguments: [
    ("2027-03-10", "2027-03-10"), ("2027-03-20", "2027-03-13"), (nil, "2027-03-13"),
  ])
  func openingOnlyShortens(due: String?, expected: String) {
    var expiry = ExpiryState(expiresOn: due.map(day))
    expiry.open(on: day("2027-03-08"), keepsOpen: 5, isFrozen: false)
    #expect(expiry.expiresOn == day(expected))
    expiry.close()
    #expect(expiry == ExpiryState(expiresOn: due.map(day)))
  }

  @Test func theFreezerStopsTheClock() {
    var expiry = ExpiryState(expiresOn: day("2027-03-04"))
    expiry.freeze(on: day("2027-03-01"), keepsFrozen: 90)
    #expect(expiry.expiresOn == day("2027-05-30"))
    expiry.thaw(on: day("2027-04-01"), keepsOpen: nil)
    #expect(expiry.expiresOn == day("2027-04-04"))
  }

  @Test func nothingBringsBackWhatHasExpired() {
    var random = SeededRandom(seed: 3)
    for _ in 0..<300 {
      var expiry = ExpiryState(expiresOn: day("2027-03-01"))
      var today = day("2027-03-02")
      for _ in 0..<6 {
        today = today.advanced(by: random.int(0...5))
        switch random.int(0...3) {
        case 0:
          expiry.open(
            on: today,
            keepsOpen: random.int(0...9),
            isFrozen: random.pick([true, false])
          )
        case 1: expiry.freeze(on: today, keepsFrozen: random.int(0...90))
        case 2: expiry.thaw(on: today, keepsOpen: random.int(0...9))
        default: expiry.close()
        }
        #expect(expiry.expiresOn == day("2027-03-01"))
      }
    }
  }
}
