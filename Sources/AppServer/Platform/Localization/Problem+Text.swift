import API

extension Problem: TextArgument {
  /// For a report, where no form shows which field is meant. English readers get the `detail`.
  public func text(in locale: UserLocale) -> String {
    guard let reason, let template = Translations.of(locale.language)?.text(forReason: reason)
    else { return detail }
    let sentence = template.fillingPlaceholders { name in parameters?[name] }
    guard code == "invalid", let field, field != "body" else { return sentence }
    return "\(field): \(sentence)"
  }
}
