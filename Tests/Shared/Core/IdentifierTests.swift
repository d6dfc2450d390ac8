import API
import Foundation
import TestSupport
import Testing

@Suite struct IdentifierTests {
  @Test func idsAgreeWithFoundation() {
    var random = SeededRandom(seed: 4)
    for _ in 0..<500 {
      var text = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx".map {
        $0 == "x" ? random.pick(Array("0123456789abcdefABCDEF")) : $0
      }
      #expect(User.ID(String(text))?.uuid == UUID(uuidString: String(text)))
      #expect(User.ID(String(text))?.description == String(text).lowercased())
      text[random.int(0...35)] = random.pick(Array("g/:@`é "))
      #expect(User.ID(String(text)) == nil)
    }
  }
}
