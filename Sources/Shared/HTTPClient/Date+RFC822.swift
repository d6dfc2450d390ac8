import CCurl
import FoundationEssentials

extension Date {
  /// A date as HTTP, mail and RSS write it, such as `Sat, 13 Mar 2027 15:30:00 GMT`.
  public init?(rfc822 text: String) {
    let seconds = curl_getdate(text, nil)
    guard seconds >= 0 else { return nil }
    self.init(timeIntervalSince1970: Double(seconds))
  }
}
