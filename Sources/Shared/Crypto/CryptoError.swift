/// A key, signature or sealed message that cannot be used. The text never holds key material.
public struct CryptoError: Error, Equatable, CustomStringConvertible {
  public let description: String

  init(_ description: String) {
    self.description = description
  }
}
