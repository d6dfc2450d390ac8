/// A league as openfootball and football-data.org know it. Its name is that of the results files,
/// so that all three tell of one league.
struct EuropeanLeague: Sendable {
  static let all = [
    EuropeanLeague(
      file: "en.1",
      code: "PL",
      country: "England",
      name: "Premier League",
      zone: "Europe/London"
    ),
    EuropeanLeague(
      file: "es.1",
      code: "PD",
      country: "Spain",
      name: "La Liga",
      zone: "Europe/Madrid"
    ),
    EuropeanLeague(
      file: "it.1",
      code: "SA",
      country: "Italy",
      name: "Serie A",
      zone: "Europe/Rome"
    ),
    EuropeanLeague(
      file: "fr.1",
      code: "FL1",
      country: "France",
      name: "Ligue 1",
      zone: "Europe/Paris"
    ),
    EuropeanLeague(
      file: "en.2",
      code: "ELC",
      country: "England",
      name: "Championship",
      zone: "Europe/London"
    ),
    EuropeanLeague(
      file: "nl.1",
      code: "DED",
      country: "Netherlands",
      name: "Eredivisie",
      zone: "Europe/Amsterdam"
    ),
    EuropeanLeague(
      file: "pt.1",
      code: "PPL",
      country: "Portugal",
      name: "Primeira Liga",
      zone: "Europe/Lisbon"
    ),
  ]

  /// openfootball's name for it, and football-data.org's.
  let file: String
  let code: String
  let country: String
  let name: String
  /// openfootball gives local times.
  let zone: String
}
