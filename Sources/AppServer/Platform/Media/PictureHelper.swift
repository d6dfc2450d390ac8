import API
import Foundation
import Runtime

/// In pixels. A smaller picture is never enlarged.
public enum PictureShape: Sendable {
  /// The whole picture, with its longer side at most this long.
  case fitting(Int)
  /// Cropped to its middle.
  case square(Int)

  var arguments: [String] {
    switch self {
    case .fitting(let side): ["fit", String(side)]
    case .square(let side): ["square", String(side)]
    }
  }
}

/// Bytes that Magpie encoded itself, and so may serve.
public struct ScaledPicture: Sendable {
  let webP: Data
}

/// Runs `magpie-image`, two at a time: each may need hundreds of megabytes.
actor PictureHelper {
  private var freeSlots = 2
  private var waiting: [CheckedContinuation<Void, Never>] = []

  func run(_ arguments: [String], on file: Data, field: String) async throws -> [UInt8] {
    if freeSlots > 0 {
      freeSlots -= 1
    } else {
      await withCheckedContinuation { waiting.append($0) }
    }
    defer { if waiting.isEmpty { freeSlots += 1 } else { waiting.removeFirst().resume() } }
    try Task.checkCancellation()
    let finished = try await Subprocess.run(
      Release.sibling(named: "magpie-image"),
      arguments,
      input: Array(file),
      errors: .discarded,
      deadline: .seconds(25)
    )
    guard finished.exit == .code(0) else {
      let reason = finished.exit == .code(1) ? finished.text : "The image could not be read."
      throw Problem(
        422,
        "bad-picture",
        .badPicture,
        detail: reason.trimmingCharacters(in: .newlines),
        field: field
      )
    }
    return finished.output
  }
}
