import API
import Foundation
import Imports
import Money
import TestStack
import TestSupport
import Testing

@Suite struct TableTests {
  private let name = Table.Column("name")
  private let price = Table.Column("unit price")

  private func cells(_ bytes: some Sequence<UInt8>) throws -> [[String?]] {
    let table = try Table(ImportFile(Array(bytes)), required: [name], optional: [price])
    return table.rows.map { [$0[name], $0[price]] }
  }

  @Test(
    arguments: [
      "name,unit price\nCaffè,\"1,5\"\n", "My list\r\n\r\nUNIT_PRICE;Name\r\n;\r\n1,5;Caffè\r\n",
      "sep=\t\nName\tUnit-Price\rCaffè \t1,5",
    ],
    [String.Encoding.utf8, .utf16, .windowsCP1252]
  )
  func readsATableAsItWasSaved(text: String, encoding: String.Encoding) throws {
    #expect(try cells(#require(text.data(using: encoding))) == [["Caffè", "1,5"]])
  }

  @Test func aNoBreakSpaceIsASpace() throws {
    #expect(try cells("name,unit price\nOlive\u{a0}oil,1\n".utf8) == [["Olive oil", "1"]])
  }

  @Test func utf16WithoutItsMarkIsRefusedUntilItIsNamed() throws {
    let bytes = Array(try #require("name\nCaffè\n".data(using: .utf16BigEndian)))
    #expect(throws: Problem.self) { try ImportFile(bytes).text() }
    #expect(
      try ImportFile(bytes, options: ImportOptions(encoding: "utf-16be")).text() == "name\nCaffè\n"
    )
  }

  @Test(arguments: ["Müller", "Café", "12 €", "£5", "Żabka", "Señor", "すき家", "Şok"], [1, 40])
  func aSingleForeignWordShowsUTF8(word: String, otherRows: Int) throws {
    let text = "name,unit price\n" + String(repeating: "Netflix subscription,1\n", count: otherRows)
    #expect(try cells("\(text)\(word),2\n".utf8).last == [word, "2"])
  }

  @Test(arguments: [
    ("Молоко пастеризованное в бутылке", String.Encoding.windowsCP1251),
    ("北海道の牛乳とおいしいお茶のセット", .shiftJIS),
  ])
  func readsAnUnlabelledEncoding(product: String, encoding: String.Encoding) throws {
    let text = "name,unit price\n" + String(repeating: "\(product),1\n", count: 3)
    #expect(try cells(#require(text.data(using: encoding))).first == [product, "1"])
  }

  @Test(arguments: [
    (["Молоко пастеризованное", "Хлеб и сыр", "Подписка на месяц"], String.Encoding.windowsCP1251),
    (["Opłata za prowadzenie rachunku", "Przelew wychodzący", "Płatność kartą"], .windowsCP1250),
    (["Caffè"], .windowsCP1252), (["£5", "£6", "£7", "£8", "£9"], .windowsCP1252),
  ])
  func readsAFewForeignCellsAmongEnglishOnes(foreign: [String], encoding: String.Encoding) throws {
    let names = Array(repeating: "The monthly payment for the phone", count: 300) + foreign
    let text = "name,unit price\n" + names.map { "\($0),1\n" }.joined()
    #expect(
      try cells(#require(text.data(using: encoding))).suffix(foreign.count).map { $0[0] } == foreign
    )
  }

  @Test func theEncodingOptionCountsBeforeAGuess() throws {
    let bytes = Array("name\nCaff".utf8) + [0xE8]
    #expect(
      try ImportFile(bytes, options: ImportOptions(encoding: "Windows-1250")).text()
        == "name\nCaffč"
    )
    #expect(throws: Problem.self) {
      try ImportFile(bytes, options: ImportOptions(encoding: "morse")).text()
    }
  }

  @Test func aFenceIsSkippedAndASumIsReported() throws {
    let file = try ImportFile(Array("```\nname,unit price\nTotal,1\nTea,2\nTOTAL:,3\n```\n".utf8))
    let rows = try Table(file, required: [name]).fileRows(labelledBy: name) { $0.line.number }
    #expect(rows.map { try? $0.item.get() } == [3, 4, nil])
  }

  @Test func anInfiniteNumberFailsItsRowAlone() async throws {
    try await TestStack.run { stack in
      let file = "url,percent\nhttps://shop.example/a,1e999%\nhttps://shop.example/b,10%"
      let rows = try await stack.signUp().importing("urls", file).rows
      #expect(rows.map(\.outcome) == [.failed, .added])
    }
  }

  @Test func readsASpreadsheet() async throws {
    let sheet = """
      <worksheet><sheetData><row r="2"><c r="A2" t="s"><v>0</v></c><c r="C2" t="s"><v>1</v></c></row>
      <row r="3"><c r="A3" t="inlineStr"><is><t>Tea</t></is></c><c r="C3"><v>2.5</v></c></row></sheetData></worksheet>
      """
    let strings = "<sst><si><t>Name</t></si><si><r><t>Unit </t></r><r><t>price</t></r></si></sst>"
    let file = try await zipped([
      "xl/worksheets/sheet1.xml": sheet, "xl/sharedStrings.xml": strings,
    ])
    #expect(try cells(file) == [["Tea", "2.5"]])
  }

  @Test func whatIsWrittenIsReadBackAndNeverRunsAsAFormula() throws {
    var random = SeededRandom(seed: 5)
    for _ in 0..<200 {
      let text = (0..<random.int(0...6)).map { _ in
        random.pick(["=", "@", "\"", ",", ";", "\n", "é", "+"])
      }.joined()
      let cell = random.pick(["=", "a", "@"]) + text + "z"
      let file = CSV.file([["name", "unit price"], [cell, "1"]])
      #expect(try cells(file) == [[cell, "1"]])
      #expect(!String(decoding: file, as: UTF8.self).contains(/price"?\R"?[=@]/))
    }
  }

  @Test(arguments: [
    (["1.234,50"], "1234.5"), (["1.234", "9,99"], "1234"), (["1.234", "9.99"], "1.234"),
    (["€ 80,-"], "80"),
    (["1'299.00"], "1299"), (["₹1,29,900"], "129900"), (["(5.00)"], "-5"), (["1.234"], nil),
    (["12,34,5"], nil),
    (["5 or 6"], nil), (["1.29950E+03"], "1299.5"), (["2E+00"], "2"), (["1e99"], nil),
    (["--$21.50"], "21.5"), (["21,50-"], "-21.5"),
  ])
  func theColumnSettlesAnAmountOrItIsRefused(column: [String], expected: String?) {
    let read = try? AmountFormat(column, options: ImportOptions()).read(column[0], column: "price")
      .amount
    #expect(read == expected.flatMap(Amount.init))
  }

  @Test(arguments: ["\n", "\r\n", "\r"])
  func rowsAreCountedAndAccentsComposedWhateverEndsALine(end: String) throws {
    let file = try ImportFile(Array("\u{feff}name\(end)caffe\u{300}\(end)\u{1a}".utf8))
    let table = ["date,note", "1,a", "", ",", "2,\"b", "3\"", ""].joined(separator: end)
    #expect(try ImportFile(Array(table.utf8)).filledRowCount == 3)
    #expect(try Array(file.text().utf8) == Array("name\ncaff\u{e8}\n".utf8))
  }
}
