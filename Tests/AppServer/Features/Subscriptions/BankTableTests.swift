import API
import Foundation
import Imports
import MagpieClient
import Money
import TestStack
import Testing

@testable import Subscriptions

@Suite struct BankTableTests {
  private func read(_ text: String, _ options: ImportOptions = ImportOptions()) throws -> Statement
  {
    try Statement(ImportFile(Array(text.utf8), options: options), homeCurrency: .euro)
  }

  /// Four months of these lines, whose `#` is the month.
  private func proposals(_ header: String, _ lines: String...) throws -> [String] {
    let body = (6...9).flatMap { month in lines.map { $0.replacing("#", with: "0\(month)") } }
    let payments = try read(([header] + body).joined(separator: "\n")).payments
    return Recurrence.proposals(in: payments).map {
      "\($0.subscription.name) \($0.subscription.cost.amountText)"
    }
  }

  @Test(arguments: [
    (
      "Einkaufsdatum;Buchungstext;Betrag;Originalwährung;Währung;Belastung;Gutschrift\n14.06.2026;Host;20.00;USD;CHF;17.90; \n20.06.2026;Schuhe;80.00;CHF;CHF; ;80.00",
      "17.90 CHF"
    ),
    (
      "Date,Description,Debit\n2026-06-14,Shoes,80.00\n2026-06-15,Bakery,4.00\n2026-06-20,Shoes,-30.00",
      "80.00 EUR, 4.00 EUR"
    ),
    ("Date,Description,Amount\n2026-06-14,Books,-$21.50\n2026-06-15,Books,--$21.50", "21.50 USD"),
    (
      "Konto;Giro\nKontostand vom;30.06.2026;1.000,00\n\nTag;Valuta;Buchungstext;Umsatz in CHF;\noffen;--;Laden;-5,00;\n14.06.2026;15.06.2026;Gym;-29,00;\n\nAlter Kontostand;;;1.029,00",
      "29.00 CHF"
    ),
    (
      "Währung:;CHF\n\nDatum;Text;Gutschrift;Lastschrift\n14.06.2026;Gym;;-29.00\n15.06.2026;Laden;5.00;",
      "29.00 CHF"
    ),
    (
      "Date,Details,Amount\n14 Jun 2026,Opening balance,500.00\n14 Jun 2026,Gym,29.00\n15 Jun 2026,Shoes,12.00 CR",
      "29.00 EUR"
    ),
    (
      "14.06.26|Shop|5.00|95.00\n15.06.26|Work|50.00|145.00\n16.06.26|Shop|7.00|138.00\n17.06.26|Gym|8.00|130.00",
      "5.00 EUR, 7.00 EUR, 8.00 EUR"
    ),
    (
      "Päivä;Saaja;Suunta;Euroa;Jäljellä\n3.6.2026;Työ;tulo;90,00;183,00\n2.6.2026;Sali;meno;7,00;93,00\n1.6.2026;Puoti;meno;5,00;100,00",
      "7.00 EUR, 5.00 EUR"
    ),
    ("Date,Description,Amount\n2026-06-14,Gym,29.00\n2026-06-25,Salary,2100.00", "29.00 EUR"),
    (
      "Date;Description;Débit;Crédit\n14.06.2026;Solde des frais;10.00;\n30.06.2026;Solde final;90.00;",
      "10.00 EUR"
    ),
    ("Datum;Betrag;Text\n14.06.2026;-29,00;Gym;Juni;Beitrag", "29.00 EUR"),
    (
      "Date,Merchant,Card,Amount\n2026-06-14,Gym,Ann,29.00\n2026-06-15,Inn,Bob,5.00",
      "29.00 EUR, 5.00 EUR"
    ),
    ("Date,Description,Amount,\n2026-06-14,Gym,29.00,\n2026-06-15,Transfer,40.00,CR", "29.00 EUR"),
    ("Date,Description,Amount\n2026-06-14,Gym,29.00\n2026-06-15,Transfer,+ 40.00", "29.00 EUR"),
    (
      "Date,Text,Credit,Debit,Rest\n2026-06-14,Gym,29.00Dr,EUR,71.50\n2026-06-15,Work,9.00Cr,EUR,90.00",
      "29.00 EUR"
    ),
    (
      "Date;Crédit;Débit;Devise;Montant en EUR;Commerçant\n14.06.2026;;-20,00;USD;-18,50;Host\n15.06.2026;;-4,00;EUR;-4,00;Four",
      "18.50 EUR, 4.00 EUR"
    ),
    ("Date,Text,Local,Dollars\n2026-06-14,Gym,29.00,0.00", "29.00 EUR"),
    (
      "Extrato de 01/06/2026 a 30/06/2026\n\nData,Histórico,Entrada,Saída\n06/06/2026,Pix,9.00,0.00\n07/06/2026,Pix,0.00,29.00",
      "29.00 EUR"
    ),
    (
      "Date,Text,Amount\n2026-06-14,Rail,30.00\n2026-06-15,Inn,12.00\n2026-06-16,Rail,-8.00\n2026-06-21,Payment received,-50.00",
      "30.00 EUR, 12.00 EUR"
    ),
    (
      "Date,Text,Amount,Card\n2026-06-14,Rail,30.00,4321\n2026-06-15,Inn,12.00,4321\n2026-06-21,Payment received,-50.00,",
      "30.00 EUR, 12.00 EUR"
    ),
    (
      "Date,Text,Amount,Balance\n2026-06-14,Dues,50.00,50.00\n2026-06-15,Dues,50.00,100.00\n2026-06-16,Dues,50.00,150.00\n2026-06-17,Dues,50.00,200.00\n2026-06-18,Power,-20.00,180.00\n2026-06-19,Water,-9.00,171.00",
      "20.00 EUR, 9.00 EUR"
    ),
    (
      "Account,Date,Text,Amount\n123-S01,2026-06-14,Work,500.00\n123-S01,2026-06-15,Gym,-29.00\n123-S01,2026-06-16,Shop,40.00",
      "29.00 EUR"
    ),
    (
      "2026-06-14,500.00,-,Work\n2026-06-15,-29.00,5664,Gym\n2026-06-16,40.00,-,Shop",
      "29.00 EUR"
    ),
    ("Date,Text,Orig amount,Amount\n2026-06-14,Host,20.00,-18.50", "18.50 EUR"),
    (
      "03/02/2026,Ash,-1.00\n03/02/2026,Elm,-2.00\n04/02/2026,Fir,-3.00\n04/02/2026,Oak,-4.00",
      "1.00 EUR, 2.00 EUR, 3.00 EUR, 4.00 EUR"
    ),
    ("Date,Text,DR,CR\n2026-06-14,Ash,29.00,\n2026-06-15,Elm,,40.00", "29.00 EUR"),
    ("Date,Text,Amount,Rate\n2026-06-14,Gym,-29.500,1.000000", "29.50 EUR"),
    (
      "Date,Text,Amount,Balance\n2026-06-14,Aa,5.00,9005.00\n2026-06-15,Aa,6.00,9011.00\n2026-06-16,Aa,7.00,9018.00\n2026-06-17,Aa,-9.00,9009.00",
      "9.00 EUR"
    ),
    ("Date,Text,Amount\n06/14/2026  Sun,Gym,-29.00", "29.00 EUR"),
    (
      "Data;Texto;Valor\n14/06/2026;Pix;-29,00\n14/06/2026;Saldo do dia;-129,00\n30/06/2026;S A L D O;-129,00",
      "29.00 EUR"
    ),
    (
      "Date,Text,Amount,Status\n2026-06-14,Gym,-29.00,CARD CHARGED\n2026-06-15,Inn,-5.00,CARD DECLINED",
      "29.00 EUR"
    ),
    (
      "Date,Name,Gross,Balance Impact\n2026-06-13,Gym,-29.00,Memo\n2026-06-14,Gym,-29.00,Debit\n2026-06-14,Bank,29.00,Credit",
      "29.00 EUR"
    ),
    ("DEBIT,20260614120000[0:GMT],Gym,-29.00", "29.00 EUR"),
    ("Kontostand;3.600,00 €\n\nDatum;Text;Betrag\n14.06.26;Miete;-2.000", "2000.00 EUR"),
    (
      "2026-06-14,Inn,100.00,5.00\n2026-06-15,Work,95.00,50.00\n2026-06-16,Gym,145.00,7.00\n2026-06-17,Inn,138.00,8.00",
      "5.00 EUR, 7.00 EUR, 8.00 EUR"
    ),
    ("Date,Text,Amount in cents\n2026-06-14,Gym,-2900", "29.00 EUR"),
    ("Date,Text,Amount,Cashback amount\n2026-06-14,Gym,-29.00,0.29", "29.00 EUR"),
    (
      "Date,Text,Debit,Credit,Available credit\n2026-06-14,Gym,29.00,,971.00\n2026-06-15,Inn,,5.00,976.00",
      "29.00 EUR"
    ),
    ("Date,Text,Deposits,Aa\n2026-06-14,Gym,,29.00\n2026-06-15,Elm,5.00,", "29.00 EUR"),
    ("Date;Texte;Dépôts;Retraits\n14.06.2026;Gym;;29,00\n15.06.2026;Elm;5,00;", "29.00 EUR"),
    ("Date,Text,Amount\n2026-06-14,Gym,DR 29.00\n2026-06-15,Elm,CR 5.00", "29.00 EUR"),
    (
      "14/06/2026;-29,00;Gym\n15/06/2026;-5,00;Inn\n30/06/2026;-34,50;0123 456X",
      "29.00 EUR, 5.00 EUR"
    ),
    (
      "Date,Text,Amount,Pending\n2026-06-14,Gym,-29.00,false\n2026-06-15,Inn,-5.00,true",
      "29.00 EUR"
    ),
    ("Date,Text,Amount\n2026-06-14,Gym,-29.00\n2026-06-15,PENDING - Inn,-5.00", "29.00 EUR"),
    (
      "Date,Text,Amount\nPending transactions\n2026-06-15,Inn,-5.00\nPosted transactions\n2026-06-14,Gym,-29.00",
      "29.00 EUR"
    ),
    (
      "Vorgemerkte Umsätze\nTag;Text;Betrag\n15.06.2026;Inn;-5,00\n\nGebuchte Umsätze\nTag;Text;Betrag\n14.06.2026;Gym;-29,00",
      "29.00 EUR"
    ),
    ("Vorgemerkte Umsätze\n\nTag;Text;Betrag\n14.06.2026;Gym;-29,00", "29.00 EUR"),
    (
      "Date,Text,Amount\n2026-06-14,Gym,-29.00\n2026-06-15,Inn,-5.00\n2026-06-30,Total,-34.00",
      "29.00 EUR, 5.00 EUR"
    ),
    (
      "Date,Text,Amount\n2026-06-14,Gym,-29.00\n2026-06-15,Inn,-5.00\n2026-06-30,Total,-60.00",
      "29.00 EUR, 5.00 EUR, 60.00 EUR"
    ),
    (
      "Date,Type,Text,Amount\n2026-06-14,Card,Gym,29.00\n2026-06-15,Transfer in,Elm,5.00",
      "29.00 EUR"
    ),
    (
      "Alku;Loppu;Teksti;Summa;Status\n14.06.2026;15.06.2026;Gym;-29,00;Valmis\n16.06.2026;;Inn;-5,00;Odottaa\n17.06.2026;18.06.2026;Elm;-7,00;Valmis",
      "29.00 EUR, 7.00 EUR"
    ),
    (
      "Data;Valuta;Testo;Importo\n14/06/2026;13/06/2026;Gym;-29,00\n15/06/2026;prenotata;Inn;-5,00\n16/06/2026;null;Elm;-7,00\n17/06/2026;16/06/2026;Fir;-8,00",
      "29.00 EUR, 7.00 EUR, 8.00 EUR"
    ),
    (
      "Date,Text,Amount,Aa\n2026-06-14,Gym,-29.00,APPROVED\n2026-06-15,Inn,-5.00,NOT APPROVED\n2026-06-16,Elm,-7.00,Settled",
      "29.00 EUR, 7.00 EUR"
    ),
    (
      "Date,Text,Amount\n2026-06-14,Gym,-29.00\n2026-06-15,Inn,-5.00\n2026-06-30,TotalEnergies,-34.00",
      "29.00 EUR, 5.00 EUR, 34.00 EUR"
    ),
    ("Date,Text,Amt,Debit / Credit\n2026-06-14,Gym,29.00,", "29.00 EUR"),
    (
      "Date,Text,Type,Amount\n2026-06-14,Gym,Card,-29.00\n2026-06-15,Inn,Reversed,-5.00\n2026-06-16,Elm,Fee,-1.00",
      "29.00 EUR, 1.00 EUR"
    ),
    (
      "Date,Text,Amount,Balance\n2026-06-14,Gym,-29.00,71.00\n2026-06-15,Inn,-5.00,66.00\n2026-06-15,Inn hold,-5.00,66.00\n2026-06-16,Elm,-6.00,60.00",
      "29.00 EUR, 5.00 EUR, 6.00 EUR"
    ),
    (
      "Date,Text,Amount,Balance\n2026-06-11,Aa,-1.00,99.00\n2026-06-12,Bb,-2.00,97.00\n2026-06-13,Cc,-3.00,94.00\n2026-06-14,Dd,-4.00,90.00\n2026-06-15,Ee,-5.00,79.00\n2026-06-15,Ff,-6.00,79.00",
      "1.00 EUR, 2.00 EUR, 3.00 EUR, 4.00 EUR, 5.00 EUR, 6.00 EUR"
    ),
    (
      "Date,Text,Amount\n2026-06-14,Gym,2.9E+01\n2026-06-15,Payment received,-5.0E+01",
      "29.00 EUR"
    ),
    (
      "Date,Text,Type,Amount,Balance\n2026-06-14,Harbour Gym,Paid,29.00,71.00\n2026-06-15,Waterworks,Received,50.00,121.00\n2026-06-16,Inn,Paid,5.00,116.00",
      "29.00 EUR, 5.00 EUR"
    ),
    ("Date~Text~Amount\n14/06/2026~Gym, Inc~-1,029.00", "1029.00 EUR"),
    (
      "Date;Text;Amount;Balance\n2026-06-14;Rent;-568,13;37.29\n2026-06-15;Work;900,00;937.29\n2026-06-16;Gym;-8,99;928.30",
      "568.13 EUR, 8.99 EUR"
    ),
    (
      "Date,Text,Amount\n2026-06-14,Inn,89.00\n2026-06-15,Rail,18.40\n2026-06-16,Payment received,-250.00\n2026-06-17,Shop refund,-15.00",
      "89.00 EUR, 18.40 EUR"
    ),
    ("Date,Text,Debit,Credit\n2026-06-14,Gym,29.00,\n,Total card bookings,29.00,5.00", "29.00 EUR"),
    (
      "Buchungstag;Umsatztag;Text;Umsatz\noffen;16.06.2026;Inn;-5,00\n15.06.2026;14.06.2026;Gym;-29,00",
      "29.00 EUR"
    ),
    (
      "Date;Text;Foreign currency;Amount;Rate;Amount;Currency\n14.06.2026;Host;USD;-20.00;1.08;-18.50;EUR\n15.06.2026;Inn;EUR;-5.00;1.00;-5.00;EUR",
      "18.50 EUR, 5.00 EUR"
    ),
    (
      "Date,Name,Type,Currency,Gross\n2026-06-14,Host,Subscription,USD,-20.00\n2026-06-14,,General Currency Conversion,EUR,-18.50\n2026-06-14,,General Currency Conversion,USD,20.00\n2026-06-15,,Currency conversion fee,EUR,-0.50",
      "20.00 USD, 0.50 EUR"
    ),
    (
      "Date,Text,Amount,Status\n2026-06-14,Gym,-29.00,Posted\n2026-12-15,Inn,-5.00,Scheduled Transfer",
      "29.00 EUR"
    ),
    (
      "Date,Text,Amount\n2026-06-14,Aa,+5.00\n2026-06-15,Bb,+6.00\n2026-06-16,Cc,+7.00\n2026-06-17,Dd,-9.00",
      "9.00 EUR"
    ),
    (
      "Richtung,Erstellt am,Ausgangsbetrag (nach Gebühren),Name des Empfängers,Zielbetrag (nach Gebühren)\nOUT,2026-06-14,18.50,Host,20.00\nIN,2026-06-15,5.00,Elm,5.00",
      "18.50 EUR"
    ),
    (
      "Date;Nom;Type;Devise;Net;Numéro de référence\n14.06.2026;Host;Abonnement;USD;-20,00;A-BC\n14.06.2026;;Conversion de devise standard;EUR;-18,50;1AB2",
      "20.00 USD"
    ),
    ("Fecha;Concepto;Importe\n14/06/2026;Pendientes de plata;-29,00", "29.00 EUR"),
    ("Date,Text,Amount\n14062026,Gym,-29.00", "29.00 EUR"),
    (
      "Date,Text,Category,Amount\n2026-06-14,Gym,Charge,29\n2026-06-15,Inn,Credit,5.50\n2026-06-16,Elm,Fee,7",
      "29.00 EUR, 7.00 EUR"
    ),
    (
      "Type,Date,Text,Amount\nCARD,2026-06-14,Gym,-29.00\nEXCHANGE,2026-06-15,Vaihdettu,-500.00",
      "29.00 EUR"
    ),
    ("Date,Text,Currency,Amount\n2026-06-14,Gym,$,-29.00", "29.00 USD"),
    (
      "Date,Kind,Amount,Text\n2026-06-01,Open balance,-900.00,\n2026-06-14,Card,-29.00,Gym\n2026-06-15,Card,-7.00,Elm",
      "29.00 EUR, 7.00 EUR"
    ),
    ("Tag;Text;Betrag\nSo., 14. Juni 2026 um 12:30 Uhr;Gym;-29,00", "29.00 EUR"),
    ("Date;Texte;Montant\ndim. 14/06/2026 à 12h30;Gym;-29,00", "29.00 EUR"),
    ("Date,Text,Amount\n46187,Gym,-29.5\n46188,Pay,40000.5", "29.50 EUR"),
    (
      "Datum;Text;Betrag;Valuta\n14.06.2026;Ash;5,00;14.06.2026\n15.06.2026;Elm;6,00;15.06.2026\n16.06.2026;Fir;7,00;16.06.2026\n17.06.2026;Oak;-9,00;17.06.2026",
      "9.00 EUR"
    ),
    (
      "2026-06-14,NL00TEST0000000001,Ash,5.00\n2026-06-15,NL00TEST0000000002,Elm,6.00\n2026-06-16,NL00TEST0000000003,Fir,7.00\n2026-06-17,,Oak,-9.00",
      "9.00 EUR"
    ),
    (
      "2026-06-14,Transfer Ash,5.00\n2026-06-15,Transfer Elm,6.00\n2026-06-16,Transfer Fir,7.00\n2026-06-17,Oak,-9.00",
      "9.00 EUR"
    ),
    (
      "2026-06-14,Ash Hotel,5.00\n2026-06-15,Elm Coffee,6.00\n2026-06-16,Fir Pharmacy,7.00\n2026-06-17,Oak,-9.00",
      "5.00 EUR, 6.00 EUR, 7.00 EUR"
    ),
    (
      "2026-06-14,Ash,Leeds,-5.00\n2026-06-15,Elm,-6.00\n2026-06-16,Fir,-7.00",
      "5.00 EUR, 6.00 EUR, 7.00 EUR"
    ),
    (
      "Date,Text,Debit,Credit\n2026-06-14,Ash,Leeds,5.00,\n2026-06-15,Elm,6.00,\n2026-06-16,Fir,,7.00\n2026-06-17,Oak,8.00,",
      "5.00 EUR, 6.00 EUR, 8.00 EUR"
    ),
    (
      "Fecha;Detalle;Monto\n14/06/2026;Ash;-73.800\n15/06/2026;Elm;-154", "73800.00 EUR, 154.00 EUR"
    ),
    (
      "Date,Text,Amount\n2026-06-14,Dividend,9.58\n2026-06-15,Dividend,-9.58\n2026-06-16,Inn,-5.00\n2026-06-17,Inn,5.00",
      "5.00 EUR"
    ),
    (
      "Datum,Beschrijving,Bedrag,Kosten\n2026-06-14,Gewisseld naar SEK,-200.00,0.00\n2026-06-15,Premium,0.00,7.99",
      "7.99 EUR"
    ),
    (
      "Date,Text,Credit,Debit\n2026-06-14,Gym,0.00,29.00\n2026-06-30,Total,5.00,29.00", "29.00 EUR"
    ),
    (
      "Date,Text,Debit,Balance\n2026-06-17,Ash,7.00,60.00\n2026-06-17,Elm,8.00,60.00\n2026-06-17,Fir,9.00,60.00\n2026-06-16,Oak,1.00,60.00\n2026-06-15,Yew,2.00,61.00\n2026-06-14,Box,3.00,63.00",
      "1.00 EUR, 2.00 EUR, 3.00 EUR"
    ),
    ("Fecha;Detalle;Monto CLP\n14/06/2026;Ash;-73.812", "73812 CLP"),
    (
      "Date,Text,Amount\n2026-06-14,Payout reversal,-80.00\n2026-06-15,Reversal fee,-2.00",
      "2.00 EUR"
    ),
    (
      "Pvm;Saaja;Summa\n14.06.2026;Aa;-1,10\n15.06.2026;Bb;-2,00\n16.06.2026;Cc;-4,00\n17.06.2026;Dd;-8,00\n30.06.2026;Menot;-15,10\n30.06.2026;Tulot;0,00",
      "1.10 EUR, 2.00 EUR, 4.00 EUR, 8.00 EUR"
    ),
    (
      "Data;Testo;Addebiti;Accrediti\n;Saldo contabile iniziale in Euro;;9,00\n14.06.2026;Gym;29,00;\n;Yhteensä;29,00;5,00",
      "29.00 EUR"
    ),
    (
      "Date,Text,Amount,Fee\n2026-06-14,Gym,-29.00,\n2026-06-15,Low balance fee,,-3.00\n2026-06-30,Balance as at 30 June,,",
      "29.00 EUR, 3.00 EUR"
    ),
    ("\"Date,Text,Amount\"\n\"2026-06-14,\"\"Gym, Inc\"\",-29.00\"", "29.00 EUR"),
  ])
  func findsThePayments(file: String, costs: String) throws {
    let statement = try read(file)
    #expect(statement.payments.map(\.charge.cost.description).joined(separator: ", ") == costs)
    #expect(statement.skipped.isEmpty)
  }

