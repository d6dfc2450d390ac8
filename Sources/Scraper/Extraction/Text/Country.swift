import Markup

/// Countries by their names in the languages of Amazon's marketplaces.
enum Country {
  static func code(named name: Bytes) -> String? { codes[name.folded()] }

  private static let codes: [[UInt8]: String] = names.split { $0 == "\n" || $0 == "|" }.reduce(
    into: [:]) {
      codes,
      row in
      for name in row.dropFirst(3).split(separator: ",") {
        codes[Bytes(name.utf8).folded()] = String(row.prefix(2))
      }
    }

  private static let names = """
    US United States,Estados Unidos,États-Unis,Vereinigte Staaten,Stati Uniti,Verenigde Staten,\
    USA,アメリカ合衆国
    GB United Kingdom,Reino Unido,Royaume-Uni,Vereinigtes Königreich,Großbritannien,Regno Unito,\
    Verenigd Koninkrijk
    DE Germany,Deutschland,Alemania,Allemagne,Germania,Alemanha,Duitsland,Niemcy,Tyskland
    FR France,Frankreich,Francia,França,Frankrijk|IT Italy,Italia,Italien,Italie,Itália
    ES Spain,España,Spanien,Espagne,Spagna,Espanha,Spanje|PT Portugal,Portogallo
    NL Netherlands,Nederland,Niederlande,Países Bajos,Pays-Bas,Paesi Bassi
    BE Belgium,België,Belgique,Belgien,Bélgica,Belgio|LU Luxembourg,Luxemburg,Luxemburgo,Lussemburgo
    AT Austria,Österreich,Autriche|CH Switzerland,Schweiz,Suisse,Suiza,Svizzera
    IE Ireland,Irland,Irlande,Irlanda|SE Sweden,Sverige,Schweden,Suède,Suecia,Svezia
    DK Denmark,Dänemark,Danemark,Dinamarca,Danimarca,Danmark
    NO Norway,Norwegen,Norvège,Noruega,Norvegia,Norge|FI Finland,Finnland,Finlande,Finlandia
    PL Poland,Polska,Polen,Pologne,Polonia|SK Slovakia,Slowakei|HU Hungary,Ungarn
    CZ Czech Republic,Czechia,Tschechien,Tschechische Republik
    RO Romania,Rumänien,Roumanie,Rumanía|BG Bulgaria,Bulgarien,Bulgarie
    GR Greece,Griechenland,Grèce,Grecia|HR Croatia,Kroatien,Croazia|SI Slovenia,Slowenien
    EE Estonia,Estland|LV Latvia,Lettland|LT Lithuania,Litauen|UA Ukraine
    TR Turkey,Türkiye,Türkei,Turquie,Turquía,Turchia
    CA Canada,Kanada|MX Mexico,Mexiko,Mexique,Messico|BR Brazil,Brasil,Brasilien,Brésil,Brasile
    AR Argentina|CL Chile|CO Colombia|PE Peru|AU Australia,Australien,Australie|NZ New Zealand
    JP Japan,Japón,Japon,Giappone,日本|CN China,Chine,Cina,中国|TW Taiwan,台湾|HK Hong Kong,香港
    KR South Korea,Republic of Korea,韓国|IN India,Indien,Inde|PK Pakistan|SG Singapore|MY Malaysia
    TH Thailand|VN Vietnam|ID Indonesia|PH Philippines|IL Israel
    AE United Arab Emirates,الإمارات العربية المتحدة
    SA Saudi Arabia,المملكة العربية السعودية,السعودية|EG Egypt,مصر|ZA South Africa|NG Nigeria
    """
}
