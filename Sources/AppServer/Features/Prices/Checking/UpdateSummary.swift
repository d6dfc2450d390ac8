import API

public struct UpdateSummary: Codable, Sendable {
  /// When the run began. Other runs may take some of them.
  public let due: Int
  public private(set) var checked = 0
  public private(set) var fell = 0
  public private(set) var rose = 0
  public private(set) var unavailable = 0
  public private(set) var blocked = 0
  public private(set) var failed = 0
  public private(set) var alerts = 0
  /// Still due at the end: at a shop that is paused, or with another run.
  public internal(set) var left = 0
  var wasInterrupted = false

  init(due: Int) {
    self.due = due
  }

  mutating func add(_ outcome: CheckOutcome) {
    checked += 1
    alerts += outcome.alerts
    if outcome.direction == .down { fell += 1 }
    if outcome.direction == .up { rose += 1 }
    switch outcome.status {
    case .inStock: break
    case .outOfStock, .noOffer: unavailable += 1
    case .blocked: blocked += 1
    case .pending, .error, .notFound, .notProduct, .unknown: failed += 1
    }
  }

  var progressLine: String {
    let total = max(due, checked, 1)
    let width = 30
    let filled = checked * width / total
    let bar = String(repeating: "#", count: filled) + String(repeating: ".", count: width - filled)
    return
      "[\(bar)] \(checked)/\(total), \(fell) down, \(blocked + failed) unread"
  }

  func report(seconds: Double) -> String {
    let unchanged = checked - fell - rose - unavailable - blocked - failed
    let products = checked == 1 ? "1 product" : "\(checked) products"
    let raised = alerts == 1 ? "1 alert" : "\(alerts) alerts"
    var report = """
      Checked \(products) in \((seconds * 10).rounded() / 10) s: \(fell) down, \(rose) up, \
      \(unchanged) unchanged, \(unavailable) unavailable, \(blocked) blocked, \(failed) failed. \
      \(raised) raised.
      """
    if wasInterrupted { report = "Interrupted. " + report }
    if left > 0 { report += " \(left) left for a later run." }
    return report
  }
}
