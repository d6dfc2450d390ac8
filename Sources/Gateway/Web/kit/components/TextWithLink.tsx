import { Link } from "./Link";

/** A sentence whose link is marked `<a>like this</a>`, so that a translator can move it. */
export function TextWithLink({ text, to }: { text: string; to?: string | null }) {
  const [before, linked, after] = text.split(/<\/?a>/);
  return (
    <>
      {before}
      {to ? <Link to={to}>{linked}</Link> : linked}
      {after}
    </>
  );
}
