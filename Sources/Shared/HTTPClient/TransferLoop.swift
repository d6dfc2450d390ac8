import CCurl
import Dispatch
import Synchronization

/// A libcurl multi handle, and so one pool of connections. It has a thread to itself while there is
/// work.
///
/// Unchecked because `multi` and `running` are used on `queue` alone, but for the thread-safe
/// `curl_multi_wakeup`.
final class TransferLoop: @unchecked Sendable {
  private typealias Waiter = CheckedContinuation<HTTPError?, Never>

  private enum Command {
    case start(Transfer, Waiter)
    case cancel(Transfer)
  }

  private let multi = Curl.isInitialized ? curl_multi_init() : nil
  private let queue = DispatchQueue(label: "magpie.http")
  private let inbox = Mutex<[Command]>([])
  private var running: [UnsafeMutableRawPointer: (transfer: Transfer, waiter: Waiter)] = [:]

  deinit { curl_multi_cleanup(multi) }

  func perform(_ transfer: Transfer) async throws(HTTPError) {
    let failure = await withTaskCancellationHandler {
      await withCheckedContinuation { waiter in
        submit(.start(transfer, waiter))
        // The handler may have run before there was anything to cancel.
        if Task.isCancelled { submit(.cancel(transfer)) }
      }
    } onCancel: {
      submit(.cancel(transfer))
    }
    if let failure { throw failure }
  }

  private func submit(_ command: Command) {
    inbox.withLock { $0.append(command) }
    curl_multi_wakeup(multi)
    queue.async { self.runUntilIdle() }
  }

  private func runUntilIdle() {
    while true {
      // Transfers that start together also end together, and their readers would wait for all.
      let command = inbox.withLock { $0.isEmpty ? nil : $0.removeFirst() }
      if let command { obey(command) }
      var count: Int32 = 0
      curl_multi_perform(multi, &count)
      while let message = curl_multi_info_read(multi, &count) {
        guard let handle = message.pointee.easy_handle, let transfer = running[handle]?.transfer
        else { continue }
        finish(transfer, with: transfer.error(for: curl_message_result(message)))
      }
      if command != nil { continue }
      if running.isEmpty { return }
      curl_multi_poll(multi, nil, 0, 1000, nil)
    }
  }

  private func obey(_ command: Command) {
    switch command {
    case .start(let transfer, let waiter):
      running[transfer.handle] = (transfer, waiter)
      if curl_multi_add_handle(multi, transfer.handle) != CURLM_OK {
        finish(transfer, with: .network("libcurl did not accept the request"))
      }
    case .cancel(let transfer):
      finish(transfer, with: .cancelled)
    }
  }

  private func finish(_ transfer: Transfer, with failure: HTTPError?) {
    guard let waiter = running.removeValue(forKey: transfer.handle)?.waiter else { return }
    curl_multi_remove_handle(multi, transfer.handle)
    waiter.resume(returning: failure)
  }
}
