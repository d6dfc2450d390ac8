import API
import Markup

extension ImportFile {
  /// The cells of each sheet of an XLSX file, as text. A date is its serial number, as the file stores it.
  func sheets() throws -> [[Record]] {
    let files = try unzipped {
      $0 == "xl/sharedStrings.xml" || ($0.hasPrefix("xl/worksheets/") && $0.hasSuffix(".xml"))
    }
    do {
      let strings = try files["xl/sharedStrings.xml"].map { try XMLTree(parsing: $0).children.map(Self.richText) } ?? []
      let names = files.keys.filter { $0.hasPrefix("xl/worksheets/") }.sorted { ($0.count, $0) < ($1.count, $1) }
      guard !names.isEmpty else { throw Problem.unreadable("The ZIP archive is not an XLSX spreadsheet.") }
      return try names.map { name in
        try XMLTree(parsing: files[name] ?? []).descendants(named: "row").enumerated().map { index, row in
          Record(
            line: row.attributes["r"].flatMap { Int($0) } ?? index + 1, cells: Self.cells(of: row, strings: strings))
        }
      }
    } catch let error as XMLError {
      throw Problem.unreadable("The spreadsheet cannot be read. \(error)")
    }
  }

  private static func cells(of row: XMLTree, strings: [String]) -> [String] {
    var cells: [String] = []
    for cell in row.children {
      // Empty cells are left out of the file, so the column comes from a name such as `AB12`.
      let column = (cell.attributes["r"] ?? "").utf8.prefix { (65...90).contains($0) }.prefix(3).reduce(0) {
        $0 * 26 + Int($1 - 64)
      }
      guard column <= Table.maximumColumns else { break }
      cells += Array(repeating: "", count: max(0, column - 1 - cells.count))
      let value = cell.child(named: "v")?.text ?? ""
      switch cell.attributes["t"] {
      case "s": cells.append(Int(value).flatMap { strings.indices.contains($0) ? strings[$0] : nil } ?? "")
      case "inlineStr": cells.append(cell.child(named: "is").map(richText) ?? "")
      case "n", nil: cells.append(plainNumber(value))
      default: cells.append(value)
      }
    }
    return cells
  }

  /// A spreadsheet stores 9.99 as 9.9900000000000002. The zero that is added keeps 1.234 from looking grouped.
  private static func plainNumber(_ text: String) -> String {
    guard let number = Double(text), number.isFinite else { return text }
    if let whole = Int(exactly: number) { return String(whole) }
    let short = String((number * 1e6).rounded() / 1e6)
    return short.drop { $0 != "." }.count == 4 ? short + "0" : short
  }

  private static func richText(_ item: XMLTree) -> String {
    item.children.compactMap { $0.name == "t" ? $0.text : $0.name == "r" ? $0.child(named: "t")?.text : nil }.joined()
  }
}
