import API
import Crypto
import Foundation
import MagpieClient
import TestStack
import TestSupport
import Testing

@Suite struct FirebaseTests {
  /// Lends a user with one phone, Google's token endpoint, and FCM.
  private func run(
    _ test: (TestStack, TestUser, _ oauth: StandIn, _ fcm: StandIn) async throws -> Void
  ) async throws {
    let key = try RSAPrivateKey()
    let oauth = try await StandIn { request in
      let form = ServedRequest.formFields(in: request.text[...])
      let claims: JSONValue = try JSONWebToken(parsing: form["assertion"] ?? "").claims(
        signedBy: JSONWebKeySet(keys: [JSONWebKey(key.publicKey, id: "k1")])
      )
      guard form["grant_type"] == "urn:ietf:params:oauth:grant-type:jwt-bearer",
        claims["iss"] == "robot@example.com",
        claims["scope"] == "https://www.googleapis.com/auth/firebase.messaging",
        claims["aud"] == "http://\(request.headers["host"] ?? "")/token"
      else { return .json(#"{"error": "invalid_grant"}"#, status: 400) }
      return .json(#"{"access_token": "granted", "expires_in": 3599, "token_type": "Bearer"}"#)
    }
    let fcm = try await StandIn { _ in .json(#"{"name": "projects/demo/messages/1"}"#) }
    let account = [
      "project_id": "demo", "client_email": "robot@example.com", "private_key": key.pem,
      "private_key_id": "k1",
      "token_uri": "\(oauth.url)/token",
    ]
    try await TestStack.run(settings: [
      "MAGPIE_FCM_CREDENTIALS": String(decoding: JSON.encode(account), as: UTF8.self),
      "MAGPIE_FCM_URL": fcm.url,
    ]) { stack in
      let user = try await stack.signUp()
      try await user.client.call(DeviceRoutes.register, DeviceRegistration(fcmToken: "phone"))
      try await test(stack, user, oauth, fcm)
    }
  }

  @Test func sendsWithAnAccessTokenThatItKeepsUntilItExpires() async throws {
    try await run { stack, user, oauth, fcm in
      try await stack.notify(user)
      try await stack.notify(user)
      #expect(oauth.requests.count == 1)
      stack.clock.advance(hours: 1)
      try await stack.notify(user)
      #expect(oauth.requests.count == 2 && fcm.requests.count == 3)
      let request = try #require(fcm.requests.first)
      #expect(
        request.target == "/v1/projects/demo/messages:send"
          && request.headers["authorization"] == "Bearer granted"
      )
      let message = request.json["message"]
      #expect(
        message?["token"] == "phone"
          && message?["notification"] == ["title": "Kettle", "body": "Now 19,99 €"]
      )
      #expect(message?["data"]?["path"] == "/things/1")
    }
  }

  static let errors: [(status: Int, code: String?, message: String, devices: Int, waiting: Int)] = [
    (404, "UNREGISTERED", "Requested entity was not found.", 0, 0),
    (400, "INVALID_ARGUMENT", "The registration token is not a valid FCM registration token", 0, 0),
    (400, nil, "Invalid value at 'message.data[0].value'", 1, 0),
    (403, "SENDER_ID_MISMATCH", "SenderId mismatch", 1, 0),
    (429, "QUOTA_EXCEEDED", "Quota exceeded", 1, 1), (503, "UNAVAILABLE", "Unavailable", 1, 1),
    (401, nil, "Invalid credentials", 1, 1),
  ]

  @Test(arguments: errors)
  func onlyADeadTokenIsRemoved(
    status: Int,
    code: String?,
    message: String,
    devices: Int,
    waiting: Int
  ) async throws {
    try await run { stack, user, oauth, fcm in
      let detail: JSONValue =
        code.map {
          [
            "@type": "type.googleapis.com/google.firebase.fcm.v1.FcmError",
            "errorCode": .string($0),
          ]
        } ?? [
          "@type": "type.googleapis.com/google.rpc.BadRequest"
        ]
      let body: JSONValue = [
        "error": ["code": .integer(status), "message": .string(message), "details": [detail]]
      ]
      fcm.answer { _ in
        try .json(String(decoding: JSON.encode(body), as: UTF8.self), status: status)
      }
      try await stack.notify(user)
      #expect(try await user.client.call(DeviceRoutes.list, PageQuery()).items.count == devices)
      #expect(try await stack.waitingDeliveries == waiting)
      fcm.answer { _ in .json("{}") }
      try await stack.pass(seconds: 120)
      #expect(try await stack.waitingDeliveries == 0)
      #expect(oauth.requests.count == (status == 401 ? 2 : 1))
    }
  }
}