  @Test(arguments: ["PAYMENT RECEIVED - THANK YOU,-40.00", "Suoritus,-41.99"])
  func aCardsRepaymentsShowItsSign(repayment: String) throws {
    let found = try proposals(
      "Date,Description,Amount",
      "2026-#-14,NETFLIX.COM,12.99",
      "2026-#-16,Harbour Gym,29.00",
      "2026-#-27,\(repayment)"
    )
    #expect(found == ["Harbour Gym 29.00", "Netflix 12.99"])
  }

  @Test(arguments: [
    "DIRECT DEBIT PAYMENT", "ADDEBITO IN C/C", "PRELEVEMENT AUTOMATIQUE", "BESTEN DANK",
    "BEDANKT VOOR UW BETALING", "INTERNET PAYMENT",
  ])
  func aCardThatIsPaidOffByDirectDebitIsNotInverted(repayment: String) throws {
    let found = try proposals(
      "Date,Description,Amount",
      "2026-#-14,Harbour Gym,29.00",
      "2026-#-15,Maple News,9.00",
      "2026-#-16,Waterworks,12.00",
      "2026-#-27,\(repayment),-310.00"
    )
    #expect(found == ["Harbour Gym 29.00", "Maple News 9.00", "Waterworks 12.00"])
  }

  @Test func aLineAboutTheAccountShapesNoColumn() throws {
    let file = """
      Giro;;30.06.2026;;-300,00
      14.06.2026;Gym;;-29,00
      15.06.2026;Inn;;-5,00
      """
    #expect(try read(file).payments.map(\.charge.cost.amountText) == ["29.00", "5.00"])
  }

