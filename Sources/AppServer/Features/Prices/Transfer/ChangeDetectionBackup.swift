import API
import Foundation
import Imports
import Localization
import Money
import Runtime
import Service

/// A changedetection.io backup. Each watch has a folder with an index of its snapshots; its
/// settings are in `watch.json` there, or in older backups all together in `url-watches.json`.
struct ChangeDetectionBackup {
  private let file: ImportFile
  private let files: [String: [UInt8]]
  private var watches: [String: ChangeDetectionWatch] = [:]
  private var tags: [String: ChangeDetectionWatch] = [:]

  static func rows(in file: ImportFile) throws -> [FileRow<TrackingImporter.Item>] {
    let backup = try ChangeDetectionBackup(file)
    let byLink = backup.watches.sorted { one, other in
      (one.value.url, one.key) < (other.value.url, other.key)
    }
    return try byLink.map { id, watch in
      try FileRow(LocalizedText("watch {id}", ["id": String(id.prefix(8))]), label: watch.url) {
        .tracking(try backup.tracking(of: watch, id: id))
      }
    }
  }

  private init(_ file: ImportFile) throws {
    self.file = file
    // Keyed by folder and name, so that a backup that was unpacked and zipped again in a folder
    // works too.
    let all = try file.unzipped {
      $0.lowercased().hasSuffix(".json") || $0.lowercased().hasSuffix(".txt")
    }
    let named = all.map { entry in
      (
        entry.key.lowercased().split(whereSeparator: "/\\".contains).suffix(2).joined(
          separator: "/"
        ),
        entry.value
      )
    }
    files = Dictionary(named) { $1 }
    (watches, tags) = try (settings(in: "watch.json"), settings(in: "tag.json"))
    // A newer release leaves the old file as it was at the upgrade, with watches that have been
    // deleted since.
    let current = name(ending: "changedetection.json")
    if let name = current ?? name(ending: "url-watches.json") {
      try json(name) { root in
        let root = try root.members()
        let listedTags = try root["settings"]?.members()["application"]?.members()["tags"]
        if watches.isEmpty { watches = try Self.settings(in: root["watching"]) }
        if tags.isEmpty { tags = try Self.settings(in: listedTags) }
      }
    }
    guard !watches.isEmpty else {
      throw Problem.unreadable(.notChangedetectionBackup)
    }
  }

  private func name(ending: String) -> String? {
    files.keys.first { $0 == ending || $0.hasSuffix("/" + ending) }
  }

  private func json<Value>(_ name: String, _ read: (JSONSlice) throws -> Value) throws -> Value {
    try file.part(files[name] ?? []).json(
      expected: "a changedetection.io backup: \(name) is damaged",
      read
    )
  }

  private func text(_ name: String) -> String? {
    files[name.lowercased()].flatMap { try? file.part($0).text() }
  }

  /// By folder.
  private func settings(in name: String) throws -> [String: ChangeDetectionWatch] {
    try files.keys.filter { $0.hasSuffix("/" + name) }.reduce(into: [:]) { all, path in
      all[String(path.dropLast(name.count + 1))] = try json(path, ChangeDetectionWatch.init)
    }
  }

  private static func settings(in object: JSONSlice?) throws -> [String: ChangeDetectionWatch] {
    var settings: [String: ChangeDetectionWatch] = [:]
    for (id, json) in try object?.members() ?? [:] {
      settings[id.lowercased()] = try ChangeDetectionWatch(json)
    }
    return settings
  }

  private func tracking(of watch: ChangeDetectionWatch, id: String) throws -> PortableTracking {
    let snapshots = snapshots(of: watch, id: id)
    let readings =
      watch.followsPrice ? Self.restockReadings(snapshots, of: watch) : textReadings(snapshots)
    let selectsPrice = watch.filters.contains {
      $0.lowercased().contains(/price|prezzo|preis|prix|precio/)
    }
    let showsPrice = !watch.filters.isEmpty && readings.last?.currency != nil
    guard watch.followsPrice || selectsPrice || showsPrice else {
      throw Problem.unreadable(.watchWithoutPrice)
    }
    _ = try Catalogue.productLink(watch.url)
    let ownTags = watch.tags.compactMap { tags[$0.lowercased()] }
    let limits =
      try ownTags.first(where: \.overridesWatch)?.limits ?? ownLimits(of: id) ?? watch.limits
    let currency = watch.currency ?? readings.compactMap(\.currency).last ?? file.options.currency
    let rule = AlertRule(target: limits.minimum, in: currency, orPercent: limits.percent)
    let settings = SaveTracking(
      rule: watch.isMuted ? .never : rule,
      tags: ownTags.compactMap(\.title).map { $0.replacing(",", with: " ").clipped(to: 40) },
      paused: watch.isPaused,
      backInStock: limits.followsStock && !watch.isMuted
    )
    return PortableTracking(
      url: watch.url,
      title: watch.title,
      settings: settings,
      history: try Self.history(of: readings, in: currency, isComplete: !limits.hidesChanges),
      selector: watch.selector
    )
  }

