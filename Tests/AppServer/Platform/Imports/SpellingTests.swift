import API
import Foundation
import Imports
import MagpieClient
import TestStack
import Testing

@Suite struct SpellingTests {
  private func preview(_ bytes: Data, encoding: String? = nil) throws -> TablePreview {
    let file = try ImportFile(Array(bytes), options: ImportOptions(encoding: encoding))
    return try Table(file, required: [Table.Column("name")]).preview()
  }

  private func table(with word: String, in encoding: String.Encoding) throws -> Data {
    table(with: try #require(word.data(using: encoding)))
  }

  private func table(with word: Data) -> Data {
    let others = String(repeating: "Netflix subscription,1\n", count: 40)
    return Data("name,price\n".utf8) + word + ",2\n\(others)".utf8
  }

  @Test(arguments: [
    ("Señor", String.Encoding.windowsCP1252), ("Citroën", .windowsCP1252),
    ("Føtex", .windowsCP1252), ("Łódź", .windowsCP1250), ("Dvořák", .windowsCP1250),
    ("Чай", .windowsCP1251), ("Şok", .windowsCP1254), ("Γάλα", .windowsCP1253),
    ("すき家", .shiftJIS), ("Domů", .windowsCP1250), ("Műsor", .windowsCP1250),
    ("Plată", .windowsCP1250), ("Caffè", .windowsCP1252),
  ])
  func aLoneWordIsRightOrAmongTheAnswers(word: String, encoding: String.Encoding) throws {
    try expectRightOrAmongTheAnswers(word, in: table(with: word, in: encoding))
  }

  /// Foundation cannot write these: Mac Roman, and the code page of DOS.
  @Test(arguments: [UInt8(0x9F), 0x81])
  func anUmlautOfOlderSystemsIsAmongTheAnswers(umlaut: UInt8) throws {
    let word = Data("M".utf8) + [umlaut] + "ller".utf8
    try expectRightOrAmongTheAnswers("Müller", in: table(with: word))
  }

  @Test func aGuessThatGivesOrdinaryLettersByChanceIsAsked() throws {
    let macRoman = Data("Thi".utf8) + [0x90] + "n".utf8
    try expectRightOrAmongTheAnswers("Thiên", in: table(with: macRoman))
  }

  @Test(arguments: [
    ("", UInt8(0x80), "pfel", "Äpfel"), ("Mar", 0x92, "a", "María"),
    ("pl", 0xA0, "tano", "plátano"),
  ])
  func aLetterOfAMacOrOfDOSIsNotTakenForASign(
    start: String,
    byte: UInt8,
    end: String,
    word: String
  ) throws {
    let bytes = Data(start.utf8) + [byte] + end.utf8
    try expectRightOrAmongTheAnswers(word, in: table(with: bytes))
  }

  @Test func aTwinOfTheGuessIsAskedAboutAmongManyWords() throws {
    let words = """
      Άνηθος Γάλα Ψωμί Ζάχαρη Βούτυρο Ξύδι Θυμάρι Φακές Ρύζι Μέλι Λάδι Κρασί Ντομάτες Πιπέρι Σκόρδο \
      Τυρί Χυμός Δυόσμος Ελιές Αυγά
      """
    let shown = try preview(table(with: words, in: .windowsCP1253))
    let isRight = shown.lines.first?.cells.first == words
    #expect(isRight || shown.spellings?.contains { $0.text == "Άνηθος" } == true)
  }

  @Test func hungarianIsNotTakenForWesternAmongManyWords() throws {
    let words = "gyümölcs sör Díj kávé túró Ásvány Édes Fűszer"
    let shown = try preview(table(with: words, in: .windowsCP1250))
    let isRight = shown.lines.first?.cells.first == words
    #expect(isRight || shown.spellings?.contains { $0.text.hasSuffix("Fűszer") } == true)
  }

  @Test func emojiAndAnAccentAreUTF8() throws {
    let word = "🍕🚇Té"
    #expect(try preview(Data("name\n\(word)".utf8)).lines.first?.cells == [word])
  }

  @Test func aWordThatIsLeftOutRaisesNoQuestion() throws {
    let bytes = try #require("name,place\nNetflix,Caffè\n".data(using: .windowsCP1252))
    #expect(try preview(bytes).questions == [])
  }

  @Test func theAnswersShowEachDoubtfulLetter() throws {
    let bytes = try table(with: "Domů Stolů Domků Vozů Kůň", in: .windowsCP1250)
    let answers = try preview(bytes).spellings ?? []
    #expect(answers.contains { $0.text == "Domů, Kůň" })
  }

  @Test func damagedUTF8CanStillBeReadAsUTF8() throws {
    let bytes = table(with: Data("Łódź".utf8)) + [0xC5] + ",3\n".utf8
    let answers = try preview(bytes).spellings ?? []
    #expect(answers.contains { $0.encoding == "utf-8" && $0.text.hasPrefix("Łódź") })
  }

  @Test func anImportWithoutAPreviewDoesNotGarbleAWesternWord() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      let bytes = try table(with: "äöå", in: .windowsCP1252)
      func start(encoding: String?) async throws {
        let upload = Upload(bytes, options: ImportOptions(encoding: encoding))
        try await user.client.call(ImportRoutes.start, "pantry-csv", upload)
      }
      #expect(try await refusal { try await start(encoding: nil) }?.question == .encoding)
      #expect(try await refusal { try await start(encoding: "windows-1252") } == nil)
    }
  }

  @Test func anImportWithoutAPreviewTakesAWesternGuess() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      let upload = Upload(try table(with: "Caffè", in: .windowsCP1252), options: ImportOptions())
      let refused = try await refusal {
        try await user.client.call(ImportRoutes.start, "pantry-csv", upload)
      }
      #expect(refused == nil)
    }
  }

  private func expectRightOrAmongTheAnswers(_ word: String, in bytes: Data) throws {
    var shown = try preview(bytes)
    if shown.questions == [.encoding] {
      let answer = try #require(shown.spellings?.first { $0.text == word })
      shown = try preview(bytes, encoding: answer.encoding)
    }
    #expect(shown.questions == [])
    #expect(shown.lines.first?.cells == [word, "2"])
  }

  @Test(arguments: [
    ("Съешь же ещё этих мягких французских булок да выпей чаю", String.Encoding.windowsCP1251),
    ("Łódź", .utf8),
  ])
  func nothingIsAskedWithoutADoubt(word: String, encoding: String.Encoding) throws {
    let shown = try preview(table(with: word, in: encoding))
    #expect(shown.questions == [])
    #expect(shown.spellings == nil)
    #expect(shown.lines.first?.cells.first == word)
  }
}