  @Test func aTextOnALineOfItsOwnBelongsToTheBookingAbove() throws {
    let found = try proposals(
      "Datum;Bedrag;Details;Kost",
      "14/#/2026;-29,00;;",
      ";;Harbour Gym;geen"
    )
    #expect(found == ["Harbour Gym 29.00"])
  }

  @Test func aFewBookingsOfOneDayKeepIt() throws {
    let file =
      "Date;Text;Montant;Valeur\n20.06.2026;Aa;-1,00;17.06.2026\n20.06.2026;Bb;-2,00;20.06.2026"
    #expect(try read(file).payments.map(\.charge.date.description) == ["2026-06-20", "2026-06-20"])
  }

  @Test(arguments: [
    "Data,Descrizione,Importo\n2/1/2026,Gym,-5.00",
    "2/1/2026,NL00TEST0000000001,Gym,-5.00\n2/1/2026,NL00TEST0000000001,Inn,-6.00",
    "Until 08/29/2026\nDate,Text,Amount\n1/2/2026,Gym,-5.00\n1/2/2026,Inn,-6.00",
    "Date,Text,Amount\n1/2/2026,Gym,-5.00\n1/2/2026,Gym,-5.00\n1/2/2026,Gym,-5.00\n1/3/2026,Inn,-6.00\n1/4/2026,Elm,-7.00",
  ])
  func aTitleTheCountryOrDifferentPayeesSettleTheOrderOfAFewDays(file: String) throws {
    #expect(try read(file).payments.first?.charge.date == day("2026-01-02"))
  }

