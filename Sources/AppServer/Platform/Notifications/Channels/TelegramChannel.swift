import API
import Foundation
import HTTPClient
import Localization
import Runtime

/// The Bot API's `sendMessage`, through the user's own bot. No `parse_mode` is sent, so text stays
/// text.
struct TelegramChannel: ServiceChannel {
  private struct Failure: Decodable {
    struct Parameters: Decodable {
      let retryAfter: Double?
      let migrateToChatId: Int?
    }

    let description: String?
    let parameters: Parameters?
  }

  let token: String
  let chatID: String

  init(_ target: ChannelTarget) throws {
    guard let token = target.token, token.wholeMatch(of: /[0-9]{1,20}:[-_A-Za-z0-9]{1,100}/) != nil
    else {
      throw Problem.invalid(
        "target.token",
        "must be the bot's token, such as 123456:ABC-DEF",
        .invalidTelegramToken
      )
    }
    guard let chatID = target.chatId,
      chatID.wholeMatch(of: /-?[0-9]{1,20}|@[_A-Za-z0-9]{1,64}/) != nil
    else {
      throw Problem.invalid(
        "target.chatId",
        "must be a chat's number or a channel's @name",
        .invalidTelegramChat
      )
    }
    self.token = token
    self.chatID = chatID
  }

  var summary: String { chatID }

  func request(
    for message: OutgoingMessage,
    addresses: ServiceAddresses,
    now: Date
  ) throws -> HTTPRequest {
    let lines = [
      message.title.clipped(toBytes: 250), message.body.clipped(toBytes: 3000), message.linkLines,
    ]
    // Telegram takes 4,096 characters.
    let text = lines.filter { !$0.isEmpty }.joined(separator: "\n").clipped(toBytes: 4096)
    var fields: JSONValue = ["chat_id": .string(chatID), "text": .string(text)]
    if let picture = message.attachment?.picture {
      fields["link_preview_options"] = ["url": .string(picture)]
    }
    return try .posting(
      json: fields,
      to: "\(addresses.telegram)/bot\(token)/sendMessage",
      trust: .trusted
    )
  }

  func outcome(of response: HTTPResponse) -> DeliveryOutcome {
    let failure = response.json(Failure.self)
    if let newChat = failure?.parameters?.migrateToChatId {
      return .gone(
        LocalizedText(
          "The Telegram group became a supergroup. Its chat id is now {id}.",
          ["id": "\(newChat)"]
        )
      )
    }
    return DeliveryOutcome(
      response,
      from: "Telegram",
      detail: failure?.description,
      wait: failure?.parameters?.retryAfter
    )
  }
}
