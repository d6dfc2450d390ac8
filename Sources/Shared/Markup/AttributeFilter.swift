/// The attributes that a reader will ask for. Parsing is faster without the others, and a few of
/// those may stay.
public struct AttributeFilter: Sendable {
  private var isKept = [Bool](repeating: false, count: 4096)

  public init(keeping names: [StaticString]) {
    for name in names {
      isKept[Self.slot(UnsafeBufferPointer(start: name.utf8Start, count: name.utf8CodeUnitCount))] =
        true
    }
  }

  @usableFromInline func keeps(_ name: StaticString) -> Bool {
    keeps(UnsafeBufferPointer(start: name.utf8Start, count: name.utf8CodeUnitCount))
  }

  func keeps(_ name: UnsafeBufferPointer<UInt8>) -> Bool { isKept[Self.slot(name)] }

  private static func slot(_ name: UnsafeBufferPointer<UInt8>) -> Int {
    name.reduce(0) { $0 &* 31 &+ Int($1.lowercased) } & 4095
  }
}
