import Localization

/// Where in its file a row of a report was found.
extension LocalizedText {
  public static func line(_ number: Int) -> Self {
    LocalizedText("line {number}", ["number": number])
  }

  public static func page(_ number: Int) -> Self {
    LocalizedText("page {number}", ["number": number])
  }

  public static func entry(_ number: Int) -> Self {
    LocalizedText("entry {number}", ["number": number])
  }

  public static func product(_ id: some TextArgument) -> Self {
    LocalizedText("product {id}", ["id": id])
  }
}
