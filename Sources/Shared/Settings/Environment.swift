import Glibc

/// The variables that a process was started with. An empty value counts as not set.
public struct Environment: Sendable {
  public var variables: [String: String]

  public init(_ variables: [String: String]) {
    self.variables = variables
  }

  public static func ofProcess() -> Environment {
    var variables: [String: String] = [:]
    var entry = environ
    while let line = entry.pointee {
      let parts = String(cString: line).split(separator: "=", maxSplits: 1)
      if parts.count == 2 { variables[String(parts[0])] = String(parts[1]) }
      entry += 1
    }
    return Environment(variables)
  }

  public func value<Value>(of setting: Setting<Value>) throws(SettingError) -> Value {
    guard let text = try text(of: setting.help) else { return setting.fallback }
    guard let value = setting.parse(text) else {
      let found = setting.help.isSecret ? "" : ", not \"\(text)\""
      throw SettingError("\(setting.name) must be \(setting.help.expects)\(found).")
    }
    return value
  }

  /// The folder for the private cluster, sockets, cookies and the key that encrypts stored secrets.
  public func dataFolder() throws(SettingError) -> String {
    try value(of: .dataFolder) ?? "\(variables["HOME"] ?? ".")/.local/share/magpie"
  }

  private func text(of setting: SettingHelp) throws(SettingError) -> String? {
    if let text = variables[setting.name], !text.isEmpty { return text }
    guard setting.isSecret, let path = variables["\(setting.name)_FILE"], !path.isEmpty else {
      return nil
    }
    guard let file = fopen(path, "re") else {
      throw SettingError(
        """
        \(setting.name)_FILE names \(path), which cannot be read: \
        \(String(cString: strerror(errno))).
        """
      )
    }
    defer { fclose(file) }
    var bytes = [UInt8](repeating: 0, count: 65536)
    bytes.removeLast(bytes.count - fread(&bytes, 1, bytes.count, file))
    while let last = bytes.last, "\r\n".utf8.contains(last) { bytes.removeLast() }
    return bytes.isEmpty ? nil : String(decoding: bytes, as: UTF8.self)
  }
}

extension Setting where Value == String? {
  public static let dataFolder = text(
    "MAGPIE_DATA_DIR",
    "private cluster, sockets, cookies and the key that encrypts stored secrets",
    shownAs: "~/.local/share/magpie"
  )
}

public struct SettingError: Error, CustomStringConvertible {
  public let description: String

  public init(_ description: String) {
    self.description = description
  }
}