  @Test func manyPayeesWhoArePaidOnceSettleTheOrderBesideRegulars() throws {
    let names = ["Ash", "Elm", "Fir", "Oak", "Yew", "Box"]
    let rows = names.enumerated().flatMap { day, name in
      [name, "Inn", "Rail"].map { "\(day + 1)/4/2026,\($0),-5.00" }
    }
    #expect(try read(rows.joined(separator: "\n")).payments.last?.charge.date == day("2026-04-06"))
  }

  @Test func aGapInTheLaterDatesDoesNotMakeThemTheEarlier() throws {
    let rows = (10...20).map { "2026-06-\($0 + 1),2026-06-\($0),Gym,-5.00" }
    let file = (rows + [",2026-12-01,Inn,-6.00"]).joined(separator: "\n")
    #expect(try read(file).payments.first?.charge.date == day("2026-06-10"))
  }

  @Test func aHeaderOnTwoLinesIsOne() throws {
    let file = "Data;;Descrizione;EUR\nOperaz.;Valuta;;\n20.06.2026;17.06.2026;Palestra;-29.00"
    #expect(try read(file).payments.map(\.charge.date.description) == ["2026-06-20"])
  }

  @Test func withoutHeadingsTheNameAfterAnIBANIsThePayee() throws {
    let found = try proposals(
      "",
      "2026-#-14,NL00TEST0000000002,Harbour Gym,-29.00,Contribution for members this month",
      "2026-#-15,NL00TEST0000000003,Waterworks,-9.00,Instalment under your supply contract"
    )
    #expect(found == ["Harbour Gym 29.00", "Waterworks 9.00"])
  }

