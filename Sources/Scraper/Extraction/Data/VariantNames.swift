import Markup

/// Names for variants that the page's data only numbers. Its scripts often have the size or colour
/// right after the number.
enum VariantNames {
  private static let keys: [StaticString] = ["name", "size", "label", "color"]
  private static let mentionsTried = 8

  /// One for each id, or nil unless some key gives each variant a name of its own.
  static func of(_ ids: [String], in scripts: [Element]) -> [Bytes]? {
    var records: [[LooseJSON]] = []
    for id in ids {
      let found = Self.records(after: id, in: scripts)
      guard !found.isEmpty else { return nil }
      records.append(found)
    }
    let namings = keys.lazy.map { key in
      records.compactMap { $0.lazy.compactMap { name(in: $0[key]) }.first }
    }
    return namings.first { Set($0).count == ids.count }
  }

  /// What is left of each object after the id, where that has one of the keys.
  private static func records(after id: String, in scripts: [Element]) -> [LooseJSON] {
    let quoted = Bytes("\"\(id)\",".utf8)
    var rests: [Bytes] = []
    for script in scripts {
      var rest = script.body
      while rests.count < mentionsTried, let start = rest.find(bytes: quoted) {
        rest = rest[(start + quoted.count)...]
        rests.append(rest.prefix(400))
      }
    }
    return rests.compactMap { LooseJSON(Bytes("{".utf8) + $0) }.filter { record in
      keys.contains { record[$0] != nil }
    }
  }

  /// A size that is given in several systems has the shop's own first.
  private static func name(in value: LooseJSON?) -> Bytes? {
    let text = value?.text ?? value?["name"]?.text ?? value?.members.first?.value.text
    return text.flatMap { $0.count <= 40 ? $0 : nil }
  }
}
