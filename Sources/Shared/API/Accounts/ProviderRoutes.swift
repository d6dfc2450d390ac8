public enum ProviderRoutes {
  public static let start = Route<String, ProviderStartRequest, ProviderStart>(
    "startProviderSignIn",
    .post,
    "/auth/providers/{provider}/start",
    access: .anyone,
    summary: "Begin a browser's sign-in"
  )
  public static let callback = Route<String, ProviderCallback, Redirect>(
    "providerCallback",
    .get,
    "/auth/providers/{provider}/callback",
    access: .anyone,
    summary: "Where a provider sends the browser back; forwards to the web app"
  )
  public static let postedCallback = Route<String, Form<ProviderCallback>, Redirect>(
    "postedProviderCallback",
    .post,
    "/auth/providers/{provider}/callback",
    access: .anyone,
    summary: "The same for a provider that posts a form, as Apple does"
  )
  public static let finish = Route<String, ProviderFinishRequest, Session>(
    "finishProviderSignIn",
    .post,
    "/auth/providers/{provider}/finish",
    access: .anyone,
    summary: "End a browser's sign-in"
  )
  public static let exchange = Route<String, ProviderTokenRequest, Session>(
    "exchangeProviderToken",
    .post,
    "/auth/providers/{provider}/token",
    access: .anyone,
    summary: "Sign in with the token that a provider's SDK gave to a native app"
  )
  public static let identities = Route<Empty, PageQuery, Page<LinkedIdentity>>(
    "listIdentities",
    .get,
    "/me/identities",
    access: .user,
    summary: "The providers that can sign in to this account"
  )
  public static let link = Route<Empty, IdentityLinkRequest, LinkedIdentity>(
    "linkIdentity",
    .post,
    "/me/identities",
    access: .user,
    status: 201,
    summary: "End a trip to a provider by adding it to this account"
  )
  public static let unlink = Route<LinkedIdentity.ID, Empty, Empty>(
    "unlinkIdentity",
    .delete,
    "/me/identities/{id}",
    access: .user,
    summary: "Stop signing in through a provider"
  )

  static let group = RouteGroup(
    "Sign-in providers",
    [start, callback, postedCallback, finish, exchange, identities, link, unlink]
  )
}
