extension PrivateThings {
  static let football = PrivateThings { _, _ in [:] }
}
