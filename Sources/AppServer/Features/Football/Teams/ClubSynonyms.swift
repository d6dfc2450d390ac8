/// Short names that files and sources use, each with the club's longer one.
enum ClubSynonyms {
  static let pairs = lines.split { $0 == "," || $0.isNewline }.map { pair in
    let names = pair.split(separator: "=")
    return (String(names[0]), String(names[1]))
  }

  private static let lines = """
    Wolves=Wolverhampton Wanderers,Wolverhampton=Wolverhampton Wanderers,Tottenham=Tottenham Hotspur
    Spurs=Tottenham Hotspur,Newcastle=Newcastle United,West Ham=West Ham United,Leeds=Leeds United
    Leicester=Leicester City,Norwich=Norwich City,Brighton=Brighton & Hove Albion
    Nott'm Forest=Nottingham Forest,Nottingham=Nottingham Forest,Stoke=Stoke City
    West Brom=West Bromwich Albion,Swansea=Swansea City,Cardiff=Cardiff City,Hull=Hull City
    Luton=Luton Town,Ipswich=Ipswich Town,Huddersfield=Huddersfield Town,QPR=Queens Park Rangers
    Coventry=Coventry City,Derby=Derby County,Sheffield Weds=Sheffield Wednesday
    Sheffield Wed=Sheffield Wednesday,Blackburn=Blackburn Rovers,Birmingham=Birmingham City
    Preston=Preston North End,Bayern=Bayern München,Bayern Munich=Bayern München
    Dortmund=Borussia Dortmund,Leverkusen=Bayer Leverkusen,M'gladbach=Borussia Mönchengladbach
    B. Monchengladbach=Borussia Mönchengladbach,Borussia M'gladbach=Borussia Mönchengladbach
    Frankfurt=Eintracht Frankfurt,Leipzig=RB Leipzig,Bremen=Werder Bremen,Cologne=Köln
    Hamburg=Hamburger SV,Hertha Berlin=Hertha,Bielefeld=Arminia Bielefeld
    Düsseldorf=Fortuna Düsseldorf,Karlsruhe=Karlsruher SC,Braunschweig=Eintracht Braunschweig
    Regensburg=Jahn Regensburg,Kiel=Holstein Kiel,Dresden=Dynamo Dresden,Inter Milan=Inter
    Internazionale=Inter,Internazionale Milano=Inter,Verona=Hellas Verona,Lazio Roma=Lazio
    Ath Madrid=Atlético Madrid,Atl. Madrid=Atlético Madrid,Ath Bilbao=Athletic Bilbao
    Athletic Club=Athletic Bilbao,Sociedad=Real Sociedad,Betis=Real Betis,Celta=Celta Vigo
    Espanol=Espanyol,Vallecano=Rayo Vallecano,Alavés=Deportivo Alavés,Valladolid=Real Valladolid
    Oviedo=Real Oviedo,PSG=Paris Saint-Germain,Paris SG=Paris Saint-Germain
    Olympique Marseille=Marseille,Olympique Lyonnais=Lyon,Stade Rennais=Rennes,Stade Brestois=Brest
    Stade Reims=Reims,LOSC Lille=Lille,Lille OSC=Lille,Racing Lens=Lens,Strasbourg Alsace=Strasbourg
    Espanyol Barcelona=Espanyol,Rayo Vallecano Madrid=Rayo Vallecano,Real Betis Balompié=Real Betis
    Real Sociedad Fútbol=Real Sociedad
    """
}
