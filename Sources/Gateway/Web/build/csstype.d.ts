// React's types import this package, which Debian does not ship.
export type Properties<Length> = { [property: string]: Length | undefined };
