import Markup

/// The elements that the readers start from, sorted out in one pass over the page.
struct PageParts {
  let document: HTMLDocument
  private(set) var title: Element?
  private(set) var body: Element?
  private(set) var linksToNextPage = false
  private(set) var language: String?
  private(set) var scripts: [Element] = []
  private(set) var styles: [Element] = []
  private(set) var metas: [Element] = []
  private(set) var headings: [Element] = []
  private(set) var controls: [Element] = []
  private(set) var menus: [Element] = []
  private(set) var withMicrodata: [Element] = []
  private(set) var withPlatformData: [Element] = []

  init(_ document: HTMLDocument) {
    self.document = document
    for element in document.root.descendants {
      switch element.tag {
      case .html: language.fillIn(element["lang"]?.string)
      case .title: title.fillIn(element)
      case .body: body.fillIn(element)
      case .link: linksToNextPage = linksToNextPage || element["rel"]?.is("next") == true
      case .script: scripts.append(element)
      case .style: styles.append(element)
      case .meta: metas.append(element)
      case .h1, .h2, .h3, .h4: headings.append(element)
      case .button, .input, .a: controls.append(element)
      case .select: menus.append(element)
      case .form, .span, .div:
        if element.isStyledAsButton, controls.last?.contains(element) != true {
          controls.append(element)
        }
        if element.hasPlatformData { withPlatformData.append(element) }
      default: break
      }
      if Microdata.isMarked(element) { withMicrodata.append(element) }
    }
  }

  var runsScripts: Bool { scripts.contains { !$0.isJSON } }
  var hasLittleText: Bool { document.text.count < 500 }
  var mainHeading: Element? { headings.first { $0.tag == .h1 } }

  /// What the page's title and its first main heading say.
  var headline: Phrase {
    var phrase = Phrase()
    for element in [title, mainHeading].compacted() {
      phrase.formUnion(Phrase.vocabulary.meaning(of: element.text.prefix(200)))
    }
    return phrase
  }
}

extension Element {
  fileprivate var isStyledAsButton: Bool {
    guard tag != .form, textRange.count < 50 else { return false }
    guard classesHold("btn") || classesHold("utton") else { return false }
    return !descendants.prefix(10).contains { [.button, .input, .a].contains($0.tag) }
  }

  fileprivate var hasPlatformData: Bool {
    self["data-price-type"] != nil
      || self["data-product_variations"] != nil
      || self["data-product"] != nil
  }
}
