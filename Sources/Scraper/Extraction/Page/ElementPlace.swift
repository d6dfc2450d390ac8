import Markup

extension Element {
  /// Names where the element stands, in a way that outlasts a change of its text: digits are left
  /// out of names, because ids and classes often hold the amount or a counter.
  var placeName: String {
    lineage.prefix(6).filter { $0.index > 0 }.reversed().map(\.step).joined(separator: ">")
  }

  private var step: String {
    let own = kind
    let siblingsBefore = parent?.children.prefix { $0 != self }.prefix(100)
    let twinsBefore = siblingsBefore?.count { $0.tag == tag && $0.kind == own } ?? 0
    var step = name
    if !own.isEmpty { step += ".\(own.string)" }
    if twinsBefore > 0 { step += "[\(twinsBefore + 1)]" }
    return step
  }

  private var kind: Bytes {
    let names = (classes.isEmpty ? id : classes).prefix(200).split(whereSeparator: \.isBlank)
      .prefix(2)
    return Bytes(
      names.joined(separator: ".".utf8).filter { byte in byte.isASCII && !byte.isDigit }.prefix(40)
    )
  }
}
