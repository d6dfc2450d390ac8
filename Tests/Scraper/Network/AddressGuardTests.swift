import HTTPClient
import Settings
import Testing

/// Pure functions only: nothing here opens a connection.
struct AddressGuardTests {
  @Test(arguments: [
    "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.31.255.255", "192.168.0.1", "169.254.1.1",
    "100.64.0.1", "224.0.0.1",
    "255.255.255.255",
    "[::1]", "[::]", "[fe80::1]", "[fd00::1]", "[::ffff:10.0.0.1]", "[64:ff9b::a00:1]",
    "[2002:c0a8:1::]", "0x7f.1",
    "2130706433", "localhost", "a.LOCALHOST.",
  ])
  func refusesPrivateHosts(host: String) {
    #expect(!AddressGuard().permitsLiteral(host: host))
  }

  @Test(arguments: [
    "172.32.0.1", "100.128.0.1", "11.0.0.1", "[2a00::1]", "[64:ff9b::b00:1]", "shop.example",
  ])
  func permitsPublicHosts(host: String) {
    #expect(AddressGuard().permitsLiteral(host: host))
  }

  @Test func permitsTheOperatorsRanges() throws {
    let ranges = try Environment(["MAGPIE_ALLOW_NETWORKS": "192.168.1.0/25, fd00::/8"]).value(
      of: .allowNetworks
    )
    #expect(
      ["192.168.1.127", "192.168.1.128", "[fd12::1]"].map(
        AddressGuard(allowed: ranges).permitsLiteral
      ) == [
        true, false, true,
      ]
    )
    #expect(throws: SettingError.self) {
      try Environment(["MAGPIE_ALLOW_NETWORKS": "10.0.0.0/33"]).value(of: .allowNetworks)
    }
  }
}
