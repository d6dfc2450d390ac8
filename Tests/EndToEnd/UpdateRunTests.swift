import API
import Database
import Foundation
import MagpieClient
import Runtime
import TestStack
import TestSupport
import Testing

@Suite struct UpdateRunTests {
  /// Imported links are due at once; one run gives each a price of 100.
  private func track(_ urls: [String], on magpie: Deployment, relay: Relay) async throws -> TestUser
  {
    let user = try await magpie.signUp()
    for url in urls { relay.serve(url, price: "100.00") }
    try await user.importing("urls", urls.joined(separator: "\n"))
    try await magpie.command("update-prices")
    return user
  }

  @Test func twoRunsShareTheWork() async throws {
    let (relay, urls) = (try await Relay(), (1...40).map { "https://shop.example/item-\($0)" })
    try await Deployment.run(settings: relay.settings) { magpie in
      let user = try await track(urls, on: magpie, relay: relay)
      for url in urls {
        relay.serve(url) {
          try await waitUntil("both runs have begun") {
            try await magpie.db.one("SELECT count(*) = 2 FROM update_run WHERE checks_all")
          }
          return .shopPage(price: "90.00")
        }
      }
      async let other = magpie.command("update-prices", "--all")
      #expect(
        try await [magpie.command("update-prices", "--all"), other].allSatisfy {
          $0.exit == .code(0)
        }
      )
      #expect(relay.fetched.sorted() == (urls + urls).sorted())
      #expect(try await user.inbox().count == urls.count)
    }
  }

  @Test func theNextRunCarriesOnAfterAKill() async throws {
    let (relay, urls) = (try await Relay(), (1...10).map { "https://shop.example/item-\($0)" })
    try await Deployment.run(settings: relay.settings) { magpie in
      let (user, killed) = (try await track(urls, on: magpie, relay: relay), Recorder<Bool>())
      for (index, url) in urls.enumerated() {
        relay.serve(url) {
          if index >= 4 { try await waitUntil("the run is dead") { !killed.all.isEmpty } }
          return .shopPage(price: "90.00")
        }
      }
      let run = try await magpie.start("magpie-server", ["update-prices", "--all"])
      try await waitUntil("part of it is done") { try await user.inbox().count == 4 }
      run.kill()
      await run.wait()
      killed.add(true)
      try await waitUntil("its claims are free") {
        try await magpie.db.one(
          "SELECT bool_and(claim_is_free(claimant, lease_until)) FROM product_check"
        )
      }
      #expect(try await magpie.command("update-prices").text.hasPrefix("Checked 6 products"))
      #expect(try await user.inbox().count == urls.count)
    }
  }

  @Test func requestsToOneShopKeepTheirDistance() async throws {
    let (relay, urls) = (try await Relay(), (1...4).map { "https://shop.example/item-\($0)" })
    try await Deployment.run(
      settings: relay.settings.merging(["MAGPIE_SHOP_INTERVAL": "0.5"]) { $1 }
    ) { magpie in
      _ = try await track(urls, on: magpie, relay: relay)
      // A busy machine can delay one request and so shorten a gap, but never the whole stretch from
      // the first turn.
      let start = ContinuousClock.now
      async let other = magpie.command("update-prices", "--all")
      _ = try await (magpie.command("update-prices", "--all"), other)
      #expect(relay.fetched.count == 8 && (relay.times.all.last ?? start) - start >= .seconds(1.5))
    }
  }

  @Test func pagesThatQueueInTheScraperAreNotTakenForAHang() async throws {
    let folder = try TemporaryFolder()
    // Each answer is in time, counted from when the scraper had room for its page.
    let script = """
      #!/bin/bash
      echo started >>'\(folder.path)/starts'
      for round in 1 2; do
        sleep 3.5
        for _ in {1..64}; do read -r line && echo "$line"; done |
          sed 's/^{/{"status":"not_found","reader":1,/'
      done
      """
    let scraper = try folder.write(script.utf8, to: "scraper")
    try FileManager.default.setAttributes([.posixPermissions: 0o755], ofItemAtPath: scraper)
    try await Deployment.run(settings: ["MAGPIE_SCRAPER": scraper, "MAGPIE_CHECK_TIMEOUT": "5"]) {
      magpie in
      let links = (1...128).map { "https://shop.example/item-\($0)" }
      try await magpie.signUp().importing("urls", links.joined(separator: "\n"))
      #expect(try await magpie.command("update-prices").text.contains("Checked 128 "))
      #expect(try String(contentsOfFile: folder.path + "/starts", encoding: .utf8) == "started\n")
    }
  }

  @Test(arguments: ["kill -SEGV $$", "sleep 600", "yes | tr -d '\\n'"])
  func aScrapersFaultFailsOneCheck(fault: String) async throws {
    let folder = try TemporaryFolder()
    let script = """
      #!/bin/bash
      while read -r line; do
        if [[ $line == *poison* ]]; then \(fault); fi
        '\(builtExecutable("magpie-scraper"))' "$@" <<<"$line"
      done
      """
    let scraper = try folder.write(script.utf8, to: "scraper")
    try FileManager.default.setAttributes([.posixPermissions: 0o755], ofItemAtPath: scraper)
    let relay = try await Relay()
    let settings = [
      "MAGPIE_SCRAPER": scraper, "MAGPIE_CHECK_TIMEOUT": fault.hasPrefix("sleep") ? "5" : "60",
    ]
    try await Deployment.run(settings: relay.settings.merging(settings) { $1 }) { magpie in
      let user = try await track(
        ["poison", "kettle", "toaster"].map { "https://shop.example/\($0)" },
        on: magpie,
        relay: relay
      )
      #expect(
        try await user.client.call(TrackingRoutes.list, TrackingQuery()).items.map(\.product.status)
          == [
            .inStock, .inStock, .error,
          ]
      )
    }
    withExtendedLifetime(folder) {}
  }
}
