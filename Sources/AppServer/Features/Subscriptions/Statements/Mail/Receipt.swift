import API
import Imports
import MailFormat
import Money

/// What an e-mail says of one order.
struct Receipt {
  /// One purchase may bring an e-mail of each kind. The first tells of it best.
  enum Kind: Comparable {
    case fromSeller, bill, fromPayer, shipment
  }

  let payment: Payment
  let kind: Kind
  let orderNumber: String?
  /// Neither the e-mail nor the user names its currency.
  let assumesCurrency: Bool

  /// Throws why an e-mail holds no payment.
  static func all(
    in received: ReceivedMail,
    options: ImportOptions,
    home: Currency
  ) throws -> [Receipt] {
    let mail = OriginalMail(received, options: options)
    let texts = mail.bodies + [mail.subject]
    let found = texts.compactMap(OrderTotals.init).min { $0.evidence < $1.evidence }
    let isInBody = found?.text != mail.subject
    let opening = (isInBody ? found?.story : nil) ?? mail.bodies.first ?? ""
    let purpose = MailPurpose(subject: mail.subject, opening: opening, evidence: found?.evidence)
    if let reason = purpose.reasonToSkip { throw Problem.unreadable(reason) }
    guard let found else { throw Problem.unreadable(.receiptWithoutTotal) }
    guard let date = mail.date else { throw Problem.unreadable(.receiptWithoutDate) }
    let totals = found.totals.filter { !$0.price.isZero }
    guard !totals.isEmpty else { throw Problem.unreadable(.receiptOfZero) }

    let payee = MailPayee(of: mail, found)
    let period = SubscriptionPeriod(statedIn: "\(mail.subject)\n\(opening)")
    let stated = [MailPrice.currency(statedIn: found.text), options.currency].compactMap(\.self)
    let kind: Kind =
      switch purpose {
      case .bill: .bill
      case .shipment: .shipment
      default: payee.isToldByOther ? .fromPayer : .fromSeller
      }
    return try totals.map { total in
      let cost = try total.price.money(stated: stated, country: mail.country, home: home)
      let charge = ScannedCharge(date: date, cost: cost, text: payee.name)
      return Receipt(
        payment: Payment(charge: charge, statedPeriod: period, isFromReceipt: true),
        kind: kind,
        orderNumber: total.orderNumber,
        assumesCurrency: total.price.unit.isEmpty && stated.isEmpty
      )
    }
  }
}
