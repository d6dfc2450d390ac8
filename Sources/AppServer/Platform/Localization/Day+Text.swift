import API
import Foundation

extension Day: TextArgument {
  /// In figures, as the reader's region writes them; `2027-01-31` without a region.
  public func text(in locale: UserLocale) -> String {
    guard let formats = locale.regionalFormats else { return description }
    return start(in: .gmt).formatted(style(formats).day(.twoDigits).month(.twoDigits).year())
  }

  /// `31 January 2027` for a reader without a region, whose order of figures is not known.
  public var spelledOut: LocalizedText {
    LocalizedText(writing: { locale in
      guard locale.region == nil else { return text(in: locale) }
      return start(in: .gmt).formatted(style(locale.languageFormats).day().month(.wide).year())
    })
  }

  private func style(_ formats: Locale) -> Date.FormatStyle {
    Date.FormatStyle(locale: formats, calendar: Calendar(identifier: .gregorian), timeZone: .gmt)
  }
}
