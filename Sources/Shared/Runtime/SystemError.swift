import Glibc

/// A failed system call, described by what was being done.
public struct SystemError: Error, CustomStringConvertible {
  public let action: String
  public let code: Int32

  public init(_ action: String, code: Int32 = errno) {
    self.action = action
    self.code = code
  }

  public var description: String { "Cannot \(action): \(String(cString: strerror(code)))" }
}
