import Crypto
import Foundation
import HTTPClient
import Runtime

/// A provider's published endpoints and signing keys, fetched when needed and kept for an hour.
actor ProviderDirectory {
  struct Endpoints: Decodable {
    let issuer: String
    let authorizationEndpoint: String?
    let tokenEndpoint: String?
    let userinfoEndpoint: String?
    let jwksUri: String
    let tokenEndpointAuthMethodsSupported: [String]?
  }

  private static let lifetime = TimeInterval.hours(1)
  /// Tokens with made-up key ids must not turn Magpie into a flood on the provider.
  private static let shortestRefetch = 10.0

  private let address: String
  private let http: any HTTPSending
  private var cachedEndpoints: (value: Endpoints, fetchedAt: Date)?
  private var cachedKeys: (value: JSONWebKeySet, fetchedAt: Date)?

  init(address: String, http: any HTTPSending) {
    self.address = address
    self.http = http
  }

  func endpoints(now: Date) async throws -> Endpoints {
    if let cachedEndpoints, now < cachedEndpoints.fetchedAt + Self.lifetime {
      return cachedEndpoints.value
    }
    let fetched: Endpoints = try await http.ask(
      .provider("\(address)/.well-known/openid-configuration")
    )
    cachedEndpoints = (fetched, now)
    return fetched
  }

  /// A signature that no known key fits may mean that the provider has rotated its keys, so they
  /// are fetched again.
  func keys(for token: JSONWebToken, now: Date) async throws -> JSONWebKeySet {
    if let cachedKeys {
      let validity = token.isSigned(by: cachedKeys.value) ? Self.lifetime : Self.shortestRefetch
      if now < cachedKeys.fetchedAt + validity { return cachedKeys.value }
    }
    let fetched: JSONWebKeySet = try await http.ask(.provider(endpoints(now: now).jwksUri))
    cachedKeys = (fetched, now)
    return fetched
  }
}
