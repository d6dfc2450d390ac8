import FoundationEssentials

public protocol TokenSigningKey: Sendable {
  static var algorithm: String { get }
  func sign(_ message: [UInt8]) throws(CryptoError) -> [UInt8]
}

extension RSAPrivateKey: TokenSigningKey {
  public static var algorithm: String { "RS256" }
}

extension P256PrivateKey: TokenSigningKey {
  public static var algorithm: String { "ES256" }
}

/// A signed token in compact form (RFC 7519). Its claims can be had only by checking the signature.
public struct JSONWebToken: Sendable {
  private struct Header: Codable {
    var alg: String
    var typ: String?
    var kid: String?
    var crit: [String]?
  }

  private let header: Header
  private let signedPart: [UInt8]
  private let payload: [UInt8]
  private let signature: [UInt8]

  public init(parsing text: String) throws(CryptoError) {
    let parts = text.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    let decoded = parts.compactMap([UInt8].init(base64URL:))
    guard parts.count == 3, decoded.count == 3,
      let header = try? JSONDecoder().decode(Header.self, from: Data(decoded[0]))
    else { throw CryptoError("The token is not a JSON Web Token.") }
    guard header.crit == nil else {
      throw CryptoError("The token needs an extension that Magpie does not know.")
    }
    self.header = header
    signedPart = Array("\(parts[0]).\(parts[1])".utf8)
    payload = decoded[1]
    signature = decoded[2]
  }

  public static func signing<Key: TokenSigningKey>(
    _ claims: some Encodable,
    with key: Key,
    keyID: String? = nil
  ) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    let header = try encoder.encode(Header(alg: Key.algorithm, typ: "JWT", kid: keyID))
    let signedPart = try "\(Array(header).base64URL).\(Array(encoder.encode(claims)).base64URL)"
    return try "\(signedPart).\(key.sign(Array(signedPart.utf8)).base64URL)"
  }

  public func isSigned(by set: JSONWebKeySet) -> Bool {
    set.keys.contains { key in
      (header.kid == nil || key.kid == header.kid)
        && key.verify(signature, of: signedPart, algorithm: header.alg)
    }
  }

  /// Claim names arrive in camel case: `email_verified` is `emailVerified`.
  public func claims<Claims: Decodable>(signedBy set: JSONWebKeySet) throws(CryptoError) -> Claims {
    guard isSigned(by: set) else { throw CryptoError("The token's signature is not valid.") }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    guard let claims = try? decoder.decode(Claims.self, from: Data(payload)) else {
      throw CryptoError("The token lacks a claim that it must have.")
    }
    return claims
  }
}
