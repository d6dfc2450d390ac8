import API
import Foundation
import Localization
import Service

/// A CSV or XLSX file as people save it, with a role for each column that is used.
public struct Table: Sendable {
  /// A role, under any of the names that its heading may have. The first is the one that the user
  /// chooses it by.
  public struct Column: Hashable, Sendable {
    public enum Content: Sendable {
      case text, date, number, money
    }

    let names: [String]
    let content: Content
    /// Each column under one of these has the role too.
    let alternatives: [String]

    public init(
      _ names: String...,
      or alternatives: [String] = [],
      holding content: Content = .text
    ) {
      self.names = names
      self.content = content
      self.alternatives = alternatives.map(\.headingKey)
    }

    public var role: String { names[0] }

    public func hash(into hasher: inout Hasher) { hasher.combine(role) }
    public static func == (left: Column, right: Column) -> Bool { left.role == right.role }
  }

  public struct Row: Sendable {
    public let line: Grid.Line
    fileprivate let places: [Column: [Int]]

    /// Nil for an empty cell, and for a column that the file lacks.
    public subscript(column: Column) -> String? { cells(column).first }

    /// Those that are filled, of all columns with this role.
    public func cells(_ column: Column) -> [String] {
      (places[column] ?? []).map { line[$0] }.filter { !$0.isEmpty }
    }
  }

  static let maximumColumns = 1000
  private static let headerSearchRows = 50
  private static let sumLabels: Set = ["total", "totals", "grandtotal", "sum", "totale", "somma"]

  public let grid: Grid
  /// By position.
  public let roles: [Column?]
  public let rows: [Row]
  /// The file's options, with what the user chose before for the same headings.
  public var options: ImportOptions
  public var missing: [Column]
  let offered: [Column]
  let isRemembered: Bool
  let file: ImportFile

  /// The header is the row that has all of `required` and the most of `optional`. Case, spaces,
  /// punctuation and accents in it are ignored. Without such a row, the table waits for the user to
  /// say which column is what.
  public init(_ file: ImportFile, required: [Column], optional: [Column] = []) throws {
    let all = required + optional
    let grid = try Self.grid(in: file, required: required, among: all) ?? Grid(unknown: file)
    try self.init(grid, in: file, offering: all) {
      let places = Self.places(of: all, in: grid.headings)
      return (0..<grid.width).map { index in
        let key = grid.headings.dropFirst(index).first?.headingKey ?? ""
        return all.first { places[$0] == index || $0.alternatives.contains(key) }
      }
    }
    missing = required.filter { !has($0) }
  }

  /// `guess` gives the columns' roles, unless the user has.
  public init(
    _ grid: Grid,
    in file: ImportFile,
    offering offered: [Column],
    guess: () throws -> [Column?]
  ) throws {
    let remembered = file.options.remember == true ? nil : grid.key.flatMap { file.layouts[$0] }
    self.grid = grid
    self.offered = offered
    options = file.options.completed(by: remembered)
    isRemembered = remembered != nil
    self.file = file
    missing = []
    if let chosen = options.columns {
      roles = try Self.roles(named: chosen, among: offered, width: grid.width)
    } else {
      roles = try guess()
    }
    var places: [Column: [Int]] = [:]
    for case (let index, let role?) in roles.enumerated() {
      places[role, default: []].append(index)
    }
    rows = grid.lines.map { Row(line: $0, places: places) }
    // A spreadsheet may have written the dates anew, and left their heading.
    if let order = headedDateOrder, dateFormat().isInDoubt { options.dateOrder = order }
  }

  public func has(_ column: Column) -> Bool { roles.contains(column) }

  /// All that is filled in under these columns.
  public func values(in columns: Column...) -> [String] {
    rows.flatMap { row in columns.flatMap(row.cells) }
  }

  /// Told from all its dates.
  public func dateFormat() -> DateFormat { DateFormat(values(holding: .date), options: options) }

  /// That of a heading such as `Date (DD/MM/YY)`.
  private var headedDateOrder: DateFormat.Order? {
    let heading = zip(grid.headings, roles).first { _, role in role?.content == .date }?.0 ?? ""
    let text = heading.prefix(100).lowercased()
    if text.contains(/\b(dd|tt|gg|jj)\W?mm\W?[a-z]{2}/) { return .dayFirst }
    return text.contains(/\bmm\W?dd\W?yy/) ? .monthFirst : nil
  }

