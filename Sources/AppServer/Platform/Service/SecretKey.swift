import Crypto
import Foundation
import Runtime
import Settings

/// The key that encrypts stored secrets. It is kept outside the database, so that a dump alone
/// reveals none.
public enum SecretKey {
  public static let setting = Setting.secret(
    "MAGPIE_SECRET_KEY",
    "32 bytes in base64 that encrypt stored secrets; all servers need the same",
    shownAs: "secret.key in the data folder, made at the first start"
  )

  public static func load(_ environment: Environment) throws -> [UInt8] {
    let path = try environment.dataFolder() + "/secret.key"
    let given = try environment.value(of: setting)
    if given == nil, !FileManager.default.fileExists(atPath: path) { try create(at: path) }
    let text = try given ?? String(contentsOfFile: path, encoding: .utf8)
    guard let key = Data(base64Encoded: text, options: .ignoreUnknownCharacters), key.count == 32
    else {
      throw SettingError("\(given == nil ? path : setting.name) must hold 32 bytes in base64.")
    }
    return Array(key)
  }

  private static func create(at path: String) throws {
    let folder = URL(filePath: path).deletingLastPathComponent()
    try FileManager.default.createDirectory(
      at: folder,
      withIntermediateDirectories: true,
      attributes: [.posixPermissions: 0o700]
    )
    let draft = "\(path).\(UUID())"
    let file = open(draft, O_WRONLY | O_CREAT | O_EXCL, 0o600)
    guard file >= 0 else { throw SystemError("write to \(folder.path); check MAGPIE_DATA_DIR") }
    let handle = FileHandle(fileDescriptor: file, closeOnDealloc: true)
    defer { unlink(draft) }
    try handle.write(
      contentsOf: Data((Data(SecureRandom.bytes(32)).base64EncodedString() + "\n").utf8)
    )
    try handle.synchronize()
    // A link never replaces a file, so two processes that start together end up with one key.
    guard link(draft, path) == 0 || errno == EEXIST else { throw SystemError("write \(path)") }
  }
}
