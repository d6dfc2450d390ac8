import CSodium
import Dispatch
import Synchronization

/// Argon2id. A hash takes tens of milliseconds and megabytes, so it runs on a few queues of its
/// own: a burst of logins neither starves Swift's cooperative threads nor multiplies the memory in
/// use.
public final class PasswordHasher: Sendable {
  public struct Cost: Sendable {
    /// OWASP's recommendation for Argon2id, which a Raspberry Pi can afford.
    public static let standard = Cost(passes: 2, memoryBytes: 19 << 20)

    let passes: UInt64
    let memoryBytes: Int
  }

  private let cost: Cost
  private let queues: [DispatchQueue]
  private let turn = Atomic(0)

  public init(cost: Cost = .standard, concurrency: Int = 2) {
    requireSodium()
    self.cost = cost
    queues = (0..<max(1, concurrency)).map { DispatchQueue(label: "magpie.argon2.\($0)") }
  }

  /// The hash in PHC string form, which carries its own salt and cost.
  public func hash(_ password: String) async throws(CryptoError) -> String {
    let hash: String? = await offload { [cost] in
      var text = [CChar](repeating: 0, count: crypto_pwhash_strbytes())
      let status = crypto_pwhash_str_alg(
        &text,
        password,
        UInt64(password.utf8.count),
        cost.passes,
        cost.memoryBytes,
        crypto_pwhash_alg_argon2id13()
      )
      return status == 0 ? String(validating: text.prefix { $0 != 0 }, as: UTF8.self) : nil
    }
    guard let hash else { throw CryptoError("There is not enough memory to hash a password.") }
    return hash
  }

  /// Without a hash it does the same work and answers false, so that timing does not tell who has
  /// an account.
  public func verify(_ password: String, against hash: String?) async -> Bool {
    guard let hash else {
      _ = try? await self.hash(password)
      return false
    }
    return await offload {
      crypto_pwhash_str_verify(hash, password, UInt64(password.utf8.count)) == 0
    }
  }

  public func needsRehash(_ hash: String) -> Bool {
    crypto_pwhash_str_needs_rehash(hash, cost.passes, cost.memoryBytes) != 0
  }

  private func offload<Value: Sendable>(_ work: @escaping @Sendable () -> Value) async -> Value {
    let queue = queues[turn.wrappingAdd(1, ordering: .relaxed).oldValue % queues.count]
    return await withCheckedContinuation { continuation in
      queue.async { continuation.resume(returning: work()) }
    }
  }
}