  /// Told from all its numbers.
  public func amountFormat() -> AmountFormat {
    AmountFormat(values(holding: .number, .money), options: options)
  }

  public func fileRows<Item>(
    labelledBy column: Column,
    read: (Row) throws -> Item
  ) throws -> [FileRow<Item>] {
    guard missing.isEmpty else {
      let names = missing.map(\.role).joined(separator: ", ")
      throw Problem.asking(
        .columns,
        .columnsNotFound,
        detail: "No header row names these columns: \(names). Say which column is what"
      )
    }
    guard rows.count <= Imports.maximumRows || !file.isUpload else {
      throw Problem.unreadable(.tooManyRows(limit: Imports.maximumRows))
    }
    return try rows.map { row in
      try FileRow(.line(row.line.number), label: row[column] ?? "") {
        if let fault = row.line.fault { throw Problem.unreadable(fault) }
        if row.line.number == rows.last?.line.number,
          Self.sumLabels.contains((row[column] ?? "").headingKey)
        {
          throw Problem.unreadable(.rowOfSums)
        }
        return try read(row)
      }
    }
  }

  func values(holding contents: Column.Content...) -> [String] {
    let places = roles.indices.filter { index in
      guard let role = roles[index] else { return false }
      return contents.contains(role.content)
    }
    return grid.lines.flatMap { line in places.map { line[$0] } }.filter { !$0.isEmpty }
  }

  private struct Header {
    let index: Int
    let knownColumns: Int
    let width: Int

    var rank: (Int, Int) { (knownColumns, width) }
  }

  private static func grid(
    in file: ImportFile,
    required: [Column],
    among all: [Column]
  ) throws -> Grid? {
    func header(in records: [Record]) -> Header? {
      var best: Header?
      for (index, record) in records.prefix(headerSearchRows).enumerated() {
        let found = places(of: all, in: record.cells)
        guard required.allSatisfy(found.keys.contains) else { continue }
        if let best, best.knownColumns >= found.count { continue }
        best = Header(index: index, knownColumns: found.count, width: record.cells.count)
      }
      return best
    }
    func grid(_ records: [Record]) -> Grid? {
      header(in: records).map { Grid(records, header: $0.index) }
    }
    if file.isZip { return try file.sheets().lazy.compactMap(grid).first }

    // The separator is the one that finds the most known columns, and then the widest header.
    let text = try file.text()
    var best: (separator: UInt8, header: Header)?
    for separator in Grid.separators {
      let head = try CSV.records(in: text.prefix(32768), separator: separator)
      guard let header = header(in: head), header.knownColumns > 0 else { continue }
      if let best, best.header.rank >= header.rank { continue }
      best = (separator, header)
    }
    guard let best else { return nil }
    // A file of one column has no separator, so a comma in it is text.
    let separator = best.header.width == 1 ? CSV.noSeparator : best.separator
    return grid(try CSV.records(in: text, separator: separator, mostCells: file.mostCells))
  }

  private static func places(of columns: [Column], in headings: [String]) -> [Column: Int] {
    let names = headings.prefix(maximumColumns).map(\.headingKey)
    return columns.reduce(into: [:]) { places, column in
      places[column] = column.names.lazy.compactMap { names.firstIndex(of: $0.headingKey) }.first
    }
  }

  private static func roles(
    named names: [String],
    among offered: [Column],
    width: Int
  ) throws -> [Column?] {
    guard names.count <= width else {
      throw Problem.invalid("columns", "are more than the table's \(width)", .columnsDoNotFit)
    }
    let roles = try names.map { name -> Column? in
      guard name != "-" else { return nil }
      guard let column = offered.first(where: { $0.role.headingKey == name.headingKey }) else {
        throw Problem.invalid(
          "columns",
          "must each be one of -, \(offered.map(\.role).joined(separator: ", "))",
          .columnsDoNotFit
        )
      }
      return column
    }
    return roles + Array(repeating: nil, count: width - roles.count)
  }
}
