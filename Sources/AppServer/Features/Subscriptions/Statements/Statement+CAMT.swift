import API
import Foundation
import Imports
import Localization
import Markup
import Money
import Service

extension Statement {
  /// An ISO 20022 statement, in any version.
  mutating func readCAMT(_ text: String) throws {
    let document: XMLTree
    do { document = try XMLTree(decoded: text) } catch {
      throw Problem.unreadable(.malformedXML, detail: error.description)
    }
    let reportNames = ["BkToCstmrStmt", "BkToCstmrAcctRpt", "BkToCstmrDbtCdtNtfctn"]
    guard reportNames.contains(where: { document.child(named: $0) != nil }) else {
      throw Problem.unreadable(.notCamt)
    }
    let entries = document.descendants(named: "Ntry")
    try expect(rows: entries.count)
    for (index, entry) in entries.enumerated() {
      let status = entry.value("Sts", "Cd") ?? entry.value("Sts") ?? "BOOK"
      let isCredit = entry.value("CdtDbtInd") == "CRDT"
      let isReversal = ["true", "1"].contains(entry.value("RvslInd"))
      guard status == "BOOK", !isCredit, !isReversal else { continue }
      do { try read(entry) } catch let problem as Problem { skip(.entry(index + 1), problem) }
    }
  }

  private mutating func read(_ entry: XMLTree) throws {
    guard entry.value("CdtDbtInd") == "DBIT" else {
      throw Problem.unreadable(.unknownCamtDirection)
    }
    let booked = entry.value("BookgDt", "Dt") ?? entry.value("BookgDt", "DtTm")
    let written = booked ?? entry.value("ValDt", "Dt") ?? ""
    let date = try DateFormat([], options: options).read(
      String(written.prefix(10)),
      column: "booking date"
    )
    let details = entry.descendants(named: "TxDtls")
    func amount(in element: XMLTree) -> XMLTree? {
      element.child(named: "Amt") ?? element.descendants(named: "TxAmt").first?.child(named: "Amt")
    }
    // A batch is booked as one entry, with each payment in its details.
    let isBatch = details.count > 1 && details.allSatisfy { amount(in: $0) != nil }
    for part in isBatch ? details : [entry] where part.value("CdtDbtInd") != "CRDT" {
      let element = amount(in: part)
      let paid = try AmountFormat([], options: ImportOptions(decimalMark: .point)).read(
        element?.value() ?? "",
        column: "Amt"
      ).amount
      let creditor = part.descendants(named: "Cdtr").first
      let text = Merchant.text(
        payee: creditor?.value("Nm") ?? creditor?.value("Pty", "Nm"),
        details: part.descendants(named: "Ustrd").first?.value() ?? entry.value("AddtlNtryInf")
      )
      add(paid, element?.attributes["Ccy"].flatMap(Currency.init), on: date, to: text)
    }
  }
}

extension XMLTree {
  /// The text of the element that `path` leads to. Nil when it is missing or empty.
  fileprivate func value(_ path: String...) -> String? {
    var element = self
    for name in path {
      guard let child = element.child(named: name) else { return nil }
      element = child
    }
    let text = element.text.trimmingCharacters(in: .whitespacesAndNewlines)
    return text.isEmpty ? nil : text
  }
}
