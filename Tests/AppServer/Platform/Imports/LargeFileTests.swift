import API
import Foundation
import Imports
import Runtime
import Service
import TestSupport
import Testing

@Suite struct LargeFileTests {
  @Test func aSpoolGivesBackWhatItWasGivenFromMemoryAndFromDisk() throws {
    var random = SeededRandom(seed: 2)
    let (spool, piece) = (Spool(), (0..<4099).map { UInt8($0 % 251) })
    let block = Array(repeatElement(piece, count: 200).joined())
    for round in 1...7 {
      try spool.append(block)
      let start = random.int(0...round * 200 - 1) * piece.count
      #expect(try spool.read(start..<start + piece.count) == piece)
    }
    #expect(try spool.isOnDisk && spool.read().count == 7 * block.count)
  }

  @Test func slicesAgreeWithTheDecoder() throws {
    var random = SeededRandom(seed: 4)
    func text() -> String {
      (0..<random.int(0...5)).map { _ in random.pick(["\"", "\\", "]", "}", ",", ":", " ", "é"]) }
        .joined()
    }
    func value(depth: Int) -> JSONValue {
      switch random.int(0...(depth < 3 ? 4 : 2)) {
      case 0: .string(text())
      case 1: .integer(random.int(-9...9))
      case 2: .null
      case 3: .array((0..<random.int(0...3)).map { _ in value(depth: depth + 1) })
      default:
        .object(
          Dictionary((0..<random.int(0...3)).map { _ in (text(), value(depth: depth + 1)) }) { $1 }
        )
      }
    }
    func rebuilt(_ slice: JSONSlice) throws -> JSONValue {
      if slice.isList { return .array(try slice.entries().map(rebuilt)) }
      return try slice.isObject ? .object(slice.members().mapValues(rebuilt)) : slice.decoded()
    }
    let encoder = JSONEncoder()
    for _ in 0..<200 {
      let original = JSONValue.array([value(depth: 0), value(depth: 0)])
      encoder.outputFormatting = random.pick([[], .prettyPrinted])
      #expect(try rebuilt(JSONSlice(Spool(Array(encoder.encode(original))))) == original)
    }
  }

  @Test func aListPastTheLimitIsRefusedBeforeItsEnd() throws {
    let file = try ImportFile(
      Array(("[" + String(repeating: "0,", count: Imports.maximumRows + 1)).utf8)
    )
    let problem = #expect(throws: Problem.self) {
      try file.json(expected: "a list") { try $0.entries() }
    }
    #expect(problem?.detail.contains("Split the file") == true)
  }

  @Test(arguments: [(",", 3_000_001), ("a\n", 300_001)])
  func aTableOfTooManyCellsIsRefused(piece: String, count: Int) throws {
    let file = try ImportFile(Array(("name,unit\n" + String(repeating: piece, count: count)).utf8))
    let problem = #expect(throws: Problem.self) {
      try Table(file, required: [Table.Column("name"), Table.Column("unit")])
    }
    #expect(problem?.detail.contains("cells at most") == true)
  }

  @Test func aTableOfTooManyRowsIsRefusedBeforeAnyIsRead() throws {
    let name = Table.Column("name")
    let text = "name\n" + String(repeating: "Tea\n", count: Imports.maximumRows + 1)
    let table = try Table(ImportFile(Array(text.utf8)), required: [name])
    var readCount = 0
    let problem = #expect(throws: Problem.self) {
      try table.fileRows(labelledBy: name) { row in
        readCount += 1
        return row.line.number
      }
    }
    #expect(problem?.detail.contains("rows at most") == true && readCount == 0)
  }

  @Test func emptyRowsCountTowardsNoLimit() throws {
    let text = "name,unit\n" + String(repeating: ",\n", count: 300_001) + "Tea,g"
    let table = try Table(ImportFile(Array(text.utf8)), required: [Table.Column("name")])
    #expect(table.rows.map(\.line.number) == [300_003])
  }

  @Test func readingStopsWhenNobodyWaits() async throws {
    let hasStarted = Recorder<Bool>()
    let reading = Task {
      try await offloaded {
        hasStarted.add(true)
        while true {
          _ = try Table(ImportFile(Array("name\nTea\n".utf8)), required: [Table.Column("name")])
        }
      }
    }
    try await waitUntil("the reading has started") { !hasStarted.all.isEmpty }
    reading.cancel()
    await #expect(throws: CancellationError.self) { try await reading.value }
  }
}