  @Test func aSalaryIsNoSubscription() throws {
    let found = try proposals(
      "Datum;Bedrag;Debet / Credit;Omschrijving",
      "14-#-2026;29,00;Debet;Harbour Gym",
      "25-#-2026;2.100,00;Credit;Werk"
    )
    #expect(found == ["Harbour Gym 29.00"])
  }

  @Test(arguments: [
    "Addebito diretto disposto a favore di @ mandato 123;", "Kortköp reserverat belopp hos @;",
    "@;NL00 TEST 0000 0000 02",
    "Auftraggeber: @ Buchungstext: Beitrag;NL00TEST0000000002",
  ])
  func neitherBoilerplateNorAnIBANIsThePayee(text: String) throws {
    let found = try proposals(
      "Date;Description;Counterparty;Amount",
      "14.#.2026;\(text.replacing("@", with: "PALESTRA PORTO"));-29,00",
      "18.#.2026;\(text.replacing("@", with: "LUCE VERDE"));-45,00"
    )
    #expect(found == ["Luce Verde 45.00", "Palestra Porto 29.00"])
  }

  @Test(arguments: [
    (
      "2026-06-14,Ash,5.00\n2026-06-15,Elm,6.00\n2026-06-16,Fir,7.00\n2026-06-17,Oak,-9.00",
      TablePreview.Question.sign
    ),
    ("2026-06-14,Ash,Ann,5.00\n2026-06-15,Elm,Bob,6.00\n2026-06-16,Fir,Ann,7.00", .sign),
    (
      "2026-06-14,Ash,5.00\n2026-06-15,Elm,6.00\n2026-06-16,Online payment,-70.00\n2026-06-17,Statement credit,-9.00",
      .sign
    ),
    (
      "2026-06-14,Ash,5.00\n2026-06-15,Elm,6.00\n2026-06-16,Own,-11.00\n2026-06-17,Fir,7.00\n2026-06-18,Oak,8.00\n2026-06-19,Yew,9.00\n2026-06-20,Own,-24.00",
      .sign
    ),
    ("2026-06-14,Ash,+5.00\n2026-06-15,Elm,+6.00", .sign),
    (
      "2026-06-14,Uber AB,50.00\n2026-06-15,Uber CD,60.00\n2026-06-16,Uber EF,70.00\n2026-06-17,Uber GH,80.00\n2026-06-18,Oak,-9.00",
      .sign
    ),
    (
      "2026-06-14,Ash,5.00,AT261650000000001\n2026-06-15,Elm,6.00,AT261660000000002\n2026-06-16,Fir,7.00,AT261670000000003\n2026-06-17,Oak,-9.00,AT261680000000004",
      .sign
    ),
    ("2026-06-14,Ash,-1299\n2026-06-15,Elm,-650\n2026-06-16,Fir,-2900", .scale),
    (
      "2026-06-14,Ash,5.00,-900.10\n2026-06-15,Elm,7.00,-950.54\n2026-06-16,Fir,8.00,-970.00",
      .columns
    ),
    ("2026-06-14,Ash,-5.00,-6.10\n2026-06-15,Elm,-7.00,-8.54", .columns),
    ("01/01/2026,Gym,-5.00\n02/01/2026,Gym,-5.00\n03/01/2026,Gym,-5.00", .dateOrder),
    ("Datum;Text;Betrag\n4/2/2026;Ash;-5,00\n4/5/2026;Elm;-6,00\n4/9/2026;Fir;-7,00", .dateOrder),
    ("2026-06-14,Ash,-1.250\n2026-06-15,Elm,-7.500", .decimalMark),
    ("2026-06-14,Ash,-1.255\n2026-06-15,Elm,-7", .decimalMark),
  ])
  func asksWhatItCannotTell(file: String, question: TablePreview.Question) {
    #expect(#expect(throws: Problem.self) { try read(file) }?.question == question)
  }