  private func ownLimits(of id: String) throws -> ChangeDetectionWatch.Limits? {
    let name = "\(id)/restock_diff.json"
    return files[name] == nil
      ? nil
      : try json(name) { try $0.members()["restock_diff"].map(ChangeDetectionWatch.Limits.init) }
  }
}

extension ChangeDetectionBackup {
  private typealias Snapshot = (time: Date, text: String)
  /// Without an amount while it was sold out.
  private typealias PastPrice = (time: Date, amount: Amount?, currency: Currency?)

  private func snapshots(of watch: ChangeDetectionWatch, id: String) -> [Snapshot] {
    let restockIndex = watch.followsPrice ? text("\(id)/history-restock_diff.txt") : nil
    guard let index = restockIndex ?? text("\(id)/history.txt") else { return [] }
    return index.split(separator: "\n")
      .compactMap { snapshot(listedAs: $0, ofWatch: id) }
      .sorted { $0.time < $1.time }
  }

  /// A line of the index starts with the time, and ends with the name of the snapshot's file.
  private func snapshot(listedAs line: Substring, ofWatch id: String) -> Snapshot? {
    let cells = line.split(whereSeparator: ",;\t|\"/\\".contains)
      .map { $0.trimmingCharacters(in: .whitespaces) }
    guard let time = cells.first, let fileName = cells.last else { return nil }
    guard let seconds = UInt32(time), let text = text("\(id)/\(fileName)") else { return nil }
    return (
      time: Date(timeIntervalSince1970: Double(seconds)),
      text: text.trimmingCharacters(in: .whitespacesAndNewlines)
    )
  }

  private static func restockReadings(
    _ snapshots: [Snapshot],
    of watch: ChangeDetectionWatch
  ) -> [PastPrice] {
    var readings = snapshots.compactMap { time, text -> PastPrice? in
      // A snapshot reads "In Stock: True - Price: 129.9".
      let words = text.lowercased().split(whereSeparator: \.isWhitespace)
      guard words.starts(with: ["in", "stock:"]), words.count > 2 else { return nil }
      guard words[2] != "false" else { return (time, nil, nil) }
      guard words.count > 5, let amount = Amount(positive: String(words[5])) else { return nil }
      return (time, amount, nil)
    }
    if let (time, amount) = watch.lastReading, time > readings.last?.time ?? .distantPast {
      readings.append((time, amount, nil))
    }
    return readings
  }

  /// The snapshots that are nothing but a price.
  private func textReadings(_ snapshots: [Snapshot]) -> [PastPrice] {
    let short = snapshots.filter { $0.text.utf8.count <= 40 }
    let format = AmountFormat(short.map(\.text), options: file.options)
    return short.compactMap { time, text in
      guard let (amount, currency) = try? format.read(text, column: "price"), amount > .zero else {
        return nil
      }
      return (time, amount, currency ?? (text.contains("$") ? file.options.currency : nil))
    }
  }

  /// `isComplete`: every change left a snapshot, so each reading held until the next.
  private static func history(
    of readings: [PastPrice],
    in currency: Currency?,
    isComplete: Bool
  ) throws -> [PortableTracking.Stretch] {
    guard readings.contains(where: { $0.amount != nil }) else { return [] }
    guard let currency else {
      throw Problem.asking(
        .currency,
        .currencyNotNamed,
        detail: "The watch does not name the currency of its prices. Import again with a currency"
      )
    }
    return readings.enumerated().map { index, reading in
      let end = isComplete ? readings.dropFirst(index + 1).first?.time : nil
      return PortableTracking.Stretch(
        from: reading.time,
        to: end ?? reading.time,
        price: reading.amount.map { Money($0, reading.currency ?? currency) }
      )
    }
  }
}
