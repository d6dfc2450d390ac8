import API
import Foundation
import Imports
import Localization
import Money
import TestSupport
import Testing

@testable import Subscriptions

@Suite struct StatementTests {
  private func read(_ text: String) throws -> Statement {
    try Statement(ImportFile(Array(text.utf8)), homeCurrency: .euro)
  }

  private func payments(_ text: String) throws -> [String] {
    try read(text).payments.map { "\($0.charge.date) \($0.charge.cost) \($0.charge.text)" }
  }

  @Test(arguments: [
    "Date,Description,Amount,State\n2027-01-15,Gym,-1234.50,COMPLETED\n2027-01-16,Pay,900,COMPLETED\n2027-01-17,Shop,-5,PENDING",
    "Estratto conto\n\nData operazione;Valuta;Descrizione;Uscite;Entrate\n15/01/2027;16/01/2027;Gym;1.234,50;\n16/01/2027;;Pay;;900,00",
    "Datum;Naam / Omschrijving;Af Bij;Bedrag (EUR)\n20270115;Gym;Af;1234,50\n20270116;Pay;Bij;900,00",
    "Transaction Date,Merchant,Amount\n01/15/2027,Gym,\"€1,234.50\"",
    """
    OFXHEADER:100\n\n<OFX><CURDEF>EUR<STMTTRN><DTPOSTED>20270115233000[-5:EST]<TRNAMT>-1234,50<NAME><![CDATA[Gym]]></STMTTRN>
    <STMTTRN><DTPOSTED>20270116<TRNAMT>900<NAME>Pay</STMTTRN></OFX>
    """,
    """
    <?xml version="1.0" encoding="ISO-8859-1"?><Document><BkToCstmrStmt><Stmt>
    <Ntry><Amt Ccy="EUR">1234.50</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>2027-01-15</Dt></BookgDt>
    <NtryDtls><TxDtls><RltdPties><Cdtr><Pty><Nm>Gym</Nm></Pty></Cdtr></RltdPties></TxDtls></NtryDtls></Ntry>
    <Ntry><Amt Ccy="EUR">900</Amt><CdtDbtInd>CRDT</CdtDbtInd></Ntry></Stmt></BkToCstmrStmt></Document>
    """,
    """
    From: =?UTF-8?B?R3lt?= <billing@gym.example>\r\nDate: Fri, 15 Jan 2027 23:30:00 -0500\r\nSubject: Receipt\r
    Content-Type: multipart/alternative; boundary=b\r\n\r\n--b\r\nContent-Type: text/html; charset=windows-1252\r
    Content-Transfer-Encoding: quoted-printable\r\n\r\n<table><tr><td>Subtotal<td>1.000,00 =80<tr><td>To=\r\ntal<td>1.234,50&nbsp;=80</table>\r\n--b--
    """,
    "From: Gym <a@gym.example>\rDate: 15 Jan 2027 10:00 +0000\rSubject: Receipt\r\rTotal: 1,234.50 EUR\r",
  ])
  func readsWhatWentOut(file: String) throws {
    #expect(try payments(file) == ["2027-01-15 1234.50 EUR Gym"])
  }

  @Test(arguments: [
    ("Date,Description,Amount\n01/02/2027,Gym,-5", "dateOrder"),
    ("Date,Description,Amount\n2027-01-02,Gym,-1.234", "decimalMark"),
    ("<OFX><STMTTRN><TRNAMT>-5", "cut short"), ("<html/>", "CAMT.053"), ("%PDF-1.7", "PDF"),
    ("a,b\n1,2", "header"),
  ])
  func saysWhyItCannot(file: String, reason: String) {
    #expect(#expect(throws: Problem.self) { try read(file) }?.detail.contains(reason) == true)
  }

  @Test(arguments: ["-5,EUR.", "-$5,EUR", ",EUR"])
  func aDoubtfulRowIsReported(cells: String) throws {
    let statement = try read("Date,Description,Amount,Currency\n2027-01-15,Gym,\(cells)")
    #expect(statement.payments.isEmpty && statement.skipped.map(\.place) == ["line 2"])
  }

  @Test func tooManyRowsAreRefused() {
    let file = "Date,Description,Amount\n" + String(repeating: "x\n", count: 4 * Statement.mostRows)
    #expect(
      #expect(throws: Problem.self) { try read(file) }?.detail.contains("Split the file") == true
    )
  }

  @Test func damagedFilesAreRefusedOrRead() {
    var random = SeededRandom(seed: 3)
    let files = [
      "<OFX><CURDEF>EUR<STMTTRN><DTPOSTED>20270115<TRNAMT>-5<NAME><![CDATA[A]]></STMTTRN></OFX>",
      "From: a@b.example\nDate: 15 Jan 2027 10:00 +0000\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nTotal €5\n--b--",
    ]
    for _ in 0..<300 {
      var bytes = Array(random.pick(files).utf8)
      for _ in 0..<3 {
        bytes[random.int(0...bytes.count - 1)] = random.pick(Array("<>]/:=-9\n".utf8))
      }
      do {
        #expect(try Statement(ImportFile(bytes), homeCurrency: .euro).payments.count <= 1)
      } catch {
        #expect(error is Problem)
      }
    }
  }
}
