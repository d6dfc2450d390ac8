extension PrivateThings {
  static let comics = PrivateThings { _, _ in [:] }
}