  @Test func theEarlierDateAndTheRicherTextAreTaken() throws {
    let file =
      "Aa;Reference;Bb;Ref1;Cc\n02.07.2026;MST;30.06.2026;Harbour Gym;-5,00\n03.07.2026;ITR;01.07.2026;Maple News;-6,00"
    #expect(
      try read(file).payments.map { "\($0.charge.date) \($0.charge.text)" } == [
        "2026-06-30 Harbour Gym", "2026-07-01 Maple News",
      ]
    )
  }

  @Test func anAmountThatWasSplitAtItsCommaIsReported() throws {
    let statement = try read("Date,Text,Amount\n2026-06-14,Gym,-5\n2026-06-15,Inn,-6,50")
    #expect(statement.payments.count == 1 && statement.skipped.map(\.place) == ["line 3"])
  }

  @Test func aSecondTableIsReported() throws {
    let file =
      "Date,Text,Amount\n2026-06-14,Gym,-5.00\n2026-06-15,Inn,-6.00\n\nAmount,Card,Day\n-7.00,Shop,2026-06-16"
    #expect(try read(file).payments.count == 2 && read(file).skipped.map(\.place) == ["line 5"])
  }

  @Test func theUsersChoicesAreShownAndRememberedForTheSameHeadings() async throws {
    func upload(_ row: String, _ options: ImportOptions = ImportOptions()) -> Upload<ImportOptions>
    {
      Upload(Data("Aa,Bb,Cc,Dd\n\(row)".utf8), options: options)
    }
    try await TestStack.runInJanuary { stack in
      let (user, other) = try await (stack.signUp(), stack.signUp())
      let row = "01/02/2026,Gym,1000,2900"
      #expect(
        try await user.client.call(SubscriptionScanRoutes.preview, upload(row)).table?.missingRoles
          == ["amount"]
      )
      let choices = ImportOptions(
        dateOrder: .monthFirst,
        columns: ["date", "payee", "-", "amount"],
        sign: .positive,
        scale: .cents,
        remember: true
      )
      let line = try await user.client.call(SubscriptionScanRoutes.preview, upload(row, choices))
        .table?.lines.first
      #expect(line?.cells == ["2026-01-02", "Gym", "1000", "29"] && line?.verdict == .payment)
      try await user.client.call(SubscriptionScanRoutes.scan, upload(row, choices))

      let later = upload("03/04/2026,Inn,1000,550")
      let scan = try await user.client.call(SubscriptionScanRoutes.scan, later)
      #expect(scan.paymentTotals == [money("5.50")] && scan.firstPayment == day("2026-03-04"))
      #expect(
        try await other.client.call(SubscriptionScanRoutes.preview, later).table?.questions == [
          .columns
        ]
      )
    }
  }
}
