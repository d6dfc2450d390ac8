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
    do {
      // It is checked to its end first, so that a damaged file adds no payments.
      try expect(rows: Self.entryCount(in: text))
      let reader = try XMLReader(decoded: text)
      var number = 0
      while let entry = try reader.next(named: "Ntry") {
        number += 1
        guard entry.isBookedAndNoIncome else { continue }
        do { try read(entry) } catch let problem as Problem { skip(.entry(number), problem) }
      }
    } catch let error as XMLError {
      throw Problem.unreadable(.malformedXML, detail: error.description)
    }
  }

  /// It stops counting past the limit.
  private static func entryCount(in text: String) throws -> Int {
    let reader = try XMLReader(decoded: text)
    var count = 0
    while try reader.next(named: "Ntry") != nil {
      count += 1
      if count > mostRows { return count }
    }
    let reportNames = ["BkToCstmrStmt", "BkToCstmrAcctRpt", "BkToCstmrDbtCdtNtfctn"]
    guard reportNames.contains(where: { reader.root?.child(named: $0) != nil }) else {
      throw Problem.unreadable(.notCamt)
    }
    return count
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
  fileprivate var isBookedAndNoIncome: Bool {
    let status = value("Sts", "Cd") ?? value("Sts") ?? "BOOK"
    let isReversal = ["true", "1"].contains(value("RvslInd"))
    return status == "BOOK" && value("CdtDbtInd") != "CRDT" && !isReversal
  }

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
