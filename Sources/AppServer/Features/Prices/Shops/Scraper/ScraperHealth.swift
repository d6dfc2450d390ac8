import Foundation
import Runtime
import ScraperContract
import Service

/// What `magpie doctor` says about the scraper, its sandbox and its browser. It contacts no shop.
struct ScraperHealth: Sendable {
  private static let samplePage = """
    <h1>Sample</h1><script type="application/ld+json">{"@type": "Product", "name": "Sample", "offers":
    {"@type": "Offer", "price": "12.34", "priceCurrency": "EUR", "availability": "InStock"}}</script>
    """
  private static let untested = HealthCheck.Diagnosis.warning(
    "The scraper did not answer its self-test.",
    mend: "Mend the scraper first."
  )

  let settings: CheckSettings

  var checks: [HealthCheck] {
    [
      HealthCheck("scraper", run: scraper), HealthCheck("sandbox", run: sandbox),
      HealthCheck("browser", run: browser),
    ]
  }

  private func scraper() async -> HealthCheck.Diagnosis {
    let mend = "Install magpie-scraper beside the server, or set MAGPIE_SCRAPER."
    do {
      let finished = try await Subprocess.run(
        settings.scraperPath,
        ["--price-only", "--html", "-", "https://shop.example/sample"],
        environment: settings.scraperEnvironment,
        input: Array(Self.samplePage.utf8),
        errors: .withOutput,
        deadline: settings.deadline
      )
      guard finished.text.contains("12.34") else {
        let isSetting = finished.exit == .code(2)
        return .broken(
          "It cannot read a sample page: \(finished.text.prefix(200))",
          mend: isSetting ? "Correct that setting." : mend
        )
      }
      return .good("It reads a sample page.")
    } catch {
      return .broken("\(error)", mend: mend)
    }
  }

  private func sandbox() async -> HealthCheck.Diagnosis {
    guard let test = await selfTest(adding: ["MAGPIE_CHROMIUM": "off"]) else {
      return Self.untested
    }
    guard let problem = test.sandboxProblem else { return .good("The scraper runs confined.") }
    return .warning(
      "The scraper reads strangers' pages with the secret key in reach. \(problem)",
      mend: "Install bubblewrap, allow user namespaces, and leave MAGPIE_SANDBOX on."
    )
  }

  private func browser() async -> HealthCheck.Diagnosis {
    guard let test = await selfTest(adding: [:]) else { return Self.untested }
    guard test.hasBrowser else {
      return .warning(
        "There is none, so shops that want one give no price.",
        mend: "Install chromium, or name a browser in MAGPIE_CHROMIUM."
      )
    }
    guard let problem = test.browserProblem else { return .good("It renders a sample page.") }
    return .broken(
      problem,
      mend:
        """
        Allow user namespaces, which its sandbox needs, or set MAGPIE_CHROMIUM to another one or \
        to off.
        """
    )
  }

  private func selfTest(adding variables: [String: String]) async -> ScraperSelfTest? {
    let finished = try? await Subprocess.run(
      settings.scraperPath,
      ["--self-test"],
      environment: settings.scraperEnvironment.merging(variables) { $1 },
      errors: .discarded,
      deadline: settings.deadline
    )
    return finished.flatMap {
      try? JSONDecoder().decode(ScraperSelfTest.self, from: Data($0.output))
    }
  }
}
