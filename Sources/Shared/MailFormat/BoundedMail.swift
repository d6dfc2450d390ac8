/// An e-mail or a mailbox that is safe to hand to GMime, which has no limits of its own.
struct BoundedMail {
  /// Header fields and parts take up to 350 times their size in memory.
  private static let mostStructureBytes = 1 << 20
  /// However short it is, each becomes an object.
  private static let leastBytesOfLine = 64
  /// A list of addresses takes quadratic time, and its nested groups overflow the stack.
  private static let mostAddresses = 16
  private static let mostAddressBytes = 1000
  private static let addressFields: Set = ["from", "sender", "reply-to", "to", "cc", "bcc"]

  private(set) var bytes: [UInt8]
  private var structureBytes = 0
  private var isInField = false
  private var startOfAddresses: Int?

  /// Nil where a message has too much structure. A mailbox's are held one at a time.
  init?(_ unbounded: [UInt8]) {
    bytes = unbounded
    var rest = unbounded[...]
    let isMailbox = Self.isSeparator(rest)
    while !rest.isEmpty {
      let line = rest.prefix { $0 != UInt8(ascii: "\n") }
      rest = rest.dropFirst(line.count + 1)
      if isMailbox, Self.isSeparator(line) { structureBytes = 0 }
      weigh(line)
      guard structureBytes <= Self.mostStructureBytes else { return nil }
      hideLongAddresses(upTo: line.endIndex)
    }
  }

  private mutating func weigh(_ line: ArraySlice<UInt8>) {
    let isFolded = line.first.map(Self.isBlank) == true
    if isFolded {
      if isInField { structureBytes += line.count }
      return
    }
    let name = Self.fieldName(of: line)
    isInField = name != nil
    startOfAddresses = name.map(Self.addressFields.contains) == true ? line.startIndex : nil
    if isInField || line.starts(with: "--".utf8) {
      structureBytes += max(line.count, Self.leastBytesOfLine)
    }
  }

  /// Under another name they are not parsed, and the rest of the e-mail is still read.
  private mutating func hideLongAddresses(upTo end: Int) {
    guard let start = startOfAddresses else { return }
    let isLong =
      end - start > Self.mostAddressBytes
      || bytes[start..<end].count(where: ",:;".utf8.contains) > Self.mostAddresses
    guard isLong else { return }
    bytes[start] = UInt8(ascii: "X")
    startOfAddresses = nil
  }

  private static func isSeparator(_ line: ArraySlice<UInt8>) -> Bool {
    line.starts(with: "From ".utf8) && fieldName(of: line) == nil
  }

  /// In lower case. A body's line may look like a field, which only makes the limit stricter.
  private static func fieldName(of line: ArraySlice<UInt8>) -> String? {
    let colon = UInt8(ascii: ":")
    let name = line.prefix { $0 != colon && !isBlank($0) }
    guard line[name.endIndex...].drop(while: isBlank).first == colon else { return nil }
    return String(decoding: name, as: UTF8.self).lowercased()
  }

  private static func isBlank(_ byte: UInt8) -> Bool {
    byte == UInt8(ascii: " ") || byte == UInt8(ascii: "\t")
  }
}
