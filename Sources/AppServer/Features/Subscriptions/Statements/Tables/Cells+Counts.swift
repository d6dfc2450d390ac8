extension [String] {
  /// How often each cell occurs.
  var counts: [String: Int] { Dictionary(map { ($0, 1) }, uniquingKeysWith: +) }
}

extension [String: Int] {
  /// The same one each time, where several are as common.
  var commonest: String? { self.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key }
}
