import API
import Markup

extension ImportFile {
  /// The cells of each sheet of an XLSX file, as text. A date is its serial number, as the file
  /// stores it.
  func sheets() throws -> [[Record]] {
    let files = try unzipped {
      $0 == "xl/sharedStrings.xml" || ($0.hasPrefix("xl/worksheets/") && $0.hasSuffix(".xml"))
    }
    do {
      var records = RecordList(mostCells: mostCells)
      let shared = files["xl/sharedStrings.xml"]
      let strings = try shared.map { try Self.sharedStrings(in: $0, for: records) } ?? []
      // Shorter names first, so that sheet2 comes before sheet10.
      let sheets = files.filter { $0.key.hasPrefix("xl/worksheets/") }
        .sorted { one, other in (one.key.count, one.key) < (other.key.count, other.key) }
      guard !sheets.isEmpty else { throw Problem.unreadable(.notSpreadsheet) }
      return try sheets.map { sheet in
        try Self.read(sheet: sheet.value, strings: strings, into: &records)
        return records.take()
      }
    } catch let error as XMLError {
      throw Problem.unreadable(
        .damagedSpreadsheet,
        detail: "The spreadsheet cannot be read. \(error)"
      )
    }
  }

  private static func sharedStrings(in xml: [UInt8], for records: RecordList) throws -> [String] {
    let reader = try XMLReader(xml)
    var strings: [String] = []
    while let item = try reader.next(named: "si") {
      try records.check(cellCount: strings.count + 1)
      strings.append(richText(item))
    }
    return strings
  }

  private static func read(sheet: [UInt8], strings: [String], into records: inout RecordList) throws
  {
    let reader = try XMLReader(sheet)
    var count = 0
    while let row = try reader.next(named: "row") {
      count += 1
      let line = row.attributes["r"].flatMap { Int($0) } ?? count
      try records.append(Record(line: line, cells: cells(of: row, strings: strings)))
    }
  }

  private static func cells(of row: XMLTree, strings: [String]) -> [String] {
    var cells: [String] = []
    for cell in row.children {
      // Empty cells are left out of the file, so the column comes from the cell's name.
      let column = column(ofCellNamed: cell.attributes["r"] ?? "")
      guard column <= Table.maximumColumns else { break }
      cells += Array(repeating: "", count: max(0, column - 1 - cells.count))
      cells.append(text(of: cell, strings: strings))
    }
    return cells
  }

  /// `A1` is in column 1, and `AB12` in column 28.
  private static func column(ofCellNamed name: String) -> Int {
    let alphabet = UInt8(ascii: "A")...UInt8(ascii: "Z")
    let letters = name.utf8.prefix(while: alphabet.contains).prefix(3)
    return letters.reduce(0) { column, letter in
      column * alphabet.count + Int(letter - alphabet.lowerBound) + 1
    }
  }

  private static func text(of cell: XMLTree, strings: [String]) -> String {
    let value = cell.child(named: "v")?.text ?? ""
    switch cell.attributes["t"] {
    case "s":
      guard let index = Int(value), strings.indices.contains(index) else { return "" }
      return strings[index]
    case "inlineStr": return cell.child(named: "is").map(richText) ?? ""
    case "n", nil: return plainNumber(value)
    default: return value
    }
  }

  /// A spreadsheet stores 9.99 as 9.9900000000000002. The zero that is added keeps 1.234 from
  /// looking grouped.
  private static func plainNumber(_ text: String) -> String {
    guard let number = Double(text), number.isFinite else { return text }
    if let whole = Int(exactly: number) { return String(whole) }
    let short = String((number * 1e6).rounded() / 1e6)
    return short.drop { $0 != "." }.count == 4 ? short + "0" : short
  }

  private static func richText(_ item: XMLTree) -> String {
    let pieces = item.children.compactMap { child in
      switch child.name {
      case "t": child.text
      case "r": child.child(named: "t")?.text
      default: nil
      }
    }
    return pieces.joined()
  }
}
