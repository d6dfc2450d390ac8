import API
import Foundation
import Imports
import Localization
import Money
import Service
import ShopLink

/// A table with a header, or else plain lines that each hold a link. An ASIN stands for its link.
enum LinkList {
  private static let url = Table.Column(
    "url",
    "link",
    "product url",
    "product link",
    "urls",
    "links",
    "address",
    "indirizzo",
    "url: amazon",
    "asin",
    "asins"
  )
  private static let locale = Table.Column("locale", "marketplace")
  private static let title = Table.Column(
    "title",
    "name",
    "product",
    "product title",
    "titolo",
    "nome",
    "prodotto"
  )
  private static let target = Table.Column(
    "target",
    "target price",
    "desired price",
    "alert price",
    "obiettivo",
    "prezzo obiettivo",
    or: KeepaFile.targetHeadings,
    holding: .money
  )
  private static let percent = Table.Column("percent", "percentage", "percentuale")
  private static let currency = Table.Column("currency", "valuta")
  private static let rule = Table.Column("rule")
  private static let tags = Table.Column("tags", "tag", "labels", "etichette")
  private static let isPrivate = Table.Column("private", "privato")
  private static let paused = Table.Column("paused")
  /// With the empty ones, of which a spreadsheet may save a million.
  private static let mostLines = 1_100_000

  static func rows(in file: ImportFile) throws -> [FileRow<TrackingImporter.Item>] {
    guard let table = try table(in: file) else { return try lines(in: file) }
    let format = table.amountFormat()
    return try table.fileRows(labelledBy: url) { row in
      guard let link = row[url] else { throw Problem.unreadable(.rowWithoutLink) }
      let listed = row[tags]?.split { ",;|\n".contains($0) }.map {
        $0.trimmingCharacters(in: .whitespaces)
      }
      // Only Magpie's own table has rules, and it shows every tag. Any other may only add some.
      let replacesTags = table.has(rule) && table.has(tags)
      let (rule, remark) = try rule(in: row, format: format, fallback: file.options.currency)
      let settings = try SaveTracking(
        rule: rule,
        private: row[isPrivate].map { try Bool(cell: $0, column: "private") },
        tags: listed?.filter { !$0.isEmpty } ?? [],
        paused: row[paused].map { try Bool(cell: $0, column: "paused") }
      )
      return try item(
        PortableTracking(url: link, title: row[title], settings: settings),
        marketplace: row[locale] ?? file.options.marketplace,
        replacesTags: replacesTags,
        remark: remark
      )
    }
  }

  /// Nil for plain lines. Without a header that is known, it is a table if most lines have several
  /// cells.
  static func table(in file: ImportFile) throws -> Table? {
    let table = try Table(
      file,
      required: [url],
      optional: [title, target, percent, currency, rule, tags, isPrivate, paused, locale]
    )
    if table.has(url) || file.isZip { return table }
    let lines = table.grid.lines
    let wideLines = lines.count { line in line.cells.count { !$0.isEmpty } > 1 }
    guard wideLines * 2 > lines.count else { return nil }
    let isLoneLine = wideLines == 1 && table.grid.headings.isEmpty
    return isLoneLine ? nil : table
  }

  private static func item(
    _ tracking: PortableTracking,
    marketplace: String?,
    replacesTags: Bool = false,
    remark: String? = nil
  ) throws -> TrackingImporter.Item {
    var row = TrackingImporter.ListRow(
      tracking: tracking,
      replacesTags: replacesTags,
      remark: remark
    )
    if let asin = Marketplace.asin(tracking.url) {
      row.tracking.url =
        try marketplace.map { try Marketplace(named: $0).productURL(asin: asin) } ?? asin
    } else {
      _ = try Catalogue.productLink(tracking.url)
    }
    return .listRow(row)
  }

