import API

/// The items of a list, fetched a page at a time as they are asked for.
public struct PagedItems<Element: Payload>: AsyncSequence, Sendable {
  let fetch: @Sendable (_ cursor: String?) async throws -> Page<Element>

  public struct AsyncIterator: AsyncIteratorProtocol {
    let fetch: @Sendable (_ cursor: String?) async throws -> Page<Element>
    var items: ArraySlice<Element> = []
    var cursor: String?
    var hasMore = true

    public mutating func next() async throws -> Element? {
      while items.isEmpty, hasMore {
        let page = try await fetch(cursor)
        items = page.items[...]
        cursor = page.next
        hasMore = page.next != nil
      }
      return items.popFirst()
    }
  }

  public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(fetch: fetch) }

  public func all() async throws -> [Element] {
    try await reduce(into: []) { $0.append($1) }
  }
}

extension MagpieClient {
  public func items<Path, Input, Item>(
    _ route: Route<Path, Input, Page<Item>>,
    _ path: Path,
    _ input: Input,
    pageSize: Int? = nil
  ) -> PagedItems<Item> {
    PagedItems { try await call(route, path, input, page: PageQuery(limit: pageSize, cursor: $0)) }
  }

  public func items<Input, Item>(
    _ route: Route<Empty, Input, Page<Item>>,
    _ input: Input,
    pageSize: Int? = nil
  ) -> PagedItems<Item> {
    items(route, Empty(), input, pageSize: pageSize)
  }

  public func items<Path, Item>(
    _ route: Route<Path, Empty, Page<Item>>,
    _ path: Path,
    pageSize: Int? = nil
  ) -> PagedItems<Item> {
    items(route, path, Empty(), pageSize: pageSize)
  }

  public func items<Item>(
    _ route: Route<Empty, Empty, Page<Item>>,
    pageSize: Int? = nil
  ) -> PagedItems<Item> {
    items(route, Empty(), Empty(), pageSize: pageSize)
  }
}
