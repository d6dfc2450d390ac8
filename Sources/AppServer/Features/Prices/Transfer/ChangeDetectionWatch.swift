import API
import Foundation
import Money
import Service

/// The settings of a watch in changedetection.io, or of a tag, which has the same fields.
struct ChangeDetectionWatch {
  struct Limits {
    let minimum: Amount?
    let percent: Amount?
    let followsStock: Bool
    /// A change inside the limits leaves no snapshot, so the time between snapshots is unknown.
    let hidesChanges: Bool

    init(_ json: JSONSlice?) throws {
      let fields = try json?.fields() ?? [:]
      minimum = Amount(positive: fields["price_change_min"])
      percent = Amount(positive: fields["price_change_threshold_percent"])
      followsStock = fields["in_stock_processing"]?.lowercased() != "off"
      hidesChanges =
        minimum != nil || percent != nil || Amount(positive: fields["price_change_max"]) != nil
    }
  }

  let url: String
  let title: String?
  let tags: [String]
  let filters: [String]
  /// Otherwise it follows a page's text.
  let followsPrice: Bool
  let isPaused: Bool
  let isMuted: Bool
  /// Of a tag: its limits count in place of its watches' own.
  let overridesWatch: Bool
  let limits: Limits
  let currency: Currency?
  private(set) var lastReading: (time: Date, amount: Amount?)?

  init(_ json: JSONSlice) throws {
    let members = try json.members()
    let fields = try json.fields()
    func flag(_ name: String) -> Bool { fields[name]?.lowercased() == "true" }
    func texts(_ name: String) throws -> [String] {
      guard let list = members[name], list.isList else { return fields[name].map { [$0] } ?? [] }
      return try list.elements(atMost: 1000).compactMap { try $0.text() }.filter { !$0.isEmpty }
    }
    url = fields["url"] ?? ""
    title = fields["title"] ?? fields["page_title"]
    tags = try texts("tags")
    filters = try texts("include_filters") + texts("css_filter")
    followsPrice = fields["processor"]?.lowercased() == "restock_diff"
    isPaused = flag("paused")
    isMuted = flag("notification_muted")
    overridesWatch = flag("overrides_watch")
    limits = try Limits(members["processor_config_restock_diff"] ?? members["restock_settings"])
    let restock = try members["restock"]?.fields() ?? [:]
    currency = restock["currency"].flatMap(Currency.init)
    // After a failed check, `restock` is older than `last_checked`.
    let lastError = fields["last_error"]?.lowercased() ?? "false"
    guard lastError == "false", let checked = UInt32(fields["last_checked"] ?? "") else { return }
    guard let price = Amount(positive: restock["price"]) else { return }
    let isSoldOut = restock["in_stock"]?.lowercased() == "false"
    lastReading = (Date(timeIntervalSince1970: Double(checked)), isSoldOut ? nil : price)
  }

  /// A text watch's filter, if it is one CSS selector. XPath and JSON filters leave the choice to
  /// Magpie's reader.
  var selector: String? {
    guard !followsPrice, filters.count == 1, filters[0].count <= 500 else { return nil }
    return ["/", "(", "xpath", "json", "jq"].contains(where: filters[0].hasPrefix)
      ? nil : filters[0]
  }
}

extension Amount {
  /// A number as a program writes it, without grouping. Programs write 0 for none.
  init?(positive text: String?) {
    guard let text, let number = Double(text.replacing(",", with: ".")) else { return nil }
    guard number > 0, number < 1e12 else { return nil }
    self.init(millionths: Int64((number * 1e6).rounded()))
  }
}

extension AlertRule {
  /// Other trackers let a product have both. A tracking has one rule, so the target wins.
  init?(target: Amount?, in currency: Currency?, orPercent percent: Amount?) {
    if let target {
      self = .target(target, currency)
    } else if let percent {
      self = .percent(percent.approximation)
    } else {
      return nil
    }
  }
}
