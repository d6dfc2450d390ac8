import API
import Foundation
import Imports
import Markup
import Money

extension Statement {
  /// An ISO 20022 statement, in any version.
  mutating func readCAMT(_ text: String) throws {
    let document: XMLTree
    do { document = try XMLTree(decoded: text) } catch { throw Problem.unreadable(error.description) }
    guard
      ["BkToCstmrStmt", "BkToCstmrAcctRpt", "BkToCstmrDbtCdtNtfctn"].contains(where: {
        document.child(named: $0) != nil
      })
    else {
      throw Problem.unreadable("The XML file is not a CAMT.053 statement.")
    }
    let entries = document.descendants(named: "Ntry")
    try expect(rows: entries.count)
    for (index, entry) in entries.enumerated() {
      let status = entry.value("Sts", "Cd") ?? entry.value("Sts") ?? "BOOK"
      guard entry.value("CdtDbtInd") != "CRDT", status == "BOOK", !["true", "1"].contains(entry.value("RvslInd")) else {
        continue
      }
      do { try read(entry) } catch let problem as Problem { skip("entry \(index + 1)", problem) }
    }
  }

  private mutating func read(_ entry: XMLTree) throws {
    guard entry.value("CdtDbtInd") == "DBIT" else { throw Problem.unreadable("CdtDbtInd is neither DBIT nor CRDT.") }
    let written = entry.value("BookgDt", "Dt") ?? entry.value("BookgDt", "DtTm") ?? entry.value("ValDt", "Dt") ?? ""
    let date = try DateFormat([], options: options).read(String(written.prefix(10)), column: "booking date")
    let details = entry.descendants(named: "TxDtls")
    func amount(in element: XMLTree) -> XMLTree? {
      element.child(named: "Amt") ?? element.descendants(named: "TxAmt").first?.child(named: "Amt")
    }
    // A batch is booked as one entry, with each payment in its details.
    let isBatch = details.count > 1 && details.allSatisfy { amount(in: $0) != nil }
    for part in isBatch ? details : [entry] where part.value("CdtDbtInd") != "CRDT" {
      let element = amount(in: part)
      let paid = try AmountFormat([], options: ImportOptions(decimalMark: .point)).read(
        element?.value() ?? "", column: "Amt"
      ).amount
      let creditor = part.descendants(named: "Cdtr").first
      let text = Merchant.text(
        payee: creditor?.value("Nm") ?? creditor?.value("Pty", "Nm"),
        details: part.descendants(named: "Ustrd").first?.value() ?? entry.value("AddtlNtryInf"))
      add(paid, element?.attributes["Ccy"].flatMap(Currency.init), on: date, to: text)
    }
  }
}

extension XMLTree {
  fileprivate func value(_ path: String...) -> String? {
    let text = path.reduce(Optional(self)) { $0?.child(named: $1) }?.text.trimmingCharacters(
      in: .whitespacesAndNewlines)
    return text?.isEmpty == false ? text : nil
  }
}
