import Markup
import TestSupport
import Testing

struct MarkupTests {
  private func text(_ bytes: [UInt8], contentType: String? = nil) -> String {
    HTMLDocument(bytes: bytes, contentType: contentType).text[...].plain
  }

  @Test func followsTheHeaderTheMarkAndTheMetaTag() {
    let rouble: [UInt8] = Array("<p>".utf8) + [0xF0, 0xF3, 0xE1] + Array("</p>".utf8)
    #expect(text(rouble, contentType: "text/html; charset=windows-1251") == "руб")
    #expect(text(Array("<meta charset='windows-1251'>".utf8) + rouble) == "руб")
    #expect(
      text(Array("<meta charset=koi8-r>".utf8) + rouble, contentType: "text/html;charset=CP1251")
        == "руб"
    )
    #expect(
      text([0xFF, 0xFE] + "<p>5 €</p>".utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }) == "5 €"
    )
    #expect(text(Array("<p>5 €</p>".utf8)) == "5 €")
    #expect(
      text(
        Array("<p>5 ".utf8) + [0x80] + Array("</p>".utf8),
        contentType: "text/html; charset=iso-8859-1"
      ) == "5 €"
    )
  }

  @Test func tellsAnUnlabelledEncoding() {
    let russian = "электрический чайник из нержавеющей стали с доставкой"
    let cyrillic = russian.unicodeScalars.map {
      UInt8($0.value < 128 ? $0.value : $0.value - 0x350)
    }
    let script = "<script>\(String(repeating: "var a = 1;", count: 2000))</script><p>"
    #expect(text(Array(script.utf8) + cyrillic + Array("</p>".utf8)) == russian)
    let japanese = "これはとてもおいしいおちゃです"
    let shiftJIS = japanese.unicodeScalars.flatMap { [0x82, UInt8($0.value - 0x3041 + 0x9F)] }
    #expect(text(Array("<p>".utf8) + shiftJIS + Array("</p>".utf8)) == japanese)
  }

  @Test func anyUnlabelledUTF8IsToldAsThat() {
    var random = SeededRandom(seed: 19)
    let ranges: [ClosedRange<UInt32>] = [
      0xA0...0xA0, 0xA1...0xFF, 0x100...0xD7FF, 0xE000...0xFFFD, 0x10000...0x1FFFF,
      0x20000...0x10FFFF,
    ]
    let english = "the best of the things that are in the house, "
    for _ in 0..<1000 {
      // Some letters lie across two of the pieces that uchardet is given.
      let length = [0, 40, 16381, 16382, 16383].randomElement(using: &random)!
      var text = String(String(repeating: english, count: 400).prefix(length))
      for _ in 0..<Int.random(in: 0...3, using: &random) {
        let code = UInt32.random(in: ranges.randomElement(using: &random)!, using: &random)
        text.unicodeScalars.append(Unicode.Scalar(code)!)
        if Bool.random(using: &random) { text += english }
      }
      #expect(TextEncoding(of: Array(text.utf8), label: nil) == .utf8, "\(text.suffix(150))")
    }
  }

  @Test func aPageCannotRepeatWhatWasSetAside() {
    let page = "<p>The only sentence.</p><p>\u{7F}@@@@</p>"
    #expect(text(Array(page.utf8)) == "The only sentence. \u{7F}@@@@")
  }

  @Test func aTagIsReadAlikeWhereverItFallsInThePage() {
    let tag = "<b title='\(String(repeating: "ab &#x5C;", count: 100))' class=price>5</b>"
    let page = (0..<600).map { tag + String(repeating: "z", count: $0 % 7) }.joined()
    #expect(
      HTMLDocument(bytes: Array(page.utf8)).root.descendants.count { $0.hasClass("price") } == 600
    )
  }

  @Test func aMalformedByteSpoilsNothingAfterIt() {
    let page = Array("<meta charset=utf-8><b>a".utf8) + [0xE9] + Array("</b><p>5 €</p>".utf8)
    #expect(text(page) == "a\u{fffd} 5 €")
  }

  @Test func theHeaderCountsBeforeAMetaTagThatARelayLeftBehind() {
    let page = Array("<meta charset=iso-8859-1><p>5 €</p>".utf8)
    #expect(text(page, contentType: "text/html; charset=utf-8") == "5 €")
  }

  @Test func aByteOrderMarkCountsBeforeTheMetaTag() {
    let page = Array("\u{feff}<meta charset=windows-1251><p>5 €".utf8) + [0xFF] + Array("</p>".utf8)
    #expect(text(page).hasSuffix("5 €\u{fffd}"))
  }

  @Test(arguments: [
    ("<img src=x>text", "text"), ("<b>Won</b> 2-1", "Won 2-1"), ("plain 1", "plain 1"),
    ("<html><p>Sorry", "Sorry"),
    ("<html><p>Kettle</p><p>€1,2", "Kettle"),
  ])
  func keepsTheLastTextUnlessAPageWasCutInIt(markup: String, expected: String) {
    #expect(text(Array(markup.utf8)) == expected)
  }

  @Test func findsBytesWhereAPlainSearchDoes() {
    var random = SeededRandom(seed: 7)
    for _ in 0..<2000 {
      let text = Bytes(
        (0..<Int.random(in: 1..<70, using: &random)).map { _ in .random(in: 97...99, using: &random)
        }
      )
      let word = Bytes(
        (0..<Int.random(in: 1..<6, using: &random)).map { _ in .random(in: 97...99, using: &random)
        }
      )
      #expect(
        text.dropFirst().find(bytes: word) == text.dropFirst().firstRange(of: word)?.lowerBound
      )
    }
  }

  @Test(arguments: [
    ("/a/long/link?size=2&colour=red&amp;x=1", "/a/long/link?size=2&colour=red&x=1"),
    ("it&#39;s &lt;b&gt;long&lt;&#x2F;b&gt;", "it's <b>long</b>"),
    ("a long caf&eacute; & bar &", "a long café & bar &"),
  ])
  func readsReferencesInLongValues(written: String, value: String) {
    #expect(
      HTMLDocument(bytes: Array("<p title=\"\(written)\">".utf8)).root.first(.p)?["title"]?.string
        == value
    )
  }

  @Test func setsAsideOnlyWhatIsNoText() {
    let markup =
      #"<p title="a long <script> value" lang='x &amp; y'>one</p><!-- <p>no --><script>"</p>"</script><svg><text>no</text></svg><p>two</p>"#
    let root = HTMLDocument(bytes: Array(markup.utf8)).root
    #expect(root.text.plain == "one two")
    #expect(root.first(.p)?["title"]?.string == "a long <script> value")
    #expect(root.first(.p)?["lang"]?.string == "x & y")
    #expect(root.first(.script)?.body.string == #""</p>""#)
  }

  @Test(arguments: [
    ("li", "abc"), ("#list > .x.y", "b"), ("ul b", "c"), ("ul > b", ""), (".y + li, p", "cd"),
    ("li ~ li", "bc"),
    ("[data-k^='on']", "a"),
    ("li:nth-child(2n+1)", "ac"), ("li:last-child", "c"), ("li:not(.x)", "c"),
    ("P:first-of-type", "d"),
    (#".md\:big"#, "d"),
  ])
  func matchesSelectors(selector: String, expected: String) throws {
    let markup =
      "<ul id=list><li class=x data-k=one>a<li class='x y'>b<li><b>c</b></ul><p class=md:big>d</p>"
    #expect(
      try Selector(selector).matches(in: HTMLDocument(bytes: Array(markup.utf8))).map(\.text.plain)
        .joined() == expected
    )
  }

  @Test(arguments: ["", "a >", "[x", "a:hover", "li:nth-child(x)", "a,,b", "//div"])
  func refusesBadSelectors(selector: String) {
    #expect(throws: SelectorError.self) { try Selector(selector) }
  }

  @Test func anyValueSurvivesBeingWrittenAsAnAttribute() {
    let pieces = [
      ("&amp;", "&"), ("&quot;", "\""), ("&lt;", "<"), ("&#39;", "'"), ("&dollar;", "$"),
      ("&amp;quot;", "&quot;"),
      ("&amp;dollar;", "&dollar;"), ("&#128;", "€"), ("é", "é"), ("/a?b=c", "/a?b=c"), (">", ">"),
      ("<!--", "<!--"),
    ]
    var random = SeededRandom(seed: 3)
    for _ in 0..<300 {
      let chosen = (0...random.int(0...8)).map { _ in
        random.pick(Array(pieces.prefix(random.pick([2, 12]))))
      }
      let markup = "<p title=\"\(chosen.map(\.0).joined())\">text</p>"
      let element = HTMLDocument(bytes: Array(markup.utf8)).root.first(.p)
      #expect(element?["title"]?.string == chosen.map(\.1).joined(), "\(markup)")
      #expect(element?.text.plain == "text")
    }
  }

  @Test func readsXML() throws {
    let tree = try XMLTree(
      parsing: Array(
        #"<g:a xmlns:g="urn:g"><b><c rate="1&amp;2">x<![CDATA[<y]]></c></b></g:a>"#.utf8
      )
    )
    #expect(tree.name == "a")
    #expect(
      tree.descendants(named: "c").map { "\($0.attributes["rate"] ?? "") \($0.text)" } == [
        "1&2 x<y"
      ]
    )
  }

  @Test(arguments: [
    ("<a><b></a>", XMLError.malformed), ("", .malformed), ("<a><b/>", .malformed),
    ("<a/><b/>", .malformed),
    (#"<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>"#, .declaresEntities),
    (String(repeating: "<a>", count: 70) + String(repeating: "</a>", count: 70), .tooDeep),
  ])
  func refusesUnsafeXML(text: String, error: XMLError) {
    #expect(throws: error) { try XMLTree(parsing: Array(text.utf8)) }
  }

  @Test func aLongListIsReadOneElementAtATimeButNotWhole() throws {
    let items = String(repeating: #"<b c="1" d="2" e="3" f="4"/>"#, count: 100_001)
    let bytes = Array("<a><title>Tea</title>\(items)</a>".utf8)
    #expect(throws: XMLError.tooLarge) { try XMLTree(parsing: bytes) }
    let reader = try XMLReader(bytes)
    var count = 0
    while try reader.next(named: "b")?.attributes["f"] == "4" { count += 1 }
    #expect(count == 100_001)
    #expect(reader.root?.children.map(\.text) == ["Tea"])
  }

  @Test func refusesATagOfEndlessAttributes() {
    let attributes = (0...5000).map { "b\($0)=''" }.joined(separator: " ")
    #expect(throws: XMLError.tooLarge) { try XMLTree(parsing: Array("<a \(attributes)/>".utf8)) }
  }
}
