import API
import Localization
import Money

extension TrackingRecord {
  /// What an import tells of a tracking.
  var facts: [LocalizedText] {
    var facts = [rule.summary]
    if !tags.isEmpty { facts.append(LocalizedText("tags: {tags}", ["tags": tagList])) }
    if self.private { facts.append(LocalizedText("private", context: "import report")) }
    if paused { facts.append(LocalizedText("paused", context: "import report")) }
    return facts
  }

  func changes(since old: TrackingRecord) -> [LocalizedText] {
    var changes: [LocalizedText] = []
    if rule != old.rule {
      changes.append(LocalizedText(joining: [old.rule.summary, rule.summary], separator: " → "))
    }
    if tags != old.tags {
      changes.append(LocalizedText("tags: {old} → {new}", ["old": old.tagList, "new": tagList]))
    }
    if self.private != old.private {
      changes.append(
        self.private ? LocalizedText("now private") : LocalizedText("no longer private")
      )
    }
    if paused != old.paused {
      changes.append(paused ? LocalizedText("now paused") : LocalizedText("no longer paused"))
    }
    return changes
  }

  private var tagList: LocalizedText {
    tags.isEmpty
      ? LocalizedText("none", context: "tags") : LocalizedText(joining: tags, separator: ", ")
  }
}

extension AlertRule {
  fileprivate var summary: LocalizedText {
    switch self {
    case .always: return LocalizedText("alert on any drop")
    case .never, .unknown: return LocalizedText("no alerts")
    case .percent(let percent):
      return LocalizedText("alert at {percent}% off", ["percent": "\(percent)"])
    case .target(let amount, let currency):
      let price = currency.map { Money(amount, $0).description } ?? amount.text(minimumDecimals: 2)
      return LocalizedText("target {price}", ["price": price])
    }
  }
}
