import CWslay

/// The client's side of WebSocket framing, through wslay. It touches no socket: bytes go in, and
/// bytes come out.
final class WebSocketFrames {
  private var context: wslay_event_context_ptr?
  private var incoming: ArraySlice<UInt8> = []
  private var outgoing: [UInt8] = []
  private var messages: [[UInt8]] = []

  init(messageLimit: Int) {
    var callbacks = wslay_event_callbacks()
    callbacks.recv_callback = { context, buffer, capacity, _, owner in
      guard let frames = WebSocketFrames.from(owner), !frames.incoming.isEmpty else {
        wslay_event_set_error(context, WSLAY_ERR_WOULDBLOCK.rawValue)
        return -1
      }
      let part = frames.incoming.prefix(capacity)
      _ = UnsafeMutableBufferPointer(start: buffer, count: capacity).initialize(from: part)
      frames.incoming = frames.incoming.dropFirst(part.count)
      return part.count
    }
    callbacks.send_callback = { _, bytes, count, _, owner in
      WebSocketFrames.from(owner)?.outgoing += UnsafeBufferPointer(start: bytes, count: count)
      return count
    }
    callbacks.genmask_callback = { _, mask, count, _ in
      for index in 0..<count { mask?[index] = .random(in: 0...255) }
      return 0
    }
    callbacks.on_msg_recv_callback = { _, message, owner in
      guard let message = message?.pointee, message.opcode == WSLAY_TEXT_FRAME.rawValue else {
        return
      }
      WebSocketFrames.from(owner)?.messages.append(
        Array(UnsafeBufferPointer(start: message.msg, count: message.msg_length))
      )
    }
    wslay_event_context_client_init(&context, &callbacks, Unmanaged.passUnretained(self).toOpaque())
    wslay_event_config_set_max_recv_msg_length(context, UInt64(messageLimit))
  }

  deinit { wslay_event_context_free(context) }

  /// The messages that these bytes complete. Nil once the connection is closed.
  func receive(_ bytes: [UInt8]) -> [[UInt8]]? {
    incoming = bytes[...]
    let isOpen = wslay_event_recv(context) == 0 && wslay_event_want_read(context) == 1
    return isOpen ? exchange(&messages, with: []) : nil
  }

  func queue(_ text: [UInt8]) {
    text.withUnsafeBufferPointer { bytes in
      var message = wslay_event_msg(
        opcode: UInt8(WSLAY_TEXT_FRAME.rawValue),
        msg: bytes.baseAddress,
        msg_length: bytes.count
      )
      wslay_event_queue_msg(context, &message)
    }
  }

  /// The queued messages, and the answers to pings.
  func bytesToSend() -> [UInt8] {
    wslay_event_send(context)
    return exchange(&outgoing, with: [])
  }

  private static func from(_ owner: UnsafeMutableRawPointer?) -> WebSocketFrames? {
    owner.map { Unmanaged<WebSocketFrames>.fromOpaque($0).takeUnretainedValue() }
  }
}
