import API
import Foundation
import Imports
import Testing

@Suite struct SpellingTests {
  private func preview(_ bytes: Data, encoding: String? = nil) throws -> TablePreview {
    let file = try ImportFile(Array(bytes), options: ImportOptions(encoding: encoding))
    return try Table(file, required: [Table.Column("name")]).preview()
  }

  private func table(with word: String, in encoding: String.Encoding) throws -> Data {
    let others = String(repeating: "Netflix subscription,1\n", count: 40)
    return try #require("name,price\n\(word),2\n\(others)".data(using: encoding))
  }

  @Test(arguments: [
    ("Señor", String.Encoding.windowsCP1252), ("Citroën", .windowsCP1252),
    ("Føtex", .windowsCP1252), ("Łódź", .windowsCP1250), ("Dvořák", .windowsCP1250),
    ("Чай", .windowsCP1251), ("Şok", .windowsCP1254), ("Γάλα", .windowsCP1253),
    ("すき家", .shiftJIS), ("Café", .macOSRoman), ("Müller", .macOSRoman),
  ])
  func aLoneWordIsRightOrAmongTheAnswers(word: String, encoding: String.Encoding) throws {
    let bytes = try table(with: word, in: encoding)
    var shown = try preview(bytes)
    if shown.questions == [.encoding] {
      let answer = try #require(shown.spellings?.first { $0.text == word })
      shown = try preview(bytes, encoding: answer.encoding)
    }
    #expect(shown.questions == [])
    #expect(shown.lines.first?.cells == [word, "2"])
  }

  @Test(arguments: [
    ("Caffè", String.Encoding.windowsCP1252), ("Überweisung für Gebühren", .windowsCP1252),
    ("Łódź", .utf8), ("Łódź", .utf16),
  ])
  func nothingIsAskedWithoutADoubt(word: String, encoding: String.Encoding) throws {
    let shown = try preview(table(with: word, in: encoding))
    #expect(shown.questions == [])
    #expect(shown.spellings == nil)
    #expect(shown.lines.first?.cells.first == word)
  }
}