  /// A number that was typed beside the word `always` is the newer wish.
  private static func rule(
    in row: Table.Row,
    format: AmountFormat,
    fallback: Currency?
  ) throws -> (
    AlertRule?, remark: String?
  ) {
    let limit = try limit(in: row, format: format, fallback: fallback)
    switch (row[rule]?.lowercased(), limit) {
    case (nil, _), ("target", .some), ("percent", .some): return (limit, nil)
    case ("always", nil): return (.always(), nil)
    case ("always", .some): return (limit, "always-with-threshold")
    case ("never", nil): return (.never, nil)
    case ("never", .some):
      throw Problem.unreadable(.neverWithThreshold)
    case ("target", nil), ("percent", nil):
      throw Problem.unreadable(.ruleWithoutThreshold)
    case (let word?, _):
      throw Problem.unreadable(.unknownRule(text: word))
    }
  }

  private static func limit(
    in row: Table.Row,
    format: AmountFormat,
    fallback: Currency?
  ) throws -> AlertRule? {
    let targetText = row.cells(target).first { $0 != "-" }
    guard targetText == nil || row[percent] == nil else {
      throw Problem.unreadable(.targetAndPercent)
    }
    if let text = row[percent] { return try percentRule(text) }
    guard let text = targetText else { return nil }
    if text.hasSuffix("%") { return try percentRule(text) }

    let (amount, shown) = try format.read(text, column: "target")
    let named = try row[currency].map { try currency(named: $0, format: format) }
    if let shown, let named, shown != named { throw Problem.unreadable(.twoCurrencies) }
    return .target(amount, shown ?? named ?? fallback)
  }

  private static func percentRule(_ text: String) throws -> AlertRule {
    let digits = text.filter { $0 != "%" && !$0.isWhitespace }.replacing(",", with: ".")
    guard let number = Double(digits) else {
      throw Problem.unreadable(
        .notANumber(text: text),
        detail: "The percent \"\(text)\" is not a number."
      )
    }
    // A spreadsheet stores a cell that shows 10% as 0.1.
    guard number >= 1 || text.contains("%") else {
      throw Problem.unreadable(.percentOrFraction(text: text))
    }
    return .percent(number)
  }

  /// From a code or a symbol.
  private static func currency(named text: String, format: AmountFormat) throws -> Currency {
    if let coded = Currency(text) { return coded }
    if let bySymbol = try? format.read("1 \(text)", column: "currency").currency { return bySymbol }
    throw Problem.unreadable(.unclearCurrency(text: text))
  }

  private static func lines(in file: ImportFile) throws -> [FileRow<TrackingImporter.Item>] {
    let text = try file.text()
    // Keepa and sellers' tools pass ASINs round with commas or spaces between them.
    let words = text.split(maxSplits: mostLines) { $0.isWhitespace || ",;\"".contains($0) }
    let areASINs = words.allSatisfy { Marketplace.asin($0) != nil }
    let list = areASINs ? words.joined(separator: "\n") : text
    let lines = list.split(separator: "\n", maxSplits: mostLines, omittingEmptySubsequences: false)
    guard lines.count <= mostLines else {
      throw Problem.unreadable(.tooManyRows(limit: Imports.maximumRows))
    }
    return try lines.enumerated().compactMap { index, raw in
      let line = raw.trimmingCharacters(in: .whitespaces.union(CharacterSet(charactersIn: "\",;")))
      guard !line.isEmpty, !line.hasPrefix("#") else { return nil }
      return try FileRow(.line(index + 1), label: line) {
        // What follows a link may be a target, which must be neither dropped nor taken as part of
        // the address.
        guard line.components(separatedBy: "://").count <= 2,
          line.range(
            of: #"(://\S+\s+|[,;|\t]\s*"?)[€$£]?\d+([.,]\d+)?\s*[€$£%]?"?($|[,;|\t])"#,
            options: .regularExpression
          )
            == nil
        else {
          throw Problem.unreadable(.moreThanALink)
        }
        return try item(PortableTracking(url: line), marketplace: file.options.marketplace)
      }
    }
  }
}
